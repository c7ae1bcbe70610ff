"""Ctrl-C ends in one line of ours."""

import os
import signal
import threading
import warnings
from types import FrameType


def interrupt_quietly() -> None:
    # joblib's tracker is a process of its own. It removes what stopped workers leave behind, and would warn of that.
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker:UserWarning"]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it, and still should
        signal.signal(signal.SIGINT, _interrupted)


def _interrupted(number: int, frame: FrameType | None) -> None:
    """Depending on where it is caught, joblib warns of the tasks that it drops, or its thread fails on them."""
    warnings.simplefilter("ignore")
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt
