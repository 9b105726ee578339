"""What a kind of rule provides. The defaults suit a list of plain entries that judges nothing."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Callable, Iterable, Sequence
from epitype.base.text import clip
from epitype.rules.model import Rule, Waiver
from epitype.vault.card import Card

if TYPE_CHECKING:
    from epitype.rules.change import Change
    from epitype.rules.turn import Deed, Turn

BLOCK, WAIVED, NOTE, PASS = OUTCOMES = "block", "waived", "note", "pass"  # the gravest first


class Option:
    """One way to give entries: a flag of `decide`, and an argument of `record_decision`."""

    def __init__(
        self,
        flag: str,
        metavar: str,
        argument: str,
        help: str,
        entry: Callable[[str], str] = str.strip,
    ) -> None:
        self.flag = flag
        self.metavar = metavar
        self.argument = argument
        self.help = help
        self.entry = entry  # from what was typed


class Judgement:
    """What a check says of one thing. The gate then softens it, if the rule warns or is waived.

    `why` completes "this write ..." or "this reply ...", and `remedy` is the way forward.
    `option` is the text that set it off, and `excerpt` the line or sentence around that.
    """

    def __init__(
        self,
        why: str,
        option: str = "",
        excerpt: str = "",
        *,
        line: int = 0,
        rel: str = "",
        remedy: str = "",
        outcome: str = BLOCK,
    ) -> None:
        self.why = why
        self.option = option
        self.excerpt = excerpt
        self.line = line
        self.rel = rel
        self.remedy = remedy
        self.outcome = outcome
        self.waiver: Waiver | None = None

    # The gate fills these in.
    rule: Rule
    check: Check


class Check:
    field: str
    options: Sequence[Option]
    fix = "correct it"  # what to do about an entry that has a `problem`
    example = "write {path}: {}"  # the step that an example stands for, if it names none
    subject = "it"  # of a judgement's `why`, if that is about no file
    heeds_paths = True  # false if what it judges belongs to no file
    is_native = False  # true if the hosts' own rules enforce it, and not a hook
    judges_diffs = False  # true if `check` can judge it, knowing only the files and the message
    shows_in = ""  # "files" or "commits", if a checkout can hold what it stops
    follows_ruling = False  # true if it is about the choice itself, and may go when that changes
    fails_without_author = True  # false if `check`, which cannot see who wrote, only lists it

    @property
    def name_in_log(self) -> str:
        return self.field

    # Its entries.

    def entries_of(self, card: Card) -> list[str]:
        return card.items(self.field)

    def suits(self, card: Card) -> bool:
        """Whether the field means something on this card, which is no decision."""
        return False

    def problem(self, entry: str) -> str | None:
        """Why `entry` cannot work. Recording refuses it, and lint fails it."""
        return None

    def takes_over(self, field: str, entry: str) -> bool:
        """Whether an entry that could never fire in another `field` belongs in this one."""
        return False

    def doubt(self, entry: str) -> tuple[str, str, str] | None:
        """A lint warning: its code, message and fix."""
        return None

    def needles(self, entry: str) -> list[str]:
        """The gates ask this check only about text that holds one of these."""
        return [""]

    def label(self, entry: str) -> str:
        """The entry as a person would say it."""
        return entry

    def as_argument(self, entry: str) -> str:
        return f"{self.options[0].flag}={entry}"

    # A new version of a decision.

    def carried(self, old: list[str], ruling: str, allow: list[str]) -> list[str]:
        """Which of the `old` entries stay under a new `ruling`; `allow` names those to lift."""
        return [entry for entry in old if not {entry, self.label(entry)} & set(allow)]

    def loosens(self, old: list[str], new: list[str]) -> bool:
        return not set(old) <= set(new)

    # What it enforces.

    def describe(self, rule: Rule, named: str) -> str:
        """What is stopped, given the entries as `named`; "" if nothing is."""
        raise NotImplementedError

    def phrase(self, rule: Rule, entries: list[str]) -> str:
        """As `describe`, with the paths in which it holds."""
        what = self.describe(rule, ", ".join(clip(self.label(each), 60) for each in entries))
        if what and self.heeds_paths:
            what += f", in {', '.join(rule.paths)}" * bool(rule.paths)
            what += f", outside {', '.join(rule.except_paths)}" * bool(rule.except_paths)
        return what

    def caveats(self, rule: Rule, checkout: str) -> Iterable[str]:
        """Where it does less, or more, than its author is likely to think."""
        return ()

    def judge_change(self, rule: Rule, entries: list[str], change: Change) -> Iterable[Judgement]:
        return ()

    def mentions(self, rule: Rule, entries: list[str], change: Change) -> Iterable[Judgement]:
        """Each line of the new text that names an entry. `why` it passes is "" if it does not."""
        return ()

    def watches(self, entries: list[str], rel: str, by_hand: bool) -> bool:
        """Whether Stop should judge what a shell command leaves in this file, as a change."""
        return False

    def judge_command(self, rule: Rule, entries: list[str], script: str) -> Iterable[Judgement]:
        """A command is never refused: the agent only hears the ruling."""
        return ()

    def awaits(self, rule: Rule, deed: Deed) -> bool:
        """Whether `deed` gives this check something to judge when the turn ends."""
        return False

    def judge_turn(self, rule: Rule, entries: list[str], turn: Turn) -> Iterable[Judgement]:
        return ()

    def judge_reply(
        self, rule: Rule, entries: list[str], reply: str, requested: list[str]
    ) -> Iterable[Judgement]:
        """`requested` are the rejected options that the owner brought up in this turn."""
        return ()
