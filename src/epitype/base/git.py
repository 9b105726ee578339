"""Running git."""

import os
import subprocess

from epitype.base.errors import UsageError


def output(folder: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise UsageError("git is not on PATH. Install it, or name the files to check.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UsageError(f"git {arguments[0]} failed: {cause}")
    return done.stdout


def lines(folder: str, *arguments: str) -> list[str]:
    return output(folder, *arguments).decode(errors="replace").splitlines()


def names(folder: str, *arguments: str) -> list[str]:
    """The output of a command that was given `-z`."""
    return [os.fsdecode(name) for name in output(folder, *arguments).split(b"\0") if name]


def listed(checkout: str, *pathspecs: str) -> list[str]:
    """The files that git does not ignore; none where it cannot tell."""
    try:
        return names(checkout, "ls-files", "-z", "-co", "--exclude-standard", "--", *pathspecs)
    except UsageError:
        return []


def ignored(folder: str, rels: list[str]) -> set[str]:
    if not rels:
        return set()
    done = subprocess.run(
        ["git", "check-ignore", "-z", "--stdin"],
        cwd=folder,
        input=b"\0".join(map(os.fsencode, rels)),
        capture_output=True,
        check=False,
    )
    return set(map(os.fsdecode, done.stdout.split(b"\0"))) - {""}
