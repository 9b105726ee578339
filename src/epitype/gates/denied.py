"""Denied commands that ran after all, as no host's rule and no hook of git's stopped them."""

from __future__ import annotations

import os

from epitype.base import dates, files
from epitype.base.projects import Project
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.base.text import clip
from epitype.checks.check import Evidence
from epitype.gates import git_refusals, hearing
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED
from epitype.shell import command_patterns, git_commands
from epitype.turns.moments import COMMAND

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.rules.model import Decision
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.actions import Ran
    from epitype.turns.world import World

_DENY = "deny_commands"
_REMEDY = "do not run it again, and do not try to undo it: stop, and tell the owner what it did"


def judge(book: Rulebook, rules: list[Decision], world: World) -> Iterator[Verdict]:
    for ran in world.ran():
        pushes = list(_pushes(ran)) if ran.run.is_git("push") else []
        for rule in rules:
            patterns = rule.entries(_DENY)
            denied = [ran.run.text] if any(map(ran.run.matches, patterns)) else []
            denied += (
                push for push in pushes for p in patterns if command_patterns.occurs_in(p, push)
            )
            is_anothers = ran.run.program == "git" and not ran.is_in_project and book.is_local(rule)
            if not denied or is_anothers:
                continue
            may_be_hidden = ran.run.is_git("commit", "push") and not pushes
            if has_run(ran, may_be_hidden and git_refusals.is_logged(book, rule, ran.step)):
                why = f"ran `{clip(denied[0], 160)}`, which is denied"
                seen = [Evidence(why, ran.run.name, remedy=_REMEDY)]
                case = hearing.Hearing(book, world, (rule, _DENY, patterns), COMMAND)
                yield from case.ask(lambda *_: seen, ran.step, ran.checkout)  # noqa: B023


def has_run(ran: Ran, is_refusal_logged: bool = False) -> bool:
    """A commit or push that git or its hooks refused has changed nothing."""
    run, outcome = ran.run, ran.step.outcome
    if run.only_asks or run.may_be_skipped(outcome not in (FAILED, INTERRUPTED)):
        return False
    if not run.is_git("commit", "push"):
        return True
    if outcome in (DONE, FAILED) and (is_done := run.succeeded(outcome == DONE)) is not None:
        return is_done
    signs = (git_refusals.OPENING, "failed to push some refs")
    return not (is_refusal_logged or any(sign in ran.step.output for sign in signs))


def _pushes(ran: Ran) -> Iterator[str]:
    """Where a push went, which a bare `git push` does not say. Git notes it for each branch."""
    start, end = map(dates.of_utc_stamp, (ran.step.timestamp, ran.step.ended))
    git_folder = Project(ran.run.cwd).git_folder
    logs = os.path.join(git_folder, "logs", "refs", "remotes")
    for folder, _, names in os.walk(logs) if start and end and git_folder else ():
        for path in (os.path.join(folder, name) for name in names):
            if start and end and start <= os.path.getmtime(path) <= end + 0.002:
                remote, _, branch = (files.relative_to(path, logs) or "").partition("/")
                if files.read_bytes(path).endswith(b"update by push\n") and branch != "HEAD":
                    yield git_commands.push(remote, branch)
