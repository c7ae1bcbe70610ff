import socket

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def closed_address(monkeypatch, tmp_path):
    """No test reaches UCI or the user's cache: the download points at a local port that was opened and closed."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{probe.getsockname()[1]}/forest+fires.zip"
    monkeypatch.setenv("CHILEFIRE_MONTESINHO_URL", address)
    monkeypatch.setenv("CHILEFIRE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return address


@pytest.fixture(scope="session")
def montesinho_file(agency_data):
    return agency_data / "montesinho" / "forestfires.csv"


@pytest.fixture(scope="session")
def make_fires():
    """Made-up fires that grow with the temperature, and are larger in scrub."""

    def make(count=120, seed=0):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(
            {
                "month": rng.choice(["jan", "feb", "mar", "dec"], count),
                "fuel": rng.choice(["scrub", "pine", "grass"], count),
                "temp": rng.uniform(10, 38, count).round(1),
                "RH": rng.integers(15, 90, count),
                "wind": rng.uniform(0, 9, count).round(1),
                "rain": rng.choice([0, 0, 0, 0.4], count),
            }
        )
        logs = (table["temp"] - 20) / 6 + (table["fuel"] == "scrub") + rng.normal(0, 0.5, count)
        return table.assign(area=np.exp(logs).round(2))

    return make


@pytest.fixture
def fires(make_fires):
    return make_fires()


@pytest.fixture
def fires_file(fires, tmp_path):
    fires.to_csv(tmp_path / "fires.csv", index=False)
    return tmp_path / "fires.csv"
