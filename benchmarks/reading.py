"""CPU time of the reader against pandas on made-up files, in the same run.

python benchmarks/reading.py [RECORDS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from chilefire import load

RANDOM = np.random.default_rng(0)
FORMS = {
    "ISO dates": ("%Y-%m-%d", ",", "."),
    "ISO dates and times": ("%Y-%m-%d %H:%M:%S", ",", "."),
    "day first, decimal commas": ("%d/%m/%Y %H:%M", ";", ","),
}


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def write_records(path: Path, count: int, dates: str, separator: str, decimal: str) -> None:
    minutes = RANDOM.integers(0, 20 * 525_600, count)
    day_form, _, clock_form = dates.partition(" ")
    text = pd.date_range("2000-01-01", periods=7300).strftime(day_form).to_numpy()[minutes // 1440]
    if clock_form:
        text = (
            text + pd.date_range("2000", periods=1440, freq="min").strftime(f" {clock_form}").to_numpy()[minutes % 1440]
        )
    regions = RANDOM.choice([f"Zone {letter}" for letter in "ABCDEFGHIJKLMNOP"], count)
    records = pd.DataFrame({"date": text, "region": regions, "hectares": RANDOM.lognormal(0, 2, count).round(2)})
    records.to_csv(path, index=False, sep=separator, decimal=decimal)


def pandas_records(path: Path, dates: str, separator: str, decimal: str) -> pd.DataFrame:
    rows = pd.read_csv(path, sep=separator, decimal=decimal, parse_dates=["date"], date_format=dates)
    return rows.groupby(["region", rows.date.dt.year, rows.date.dt.month]).hectares.agg(["size", "sum"])


def report(name: str, path: Path, peer: Callable[[], object]) -> float:
    ours, theirs = seconds(partial(load, path)), seconds(peer)
    print(f"{name:48}{ours:7.3f} s  pandas {theirs:7.3f} s  ratio {ours / theirs:5.2f}")
    return ours


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fires.csv")
        for name, form in FORMS.items():
            taken = []
            for rows in (count // 10, count):
                write_records(path, rows, *form)
                taken.append(report(f"{rows:,} records, {name}", path, partial(pandas_records, path, *form)))
            print(f"  ten times the rows: {taken[1] / taken[0]:.1f} times the time")

        places = pd.Index([f"R{number}" for number in range(10_000)], name="region")
        wide = pd.DataFrame(RANDOM.poisson(50, (len(places), 40)), places, pd.RangeIndex(1985, 2025, name="year"))
        for name, table in {
            "long": wide.stack().rename("fires"),
            "years across": wide,
            "regions across": wide.T,
        }.items():
            table.to_csv(path)
            report(f"10,000 regions by 40 years, {name}", path, partial(pd.read_csv, path))
    print(f"{'the bundled figures':48}{seconds(load):7.3f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
