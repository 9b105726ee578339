"""What an agent did in one turn, as the checks see it."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator, Sequence

if TYPE_CHECKING:
    from epitype.shell.effects import Run


class Deed:
    """A change to the file `rel` in the work tree `checkout`, or else one simple command.

    `failed` is true of every command in a script that failed: a host gives one outcome for all.
    """

    def __init__(
        self, rel: str = "", run: Run | None = None, failed: bool = False, checkout: str = ""
    ) -> None:
        self.rel = rel
        self.run = run
        self.failed = failed
        self.checkout = checkout

    def runs_any(self, patterns: Sequence[str]) -> bool:
        return self.run is not None and any(map(self.run.matches, patterns))


class Message:
    """Of a commit or a pull request. `rels` are the files that it is about, if they are known."""

    def __init__(
        self, text: str, name: str = "", remedy: str = "", rels: list[str] | None = None
    ) -> None:
        self.text = text
        self.name = name
        self.remedy = remedy
        self.rels = rels


class Turn:
    """A turn that is known in full. The Stop gate's own reads each part when it is asked for."""

    def __init__(self, deeds: Sequence[Deed] = (), messages: Sequence[Message] = ()) -> None:
        self._deeds = deeds
        self._messages = messages

    def history(self) -> Iterator[Sequence[Deed]]:
        """The deeds of this turn, then those of each earlier one."""
        yield self._deeds

    def touched(self, wanted: Sequence[str]) -> bool:
        """Whether a file that these globs match was changed by any means, such as a generator."""
        return False

    def messages(self) -> Sequence[Message]:
        return self._messages

    def asks_owner(self) -> bool:
        return False
