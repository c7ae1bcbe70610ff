"""Time every command and public function, with peak memory, on usual input and on ten times that, beside peers.

    python benchmarks/speed.py              everything: about a quarter of an hour
    python benchmarks/speed.py backtest     only the cases whose names hold this word

Needs the environment of benchmarks/requirements.txt, and Linux or macOS. Each case is a process of its own, on one
thread. A command is timed whole. A function is timed on its second call, so that imports are left out for its peer too.
A process starts with this one's peak memory, about 120 MB, so no less is ever shown.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from speed_cases import COMMANDS, FUNCTIONS, PMDARIMA_SCRIPT, write_inputs

ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
ONE_CALL = (
    "import sys; sys.path.insert(0, {folder!r}); import speed_cases; speed_cases.time_call({name!r}, {side}, {scale})"
)


def run(arguments: list[str], folder: Path, **environment: str) -> tuple[float, float, str]:
    """Wall seconds, peak megabytes and the output."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, env=ENVIRONMENT | environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = status
        output.seek(0)
        said = output.read()
    if status:
        raise SystemExit(f"{arguments} failed:\n{said}")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), said


def best(arguments: list[str], folder: Path, repeats: int) -> tuple[float, float]:
    return min(run(arguments, folder)[:2] for _ in range(repeats))


def main_job(folder: Path) -> pd.DataFrame:
    job = ["-m", "chilefire", "forecast", "--horizon", "6"]
    turns = [  # in turn, so that a slow spell of the machine falls on all alike
        {
            "a minimal pmdarima script": run(["-c", PMDARIMA_SCRIPT], folder),
            "chilefire forecast --horizon 6": run(job, folder),
            "its first run, compiling": run(job, folder, NUMBA_CACHE_DIR=str(folder / f"empty-cache-{turn}")),
            "chilefire report": run(["-m", "chilefire", "report", "-o", "outlook.pdf"], folder),
            "chilefire --help": run(["-m", "chilefire", "--help"], folder),
        }
        for turn in range(5)
    ]
    rows = {name: min(turn[name][:2] for turn in turns) for name in turns[0]}
    table = pd.DataFrame(rows, ["seconds", "MB"]).T
    return table.assign(**{"over the script's": table.seconds / table.seconds.iloc[0]})


def command(line: str, folder: Path) -> dict[str, float]:
    row = {}
    for scale in (1, 10) if "{" in line else (1,):
        arguments = line.format(figures=f"figures{scale}.csv", fires=f"fires{scale}.csv").split()
        row[f"s x{scale}"], row[f"MB x{scale}"] = best(["-m", "chilefire", *arguments], folder, 2)
    return row


def function(name: str, folder: Path) -> dict[str, float]:
    def call(side: int, scale: int) -> tuple[float, float]:
        code = ONE_CALL.format(folder=str(Path(__file__).resolve().parent), name=name, side=side, scale=scale)
        _, megabytes, said = run(["-c", code], folder)
        return float(said.split()[-1]), megabytes

    case, row = FUNCTIONS[name], {}
    for scale in case.scales:
        sides = (0, 1) if case.peer and scale <= case.peer_up_to else (0,)
        turns = [[call(side, scale) for side in sides] for _ in range(2)]
        (seconds, row[f"MB x{scale}"]), *peers = map(min, zip(*turns, strict=True))
        row[f"ms x{scale}"] = 1000 * seconds
        for peer_seconds, _ in peers:
            row[f"peer/ours x{scale}"] = peer_seconds / seconds
    return row


def main() -> None:
    word = sys.argv[1] if sys.argv[1:] else ""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        tables = {
            "The main job, on CONAF's figures": main_job(folder) if word in "main job" else pd.DataFrame(),
            "Commands": pd.DataFrame({line: command(line, folder) for line in COMMANDS if word in line}).T,
            "Functions": pd.DataFrame({name: function(name, folder) for name in FUNCTIONS if word in name}).T,
        }
    for title, table in tables.items():
        if len(table):
            print(f"{title}\n{table.to_string(float_format='{:,.2f}'.format, na_rep='')}\n")


if __name__ == "__main__":
    main()
