"""Writing files so that nothing of the user's is lost.

A file is replaced only if guesstree wrote it, or with `force`. A name that the user typed in full
is written with `force`. An input of the running command is never replaced.
"""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from guesstree.files import announce, check_unread, naming_failure
from guesstree.files.authorship import is_ours
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_FILE_BYTES

DRAFTS = ".guesstree-*.tmp"
LOCK = ".guesstree-lock"
LOCK_SECONDS = 60


def reserve(*paths: Path, force: bool = False) -> None:
    """Fail now, not after long work, if `write_files` would refuse these files."""
    for path in paths:
        announce(path)
        _check(path, force)


def write_files(contents: Mapping[Path, bytes], *, force: bool = False) -> None:
    """Write each file atomically. None is replaced until all are on the disk.

    Runs that write to one folder take turns, so the set comes from one of them. A symbolic link
    stays and its target is replaced. A replaced file keeps its mode.
    """
    for path in contents:
        _check(path, force)
    targets = {path: _target(path) for path in contents}
    with ExitStack() as turns:
        for folder in sorted({target.parent for target in targets.values()}):
            turns.enter_context(_turn(folder))
        drafts = {}
        for path, target in targets.items():
            with naming_failure("write", path):
                drafts[_drafted(target, contents[path])] = target
        _rename_all(drafts)


def check_writable(folder: Path) -> None:
    """Fail if files cannot go in `folder`, which need not exist yet. Nothing is left behind."""
    with naming_failure("write to", folder):
        probe(next(path for path in (folder, *folder.absolute().parents) if path.exists()))


def probe(folder: Path) -> None:
    """Raise OSError unless a file can be made in the folder.

    `tempfile` will not do: on Windows, Python 3.11 and 3.12 take a refusal for a name that is in
    use, and try other names for hours (python/cpython#66305).
    """
    draft = _draft_in(folder)
    draft.touch(exist_ok=False)
    draft.unlink(missing_ok=True)  # another run may have cleared it away


def _check(path: Path, force: bool) -> None:
    check_unread(path)
    with naming_failure("write", path), suppress(FileNotFoundError):
        check_writable(_target(path).parent if path.is_symlink() else path.parent)
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"Cannot write {path}: it is not a regular file.")
        if sys.platform == "win32":  # it cannot replace a file that is read-only or open elsewhere
            path.open("r+b").close()
        if not force and _is_the_users(path):
            raise InputError(
                f"{path} was not written by guesstree, so nothing was replaced. "
                "Give another --out, or --force to replace it."
            )


def _is_the_users(path: Path) -> bool:
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES)
    return bool(content) and not is_ours(content)


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _draft_in(folder: Path) -> Path:
    return folder / DRAFTS.replace("*", os.urandom(6).hex())


def _drafted(target: Path, content: bytes) -> Path:
    """A new file beside the target, with its mode and this content."""
    draft = _draft_in(target.parent)
    with draft.open("xb") as file:
        with suppress(OSError):  # the target is new, or this file system has no modes
            shutil.copymode(target, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def _rename_all(drafts: Mapping[Path, Path]) -> None:
    """Ctrl-C takes effect after the last rename, so that old and new files are never mixed."""
    try:
        for draft, target in drafts.items():
            with naming_failure("write", target):
                draft.replace(target)
    except KeyboardInterrupt:
        _rename_all({draft: target for draft, target in drafts.items() if draft.exists()})
        raise


@contextmanager
def _turn(folder: Path) -> Iterator[None]:
    """Be the only run that writes to the folder. The system lifts the lock of a killed run.

    All drafts are removed at the end: they are this run's, or were left by a killed one.
    """
    from filelock import FileLock, Timeout

    with naming_failure("write to", folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(folder / LOCK).acquire(LOCK_SECONDS)
        except Timeout:
            raise InputError(f"Another run is writing to {folder}. Wait for it.") from None
    with held:
        try:
            yield
        finally:
            # The lock's file goes too, since people publish these folders. A run that waits for
            # it sees that it was removed, and makes a new one. On Windows, filelock removes it.
            for leftover in (*folder.glob(DRAFTS), folder / LOCK):
                with suppress(OSError):
                    leftover.unlink()
