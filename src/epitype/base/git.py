"""Running git."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from epitype.base.errors import UsageError

REGULAR_FILE = "100"  # how a file's mode starts, as against a symlink's or a submodule's
_HOOK_SECONDS = 3.0


def output(folder: str, *arguments: str, stdin: bytes = b"", seconds: float | None = None) -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, input=stdin, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise UsageError(f"git took over {seconds:g} seconds") from None
    except FileNotFoundError:
        raise UsageError("git is not on PATH. Install it, or name the files to check.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UsageError(f"git {next(a for a in arguments if a[0] != '-')} failed: {cause}")
    return done.stdout


def lines(folder: str, *arguments: str) -> list[str]:
    return output(folder, *arguments).decode(errors="replace").splitlines()


def answer(folder: str, *arguments: str) -> str:
    """The one line that a question gives, or "" if git has none."""
    try:
        return lines(folder, *arguments)[0]
    except UsageError:
        return ""


@contextmanager
def blob_reader(
    folder: str, limit: int, may_fetch: bool = True
) -> Iterator[Callable[[str], bytes | None]]:
    """A function that gives the first `limit` bytes of a blob, or None. One process serves all."""
    pipe = subprocess.PIPE
    env = None if may_fetch else {**os.environ, "GIT_NO_LAZY_FETCH": "1"}  # in a partial clone
    with subprocess.Popen(
        ["git", "cat-file", "--batch"],
        cwd=folder,
        stdin=pipe,
        stdout=pipe,
        env=env,
        stderr=None if may_fetch else subprocess.DEVNULL,
    ) as git:

        def read(blob: str) -> bytes | None:
            if "\n" in blob:
                return None
            assert git.stdin and git.stdout
            git.stdin.write(os.fsencode(blob) + b"\n")
            git.stdin.flush()
            size = git.stdout.readline().rpartition(b" ")[2].strip()
            if not size.isdigit():
                return None
            data = git.stdout.read(min(int(size), limit))
            for rest in range(int(size) - len(data) + 1, 0, -limit):  # with the closing newline
                git.stdout.read(min(rest, limit))
            return data

        yield read


def filtered(folder: str, rels: list[str]) -> set[str]:
    """Those that git stores through a filter. LFS is left out: its filter would download."""
    listed = b"\0".join(map(os.fsencode, rels))
    fields = output(folder, "check-attr", "-z", "--stdin", "filter", stdin=listed).split(b"\0")
    pairs = zip(fields[:-1:3], fields[2::3], strict=True)
    return {
        os.fsdecode(rel) for rel, name in pairs if name not in (b"unspecified", b"unset", b"lfs")
    }


def names(folder: str, *arguments: str) -> list[str]:
    """The output of a command that was given `-z`."""
    return [os.fsdecode(name) for name in output(folder, *arguments).split(b"\0") if name]


def listed(checkout: str, *pathspecs: str) -> list[str]:
    """The files that git does not ignore; none where it cannot tell."""
    try:
        return names(checkout, "ls-files", "-z", "-co", "--exclude-standard", "--", *pathspecs)
    except UsageError:
        return []


def committed(checkout: str) -> set[str]:
    """The files of HEAD; none where git cannot tell."""
    try:
        return set(names(checkout, "ls-tree", "-rz", "--name-only", "HEAD"))
    except UsageError:
        return set()


def ignored(folder: str, rels: list[str]) -> set[str]:
    listed = b"\0".join(os.fsencode(f"./{rel}") for rel in rels)  # a leading `:` would be magic
    try:
        found = output(folder, "check-ignore", "-z", "--stdin", stdin=listed) if rels else b""
    except UsageError:  # which is also how it says that none is
        return set()
    return {os.fsdecode(rel).removeprefix("./") for rel in found.split(b"\0") if rel}


def changes(checkout: str) -> tuple[str, dict[str, bool]]:
    """HEAD's commit ("" before the first), and whether git tracks each file that differs."""
    asked = ["status", "--porcelain=v2", "-z", "-uall", "--branch", "--no-ahead-behind"]
    asked += ["--no-renames", "--ignore-submodules=all"]
    listing = output(checkout, "--no-optional-locks", *asked, seconds=_HOOK_SECONDS)
    commit, found = "", {}
    for row in map(os.fsdecode, listing.split(b"\0")):
        if row.startswith("# branch.oid ") and row[-1] != ")":
            commit = row.split()[-1]
        elif fields := {"?": 1, "1": 8, "u": 10}.get(row[:1]):
            found[row.split(" ", fields)[-1]] = row[0] != "?"
    return commit, found


def changed_between(checkout: str, old: str, new: str) -> list[str]:
    """Without `old`, every file of `new`."""
    asked = ("diff", "--no-renames", old) if old else ("ls-tree", "-r")
    return names(checkout, *asked, "-z", "--name-only", new)
