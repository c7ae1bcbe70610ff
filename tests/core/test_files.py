import errno
import os

import pytest

from chilefire import ChilefireError
from chilefire.core.files import check_destination, write_atomically


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), ChilefireError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure, raised):
    def fail(_):
        raise failure

    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(path, b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"out.csv": b"old"}


def test_replacing_keeps_a_file_s_permissions_and_links(tmp_path):
    target, link = tmp_path / "private.csv", tmp_path / "link.csv"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_an_input_is_refused_under_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.touch()
    (tmp_path / "other.csv").symlink_to(source)
    with pytest.raises(ChilefireError, match="would be overwritten"):
        check_destination(tmp_path / "other.csv", [source])
