"""Ctrl-C ends in one line of ours."""

import signal
import threading
import warnings
from types import FrameType


def interrupt_quietly() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it, and still should
        signal.signal(signal.SIGINT, _interrupted)


def _interrupted(number: int, frame: FrameType | None) -> None:
    """Depending on where it is caught, joblib warns of the tasks that it drops, or its thread fails on them."""
    warnings.simplefilter("ignore")
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt
