"""A commit or a push written as its plain command, which a rule's patterns are matched against."""

from __future__ import annotations

from epitype.base import launch
from epitype.base.startup import Sequence
from epitype.shell import command_patterns, invocation

COMMIT, UNVERIFIED_COMMIT = "git commit", "git commit --no-verify"
HOOKLESS_COMMIT = "git -c core.hooksPath=elsewhere commit"
FORCES = ("--force", "--force-with-lease")  # git's hook cannot tell them apart


def push(remote: str, refspec: str, *flags: str) -> str:
    words = ["git", "push", *flags, remote, refspec.replace("refs/heads/", "")]
    return " ".join(launch.quote(word, windows=False) for word in words)


def variable_of(pattern: str) -> str:
    """As in `HUSKY=0 git commit`. Git's hooks inherit it."""
    name, equals, rest = pattern.partition("=")
    return name if equals and name.isidentifier() and " git " in rest else ""


def may_match(pattern: str, command: str) -> bool:
    """A quick no, without the shell's reader: a plain command with no flag has one spelling."""
    is_respelled = pattern.split()[1:2] in (["-C"], ["--no-pager"]) or {*"'\""} & {*pattern}
    pieces = pattern.replace("*", " ").split()
    return bool(is_respelled) or " -" in command or all(piece in command for piece in pieces)


def seen_as(pattern: str, denied: Sequence[str]) -> str:
    """The plain command by which git's hooks stop what `pattern` describes; "" if they do not.

    They see no `-u`, so `git push -u origin main` is stopped only if `git push origin main` is
    `denied` too.
    """
    words = [
        word.strip("*") if word.lstrip("*")[:1] == "-" else word.replace("*", "x")
        for word in command_patterns.words_of(pattern)
    ]
    setting = f"{words.pop(0)} " if variable_of(pattern) else ""
    commands = [setting + each for each in _plain_commands(invocation.Invocation(words))]
    is_denied = all(any(command_patterns.occurs_in(p, each) for p in denied) for each in commands)
    return commands[0] if commands and is_denied else ""


def _plain_commands(call: invocation.Invocation) -> list[str]:
    if call.key == "git.commit":
        return [UNVERIFIED_COMMIT if call.has_flag("-n") else COMMIT]
    if call.key != "git.push" or call.has_flag("--no-verify", "--mirror"):
        return []
    targets = call.targets or ["origin"]
    remote, ref, *_ = ["origin", *targets] if ":" in targets[0] else [*targets, "x"]
    if ref[:1] == "+" or call.has_flag(*FORCES):
        return [push(remote, ref.lstrip("+"), flag) for flag in FORCES]
    return [push(remote, ref, *(["--delete"] if call.has_flag("-d") else []))]
