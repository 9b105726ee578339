"""The files and messages that commands wrote, as far as their own text says."""

from __future__ import annotations

from epitype.base.startup import Callable, Iterable, Sequence
from epitype.hosts.steps import DONE, FAILED
from epitype.shell import commands
from epitype.shell.words import Unresolved
from epitype.turns.actions import Message, Ran
from epitype.turns.change import BY_HAND, KnownWrite

_SIGN_OFF = "\n\nSigned-off-by: The Committer <committer@example.com>"  # git knows the name


def has_failed(ran: Ran) -> bool:
    return ran.step.outcome in (DONE, FAILED) and (
        ran.run.succeeded(ran.step.outcome == DONE) is False
    )


def files(done: Iterable[Ran]) -> list[KnownWrite]:
    return [
        KnownWrite(path, "", ran.run.printed(), by=BY_HAND, is_whole=False, command=ran.step)
        for ran in done
        if not has_failed(ran)
        for path in ran.run.edits()
    ]


def commits(done: Iterable[Ran]) -> list[Message]:
    made: list[Message] = []
    for ran in done:
        if (text := ran.run.commit_message) and not has_failed(ran):
            made = made[:-1] if ran.run.has_flag("--amend") else made
            if ran.run.has_flag("-s", "--signoff"):
                text += _SIGN_OFF
            place = ran.step, ran.checkout
            made.append(
                Message(text, "a commit", *place, "reword it", is_in_project=ran.is_in_project)
            )
    return made


def pull_request(done: Sequence[Ran], read: Callable[[Ran, str], str | None]) -> list[Message]:
    """The title and body that they last gave one. `read` gives the text of a body's file."""
    title = body = ""
    last = None
    for ran in done:
        if ran.run.writes_pull_request and not has_failed(ran):
            title = ran.run.option("--title", "--subject", "-t") or title
            body, last = _body_of(ran, read) or body, ran
    if not (last and (title or body)):
        return []
    title = "" if "$" in title else title  # only the shell knew it
    remedy = "correct it with `gh pr edit`"
    if "merge" in last.run.arguments[:2]:
        remedy = "it is merged already, so leave history as it is and tell the owner"
    text = f"{title}\n\n{body}".rstrip()
    message = Message(
        text, "the pull request", last.step, last.checkout, remedy, (), None, last.is_in_project
    )
    message.is_pull_request = True
    message.is_whole = bool(title and body) and not isinstance(body, Unresolved)
    return [message]


def body_file(ran: Ran) -> str:
    """The file from which a pull request takes its body, if it takes it from one."""
    source = ran.run.option("--body-file", "-F") if ran.run.writes_pull_request else ""
    return "" if source in ("", "-") else ran.run.path(source)


def _body_of(ran: Ran, read: Callable[[Ran, str], str | None]) -> str:
    if path := body_file(ran):
        return read(ran, path) or ""
    return ran.run.option("--body", "-b") or commands.standard_input(ran.run.command)
