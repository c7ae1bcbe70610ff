"""Writing files so that nothing is lost."""

import errno
import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from chilefire.core.errors import ChilefireError


def check_destination(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a destination that is an input or cannot be written."""
    if path.is_dir():
        raise ChilefireError("core.output_is_folder", path=path)
    if not path.parent.is_dir():
        raise ChilefireError("core.no_output_folder", path=path, folder=path.parent)
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ChilefireError("core.output_is_input", path=path)
    if not _is_device(path) and not os.access(path.resolve().parent, os.W_OK):
        raise ChilefireError("core.cannot_write", path=path, reason=os.strerror(errno.EACCES))


def _is_device(path: Path) -> bool:
    """A pipe or a device is written to, since it cannot be replaced."""
    return path.exists() and not path.is_file()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with the whole of `content`, or leave it as it was."""
    target = path.resolve()
    draft = target.with_name(f".chilefire-{secrets.token_hex(8)}.part")
    try:
        if _is_device(path):
            path.write_bytes(content)
            return
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ChilefireError("core.cannot_write", path=path, reason=error.strerror) from error
