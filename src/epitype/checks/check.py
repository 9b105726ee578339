"""What a kind of rule provides: a typed field, and a judgement for each moment in its registry.

A check says only what it sees. Conditions, waivers and `enforcement: warn` are the judge's.
"""

from __future__ import annotations

from epitype.base.frozen import Frozen
from epitype.base.startup import TYPE_CHECKING, Callable, Iterable, Sequence
from epitype.fields.field import Field, Value
from epitype.turns.change import BY_ANYONE, BY_HAND, BY_SEVERAL, BY_TOOL, Change

if TYPE_CHECKING:
    from epitype.turns.actions import Due, Message, Recount
    from epitype.turns.world import World

BROKEN, KEPT, UNKNOWN = "broken", "kept", "unknown"


class Evidence(Frozen):
    """What a check saw. With the result UNKNOWN it is a guess, which becomes a note.

    `why` completes "this write ..." or "this reply ...", and `remedy` is the way forward.
    `matched` is the text that set it off, and `excerpt` the line or sentence around that.
    """

    why: str
    matched: str
    excerpt: str
    line: int
    remedy: str
    result: str

    def __init__(
        self,
        why: str,
        matched: str = "",
        excerpt: str = "",
        *,
        line: int = 0,
        remedy: str = "",
        result: str = BROKEN,
    ) -> None:
        vars(self).update(
            why=why, matched=matched, excerpt=excerpt, line=line, remedy=remedy, result=result
        )

    def but(self, why: str, remedy: str = "") -> Evidence:
        return Evidence(**{**vars(self), "why": why, "remedy": remedy or self.remedy})


class Said:
    """A reply, for one rule. `covers` says of a file that it names whether the rule holds there.

    `requested` gives the rejected options that the owner brought up in this turn.
    """

    def __init__(
        self, text: str, covers: Callable[[str], bool] | None, requested: Callable[[], list[str]]
    ) -> None:
        self.text = text
        self.covers = covers
        self.requested = requested


class Check(Field[Value]):
    example = "write {path}: {}"  # the steps that an example stands for, if it names none
    blames: tuple[str, ...] = (BY_TOOL, BY_HAND, BY_SEVERAL, BY_ANYONE)  # whose changes it judges
    reads_text = True  # false if it is about a file as a whole
    needs_owner = False  # true if it does nothing in an agent's own rule
    asks_first = False  # true if the owner's yes, which no transcript records, makes it right

    def describe(self, named: str) -> str:
        """What it stops, as in "running {named}". For a due step: "without {named} passing"."""
        raise NotImplementedError

    def caveats(self, value: Value, ruling: str, checkout: str) -> Iterable[str]:
        """Where it does less, or more, than its author is likely to think."""
        return ()

    def judge_write(self, value: Value, change: Change, world: World) -> Iterable[Evidence]:
        raise NotImplementedError

    def explain_write(self, value: Value, change: Change) -> Iterable[Evidence]:
        """Each line of the new text that names an entry. `why` it passes is "" if it does not."""
        return ()

    def count(self, entry: str, text: str) -> int:
        """All that is remembered of a file for `judge_total`."""
        raise NotImplementedError

    def judge_total(self, value: Value, files: Sequence[Recount]) -> Iterable[Evidence]:
        raise NotImplementedError

    def judge_command(self, value: Value, script: str) -> Iterable[Evidence]:
        raise NotImplementedError

    def judge_access(self, value: Value, rel: str) -> Iterable[Evidence]:
        raise NotImplementedError

    def judge_reply(self, value: Value, said: Said) -> Iterable[Evidence]:
        raise NotImplementedError

    def judge_message(self, value: Value, message: Message) -> Iterable[Evidence]:
        raise NotImplementedError

    def is_due_after(self, value: Value, rel: str) -> bool:
        """Whether a change to this file makes the step due, in a rule that has no `paths`."""
        return True

    def judge_due(self, value: Value, due: Due, world: World) -> Iterable[Evidence]:
        raise NotImplementedError
