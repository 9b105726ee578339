"""Reading text as people save it; the one atomic writer and its lock."""

from __future__ import annotations

import os
import stat
import sys
import time

from epitype.base import jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.startup import Callable

PRIVATE, ORDINARY = 0o600, 0o666  # the modes of a new file: one that we derive, one of the user's

_TEMP_PREFIX, _TEMP_SUFFIX = ".epitype-", ".tmp"
_BINARY = getattr(os, "O_BINARY", 0)
_BOMS = (
    (b"\xff\xfe\x00\x00", "utf-32-le"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
)


class LockBusy(EpitypeError):
    pass


def decode(data: bytes) -> tuple[str, str]:
    """The text, with its BOM if it has one, and the codec that the BOM names.

    A byte that is not UTF-8 becomes a lone surrogate, which `encode` turns back.
    """
    codec = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    return data.decode(codec, "surrogateescape" if codec == "utf-8" else "replace"), codec


def encode(text: str, codec: str) -> bytes:
    return text.encode(codec, "surrogateescape")


def read_bytes(path: str, limit: int = -1) -> bytes:
    """Read a regular file. A pipe or device in its place is an error, not a hang."""
    descriptor = os.open(path, os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0))
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(f"{path} is not a regular file")
        return os.read(descriptor, status.st_size if limit < 0 else min(limit, status.st_size))
    finally:
        os.close(descriptor)


def read_text(path: str, limit: int = -1) -> str:
    return decode(read_bytes(path, limit))[0].removeprefix("\ufeff")


def read_text_if_any(path: str, limit: int = -1) -> str | None:
    try:
        return read_text(path, limit)
    except (OSError, ValueError):
        return None


def read_state(path: str, version: int) -> Json:
    """A derived JSON file, or {} if it is missing, damaged or of another version."""
    state = jsonio.load_object(read_text_if_any(path) or "{}") or {}
    return state if state.get("version") == version else {}


def write_state(path: str, version: int, state: Json) -> None:
    make_private_folder(os.path.dirname(path))
    write_atomic(path, jsonio.dumps({**state, "version": version}).encode(), durable=False)


def write_atomic(
    path: str,
    data: bytes,
    *,
    temp_dir: str | None = None,
    mode: int | None = None,
    new_mode: int = PRIVATE,
    durable: bool = True,
    last_check: Callable[[], None] | None = None,
) -> None:
    """Replace `path` whole or not at all. A symlink and the file's mode are kept.

    `last_check` runs just before the rename, and may raise to call it off.
    """
    target = os.path.realpath(path) if os.path.islink(path) else path
    if mode is None and os.path.exists(target):
        mode = stat.S_IMODE(os.stat(target).st_mode)
    folder = os.path.dirname(target) or "."
    if temp_dir is None or os.stat(temp_dir).st_dev != os.stat(folder).st_dev:
        temp_dir = folder
    temp = os.path.join(temp_dir, _TEMP_PREFIX + os.urandom(6).hex() + _TEMP_SUFFIX)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
    try:
        with open(os.open(temp, flags, new_mode if mode is None else PRIVATE), "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temp, mode)
        if last_check:
            last_check()
        replace(temp, target)
    except BaseException:
        remove(temp)
        raise


def replace(source: str, target: str) -> None:
    """Windows refuses while anyone has `target` open, which a reader does only for a moment."""
    for _ in range(50 if os.name == "nt" else 0):
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(0.01)
    return os.replace(source, target)


def append_line(path: str, line: str, *, rotate_at: int = 0, durable: bool = False) -> None:
    """Append in one write. A torn last line is closed first, so that it spoils only itself."""
    if rotate_at and size_of(path) > rotate_at:
        os.replace(path, path + ".1")
    with open(path, "a+b", buffering=0, opener=_open_private) as file:
        data = line.encode("utf-8", "replace") + b"\n"
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            data = data if file.read(1) == b"\n" else b"\n" + data
        if file.write(data) != len(data):
            raise OSError(f"no space left to append to {path}")
        if durable:
            os.fsync(file.fileno())


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, PRIVATE)


def make_private_folder(path: str) -> None:
    os.makedirs(path, mode=0o700, exist_ok=True)


def make_private(path: str, except_for: tuple[str, ...] = ()) -> None:
    """Close a file or a whole folder to other users. Earlier versions left that to the umask."""
    if os.name == "nt" or os.path.islink(path):
        return
    for name in names_in(path):
        if name not in except_for:
            make_private(os.path.join(path, name))
    try:
        if (mode := os.stat(path).st_mode) & 0o077:
            os.chmod(path, mode & 0o700)
    except OSError:
        pass  # absent, or another user's


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def temps_in(folder: str) -> list[str]:
    """What a killed `write_atomic` left in `folder`."""
    names = (name for name in names_in(folder) if name.startswith(_TEMP_PREFIX))
    return [os.path.join(folder, name) for name in names if name.endswith(_TEMP_SUFFIX)]


def remove_temps(folder: str, older_than: float = 0) -> None:
    for path in temps_in(folder):
        if age_of(path) >= older_than:
            remove(path)


def remove(path: str) -> None:
    try:
        os.unlink(path)
    except (FileNotFoundError, NotADirectoryError):
        pass


def size_of(path: str) -> int:
    try:
        return os.stat(path).st_size
    except OSError:
        return 0


def age_of(path: str) -> float:
    """Seconds since `path` changed; infinite if it is missing."""
    try:
        return abs(time.time() - os.stat(path).st_mtime)
    except OSError:
        return float("inf")


def touch(path: str) -> None:
    with open(path, "ab", opener=_open_private):
        os.utime(path)


def absolute(path: str, cwd: str) -> str:
    """The file that an agent in `cwd` means by `path`."""
    return os.path.normpath(os.path.join(cwd, native(os.path.expanduser(path))))


def native(path: str) -> str:
    """On Windows, `C:/x` for Git Bash's `/c/x`, Cygwin's `/cygdrive/c/x` and `//?/C:/x`."""
    if os.name == "nt":
        plain = path.replace("\\", "/")
        if plain.startswith("//?/") and plain[5:6] == ":":
            return path[4:]
        root, drive, *rest = *plain.removeprefix("/cygdrive").split("/", 2), ""
        if not root and len(drive) == 1 and drive.isalpha():
            return f"{drive.upper()}:/{rest[0]}"
    return path


def relative_to(path: str, folder: str) -> str | None:
    """`path` below `folder`, with forward slashes; None if it lies elsewhere."""
    prefix = os.path.normcase(os.path.join(folder, ""))
    start = os.path.normcase(os.path.join(path, "")[: len(prefix)])
    if start == prefix or (start.lower() == prefix.lower() and _is_same_file(start, prefix)):
        return path[len(prefix) :].replace(os.sep, "/")
    return None


def _is_same_file(path: str, other: str) -> bool:
    try:
        return os.path.samestat(os.lstat(path), os.lstat(other))
    except OSError:
        return False


def ignores_case(folder: str) -> bool:
    """Whether `a` and `A` are one file here. That goes by the volume, not by the system."""
    for path in (os.path.join(folder, ".git"), folder):
        above, name = os.path.split(path)
        if name != name.swapcase() and os.path.lexists(path):
            return _is_same_file(path, os.path.join(above, name.swapcase()))
    above, name = os.path.split(folder)
    return ignores_case(above) if name else os.name == "nt"


def as_stored(folder: str, rel: str) -> str:
    """`rel`, with as much of it as exists in `folder` spelled as it is on disk."""
    parts = rel.split("/")
    for index, part in enumerate(parts if ignores_case(folder) else ()):
        names = names_in(os.path.join(folder, *parts[:index]))
        parts[index] = next((name for name in names if name.lower() == part.lower()), part)
    return "/".join(parts)


class Lock:
    """An exclusive lock that the system releases if its holder dies."""

    def __init__(self, path: str, wait: float = 20.0) -> None:
        self._path = path
        self._wait = wait

    def __enter__(self) -> None:
        self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, PRIVATE)
        give_up = time.monotonic() + self._wait
        while not _try_lock(self._descriptor):
            if time.monotonic() >= give_up:
                os.close(self._descriptor)
                raise LockBusy(f"Another Epitype process holds {self._path}. Try again shortly.")
            time.sleep(0.005)

    def __exit__(self, *_exception: object) -> None:
        os.close(self._descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
