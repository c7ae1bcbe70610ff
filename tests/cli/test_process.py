"""The command as a process: how it starts, and how it ends when things go wrong."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

COMMAND = [sys.executable, "-m", "chilefire"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and /dev/full")


def run(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, timeout=300
    )


@pytest.mark.parametrize("arguments", [["--help"], ["forecast", "--help"], ["area", "compare", "--help"]])
def test_help_imports_no_numerical_library(arguments):
    outcome = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in outcome.stderr.decode().splitlines()}
    assert outcome.returncode == 0 and "typer" in imported
    assert not imported & {"numpy", "pandas", "scipy", "numba", "matplotlib", "sklearn", "statsmodels"}


def test_two_first_runs_at_once_compile_with_notice_and_the_next_does_not(tmp_path):
    arguments = ["forecast", "--model", "ses", "--format", "csv"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    both = [subprocess.Popen([*COMMAND, *arguments], env=environment, **pipes) for _ in range(2)]
    outputs, notices = zip(*(process.communicate(timeout=300) for process in both), strict=True)
    later = run(*arguments, NUMBA_CACHE_DIR=str(tmp_path))
    assert b"compiling" in b"".join(notices)
    assert outputs == (later.stdout, later.stdout) and later.stdout
    assert later.stderr == b""


def test_a_terminal_that_is_not_utf_8_still_gets_its_table():
    outcome = run("forecast", "--region", "all", "--measure", "fires", "--lang", "es", PYTHONIOENCODING="ascii")
    assert outcome.returncode == 0
    assert b"Biobio " in outcome.stdout and b"Nuble " in outcome.stderr


@on_linux
@pytest.mark.parametrize("kind", ["table", "csv"])
def test_a_closed_pipe_ends_quietly(kind):
    reader, writer = os.pipe()
    os.close(reader)
    outcome = run("forecast", "--model", "naive", "--format", kind, stdout=writer)
    os.close(writer)
    assert (outcome.returncode, outcome.stderr) == (141, b"")


@on_linux
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        outcome = run("forecast", "--model", "naive", stdout=full)
    assert outcome.returncode == 2
    assert b"No space left" in outcome.stderr and b"Traceback" not in outcome.stderr


def as_a_foreground_job():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests run in the background would pass on a deaf ear


@on_linux
@pytest.mark.parametrize("wait", [0.5, 3])
def test_ctrl_c_leaves_no_file_and_no_worker(tmp_path, wait):
    arguments = ["backtest", "--model", "pipeline", "--region", "all", "--jobs", "2", "-o", tmp_path / "out.csv"]
    process = subprocess.Popen(
        [*COMMAND, *arguments], stderr=subprocess.PIPE, start_new_session=True, preexec_fn=as_a_foreground_job
    )
    while len(workers := psutil.Process(process.pid).children()) < 3:
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(wait)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
    said = process.communicate(timeout=60)[1].decode()
    assert (process.returncode, said.strip()) == (130, "Error: Interrupted. No file was left half written.")
    assert list(tmp_path.iterdir()) == []
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in psutil.wait_procs(workers, timeout=10)[1])
