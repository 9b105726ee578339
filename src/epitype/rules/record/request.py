"""A decision as it is asked for, and what it keeps from the one that it replaces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from epitype.base import globs
from epitype.base.errors import EpitypeError
from epitype.rules import checks
from epitype.rules.model import DECIDERS, Decision
from epitype.rules.record import store

Entries = dict[str, list[str]]  # by the field of a check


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
    warn: bool = False
    origin: str = ""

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
        return ["decide", self.key, self.ruling, *flags, *["--warn"] * self.warn]

    def labels(self, name: str) -> list[str]:
        return [checks.get(name).label(entry) for entry in self.entries.get(name, ())]

    def validate(self) -> None:
        if not re.fullmatch(r"\w[\w.:/ -]{0,99}", self.key.strip()):
            raise EpitypeError(
                f"The key {self.key!r} is unusable. "
                "Use up to 100 letters, digits and - _ . : /, such as orders-db."
            )
        store.check_texts(ruling=self.ruling, quote=self.quote or "-")
        for value in self.allow:
            store.check_texts(**{"value of --allow": value})
        for glob in (*self.paths, *self.except_paths):
            store.check_texts(path=glob)
            if problem := globs.problem(glob):
                raise EpitypeError(f"The path {glob!r} is unusable: {problem}. Correct it.")
        if self.by and self.by not in DECIDERS:
            raise EpitypeError(f"Nobody is called {self.by!r}. Use one of {', '.join(DECIDERS)}.")

    def after(self, earlier: Sequence[Decision]) -> tuple[Request, list[str]]:
        """This request with what carries over from `earlier`, and the labels of what does not."""
        entries, lifted = {}, []
        for check in checks.every():
            old = _unique(entry for rule in earlier for entry in rule.entries(check.field))
            given = self.entries.get(check.field, [])
            kept = _unique([*given, *check.carried(old, given, self.ruling, self.allow)])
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
