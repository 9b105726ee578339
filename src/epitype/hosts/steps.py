"""What happens in a session, in terms that no host owns."""

from __future__ import annotations

from epitype.base import files
from epitype.base.startup import Callable

DONE, FAILED = "done", "failed"  # for a command, by the exit status of its whole script
REFUSED = "refused"  # it never ran: a hook, a rule or the person denied it
INTERRUPTED = "interrupted"  # the person, the agent or a timeout cut it short
RUNNING = "running"  # it goes on in the background
UNKNOWN = "unknown"  # not recorded, or not yet

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_WRITE_CHARS = 8 * 1024 * 1024  # that are judged

_COMMENT_MARKS = ("#", "//", "/*", "--", '"""')


class Step:
    outcome = UNKNOWN
    call = ""  # the host's id for the tool call, by which its outcome is found
    line = 0  # counted from 1; 0 in a record that was read from its end
    offset = 0
    timestamp = ""  # when it started: ISO 8601 in UTC, so that it sorts
    ended = ""  # likewise; "" while it has not
    branch = ""  # the git branch that it started on, if the host recorded that


class Words(Step):
    """Only what the owner typed, which is nothing in a scheduled prompt or a lone image."""

    outcome = DONE

    def __init__(self, text: str) -> None:
        self.text = text


class Reply(Step):
    outcome = DONE

    def __init__(self, text: str) -> None:
        self.text = text


class TurnEnd(Step):
    """The agent stops with this reply. What the turn did, and left undone, is judged here."""

    def __init__(self, reply: str = "") -> None:
        self.reply = reply


class Question(Step):
    """A question or plan put to the owner through a tool."""

    def __init__(self, text: str) -> None:
        self.text = text


class Command(Step):
    read_saved: Callable[[], str] | None = None  # the output that the host put in a file
    shares_result = False  # with other commands of one call, so its status is not its own
    left_at: tuple[str, str] | None = None  # the shell's folder and branch afterwards

    def __init__(self, text: str, cwd: str, output: str = "", is_powershell: bool = False) -> None:
        self.text = text
        self.cwd = cwd  # where it started
        self.printed = output  # as far as the record itself holds it
        self.is_powershell = is_powershell

    @property
    def output(self) -> str:
        """What it printed, without the host's framing; of a long output, at least the end."""
        if self.read_saved:
            self.printed, self.read_saved = self.read_saved() or self.printed, None
        return self.printed


class Read(Step):
    def __init__(self, path: str, outcome: str = UNKNOWN) -> None:
        self.path = path
        self.outcome = outcome


class Write(Step):
    """A change to one file. This base class writes `added` as the whole file."""

    replaced: tuple[str | None] | None = None  # the text before, if a record gives it; None for new
    is_deletion = False

    def __init__(self, path: str, added: str) -> None:
        self.path = path
        self.source = path  # differs if the file is moved
        self.added = added
        self.removed = ""

    def read_as(self, name: str) -> str:
        """For the file called `name`, a name that gives the language of the written text."""
        return name

    def first_look(self) -> str:
        """Text that holds every use which this write could add. Usually no file is read for it."""
        may_uncomment = any(mark in self.removed for mark in _COMMENT_MARKS)
        return (self.resolve()[1] or "") if may_uncomment else self.added

    def resolve(self) -> tuple[str | None, str | None]:
        """The text before and after; None where there is no file.

        If the change does not fit what is on disk, these are just the fragments it names.
        """
        return self.on_disk(), self.added

    def on_disk(self) -> str | None:
        text = files.read_text_if_any(self.source, MAX_FILE_BYTES)
        return text and text.replace("\r\n", "\n")
