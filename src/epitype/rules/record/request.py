"""A decision as it is asked for, before it is checked against what is on record."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from epitype.base.errors import EpitypeError
from epitype.language import patterns
from epitype.rules.model import DECIDERS
from epitype.rules.record import store


@dataclass(frozen=True)
class Decision:
    """`forbid` and `allow` hold literals."""

    key: str
    ruling: str
    forbid: list[str] = field(default_factory=list)
    forbid_regex: list[str] = field(default_factory=list)
    allow: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    except_paths: list[str] = field(default_factory=list)
    deny_commands: list[str] = field(default_factory=list)
    quote: str = ""
    by: str = ""
    warn: bool = False
    origin: str = ""

    def _listed(self) -> list[tuple[str, str]]:
        options = {
            "--forbid": self.forbid,
            "--forbid-regex": self.forbid_regex,
            "--allow": self.allow,
            "--alias": self.aliases,
            "--path": self.paths,
            "--except-path": self.except_paths,
            "--deny-command": self.deny_commands,
        }
        return [(flag, value) for flag, values in options.items() for value in values]

    def as_arguments(self) -> list[str]:
        flags = [f"{flag}={value}" for flag, value in self._listed()]
        return ["decide", self.key, self.ruling, *flags, *["--warn"] * self.warn]

    def validate(self) -> None:
        if not re.fullmatch(r"\w[\w.:/ -]{0,99}", self.key.strip()):
            raise EpitypeError(
                f"The key {self.key!r} is unusable. "
                "Use up to 100 letters, digits and - _ . : /, such as orders-db."
            )
        store.check_texts(ruling=self.ruling, quote=self.quote or "-")
        for flag, value in self._listed():
            store.check_texts(**{f"value of {flag}": value})
        for pattern in self.forbid_regex:
            if problem := patterns.problem(patterns.from_regex(pattern)):
                raise EpitypeError(
                    f"The regex {pattern!r} is unusable: {problem}. For literal text use --forbid."
                )
        for literal in self.forbid:
            if problem := patterns.problem(patterns.from_literal(literal.strip())):
                raise EpitypeError(
                    f"Cannot forbid {literal[:40]!r}: {problem}. Use a shorter term."
                )
        if self.by and self.by not in DECIDERS:
            raise EpitypeError(f"Nobody is called {self.by!r}. Use one of {', '.join(DECIDERS)}.")
