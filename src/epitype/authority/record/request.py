"""A decision as it is asked for, and what it keeps from the one that it replaces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from epitype import checks
from epitype.authority.record import store
from epitype.base import globs
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.rules import examples
from epitype.rules.model import DECIDERS, Decision
from epitype.vault.card import Card
from epitype.vault.edit import Values

Entries = dict[str, list[str]]  # by the field of a check
_PLAIN_FIELDS = ("allow", "paths", "except_paths", "quote", "by", "warn")
UNCHANGED = "\0"  # as a ruling: amend the current decision
_KEPT_ON_AMENDING = ("valid_until",)


@dataclass(frozen=True)
class Request:
    key: str
    ruling: str
    entries: Entries = field(default_factory=dict)
    allow: list[str] = field(default_factory=list)  # what must not carry over
    paths: list[str] = field(default_factory=list)
    except_paths: list[str] = field(default_factory=list)
    quote: str = ""
    by: str = ""
    warn: bool | None = None
    examples: Entries = field(default_factory=dict)  # by their field
    origin: str = ""
    more: Values = field(default_factory=dict)  # further fields of the card

    @classmethod
    def of(cls, given: Json) -> Request:
        """From the arguments of `record_decision`, or the flags of `decide` under those names."""
        return cls(
            key=given["key"],
            ruling=UNCHANGED if given.get("ruling") is None else given["ruling"],
            entries=entries_from(given),
            examples={name: given[name] for name in examples.FIELDS if given.get(name)},
            **{name: given[name] for name in _PLAIN_FIELDS if given.get(name) is not None},
        )

    def as_arguments(self) -> list[str]:
        """The `decide` command that asks for the same."""
        own = {"--allow": self.allow, "--path": self.paths, "--except-path": self.except_paths}
        flags = [
            *(
                checks.get(name).as_argument(entry)
                for name, entries in self.entries.items()
                for entry in entries
            ),
            *(f"{flag}={value}" for flag, values in own.items() for value in values),
        ]
        return ["decide", self.key, self.ruling, *flags, *["--warn"] * bool(self.warn)]

    def labels(self, name: str) -> list[str]:
        return [checks.get(name).label(entry) for entry in self.entries.get(name, ())]

    def validate(self) -> None:
        if not re.fullmatch(r"\w[\w.:/ -]{0,99}", self.key.strip()):
            raise EpitypeError(
                f"The key {self.key!r} is unusable. "
                "Use up to 100 letters, digits and - _ . : /, such as orders-db."
            )
        store.check_texts(ruling=self.ruling, quote=self.quote or "-")
        for value in (*self.allow, *(each for listed in self.examples.values() for each in listed)):
            store.check_texts(value=value)
        for glob in (*self.paths, *self.except_paths):
            store.check_texts(path=glob)
            if problem := globs.problem(glob):
                raise EpitypeError(f"The path {glob!r} is unusable: {problem}. Correct it.")
        if self.by and self.by not in DECIDERS:
            raise EpitypeError(f"Nobody is called {self.by!r}. Use one of {', '.join(DECIDERS)}.")

    def amending(self, card: Card) -> Request:
        """All that is not given stays as `card` has it."""
        return replace(
            self,
            ruling=card.summary,
            quote=self.quote or card.get("owner_quote"),
            by=self.by or card.word("decided_by"),
            warn=card.word("enforcement") == "warn" if self.warn is None else self.warn,
            origin="" if self.quote else card.get("origin"),
            more={name: card.get(name) for name in _KEPT_ON_AMENDING} | {**self.more},
        )

    def after(self, earlier: Sequence[Decision]) -> tuple[Request, list[str]]:
        """This request with what carries over from `earlier`, and the labels of what does not."""
        entries, lifted = {}, []
        news = "" if any(rule.text == self.ruling for rule in earlier) else self.ruling
        for check in checks.every():
            old = _unique(entry for rule in earlier for entry in rule.entries(check.field))
            given = self.entries.get(check.field, [])
            kept = _unique([*given, *check.carried(old, news, self.allow)])
            lifted += [check.label(entry) for entry in old if _unique([*kept, entry]) != kept]
            entries[check.field] = kept

        def limits(of: Callable[[Request | Decision], Sequence[str]]) -> list[str]:
            return list(dict.fromkeys(of(self) or (glob for rule in earlier for glob in of(rule))))

        paths, exceptions = limits(lambda it: it.paths), limits(lambda it: it.except_paths)
        return replace(self, entries=entries, paths=paths, except_paths=exceptions), lifted


def entries_from(typed: Mapping[str, object]) -> Entries:
    """The entries for what was typed, by each option's argument. Raises for an unusable one."""
    entries: Entries = {}
    for check in checks.every():
        for option in check.options:
            values = typed.get(option.argument)
            for value in values if isinstance(values, list) else ():
                store.check_texts(**{f"value of {option.flag}": value})
                entry = option.entry(value)
                if problem := check.problem(entry):
                    raise EpitypeError(
                        f"The {option.flag} {value[:80]!r} is unusable: {problem}. "
                        f"Fix: {check.fix}."
                    )
                entries.setdefault(check.field, []).append(entry)
    return checks.sorted_out(entries)


def _unique(entries: Iterable[str]) -> list[str]:
    """Letter case tells only regexes apart."""
    first: dict[str, str] = {}
    for entry in entries:
        first.setdefault(entry if "\\" in entry or "[" in entry else entry.lower(), entry)
    return list(first.values())
