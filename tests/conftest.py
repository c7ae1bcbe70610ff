"""Fixtures for every test."""

import os
from pathlib import Path

import matplotlib
import pandas as pd
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits
from typer.testing import CliRunner

from chilefire.cli import app

matplotlib.use("agg")
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Tests run side by side, and BLAS threads that wait for a busy core slow them many times over."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def agency_data():
    """The folder of agencies' own files, which the project does not ship. In CI it must be there."""
    folder = Path(os.environ.get("CHILEFIRE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CHILEFIRE_TEST_DATA") else pytest.skip)("the agencies' files are not here")
    return folder


@pytest.fixture
def y():
    return pd.Series([52, 61, 48, 75, 66, 59, 83, 71, 94, 68, 88, 79], range(2010, 2022), dtype=float)


@pytest.fixture(scope="session")
def cli():
    """Run the command line in this process. The result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, input=None):
        return CliRunner().invoke(app, [str(argument) for argument in arguments], input=input, catch_exceptions=False)

    return run
