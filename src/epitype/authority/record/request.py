"""A decision as it is asked for, and what it keeps from the one that it replaces."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from epitype import checks
from epitype.authority.record import store
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.gates import examples
from epitype.rules import schema
from epitype.rules.model import AI, DECIDERS, Decision
from epitype.vault import edit
from epitype.vault.card import Card

_PLAIN_FIELDS = ("allow", "quote", "by", "warn")
UNCHANGED = "\0"  # as a ruling: amend the current decision
_KEPT_ON_AMENDING = ("valid_until",)


@dataclass(frozen=True)
class Request:
    key: str
    ruling: str
    values: schema.Values = field(default_factory=dict)  # of its checks and conditions
    allow: list[str] = field(default_factory=list)  # entries or fields that must not carry over
    quote: str = ""
    by: str = ""
    warn: bool | None = None
    examples: dict[str, list[str]] = field(default_factory=dict)  # by their field
    origin: str = ""
    more: edit.Values = field(default_factory=dict)  # further fields of the card

    @classmethod
    def of(cls, given: Json) -> Request:
        """From the arguments of `record_decision`, or the flags of `decide` under those names."""
        plain = {name: given[name] for name in _PLAIN_FIELDS if given.get(name) is not None}
        switched_off = [name for name in schema.NAMES if given.get(name) is False]
        return cls(
            key=given["key"],
            ruling=UNCHANGED if given.get("ruling") is None else given["ruling"],
            values=values_from(given),
            examples={name: given[name] for name in examples.FIELDS if given.get(name)},
            **{**plain, "allow": [*plain.get("allow", ()), *switched_off]},
        )

    @property
    def paths(self) -> list[str]:
        return list(self.values.get("paths", ()))

    def as_arguments(self) -> list[str]:
        """The `decide` command that asks for the same."""
        flags = [f for name, of in self.values.items() if of for f in schema.get(name).flags(of)]
        flags += [f"--allow={term}" for term in self.allow]
        return ["decide", self.key, self.ruling, *flags, *(["--warn"] if self.warn else [])]

    def value(self, name: str) -> object:
        return self.values.get(name) or schema.get(name).unset

    def labels(self, name: str) -> list[str]:
        return schema.get(name).labels(self.value(name))

    def validate(self) -> None:
        if not re.fullmatch(r"\w[\w.:/ -]{0,99}", self.key.strip()):
            raise EpitypeError(
                f"The key {self.key!r} is unusable. "
                "Use up to 100 letters, digits and - _ . : /, such as orders-db."
            )
        store.check_texts(ruling=self.ruling, quote=self.quote or "-")
        for value in (*self.allow, *(each for listed in self.examples.values() for each in listed)):
            store.check_texts(value=value)
        if self.by and self.by not in DECIDERS:
            raise EpitypeError(f"Nobody is called {self.by!r}. Use one of {', '.join(DECIDERS)}.")

    def amending(self, card: Card) -> Request:
        """All that is not given stays as `card` has it."""
        # An agent's own rule warns because it is the agent's, and not by anyone's choice.
        is_warning = card.word("enforcement") == "warn" and card.word("decided_by") != AI
        return replace(
            self,
            ruling=card.summary,
            quote=self.quote or card.get("owner_quote"),
            by=self.by or card.word("decided_by"),
            warn=is_warning if self.warn is None else self.warn,
            origin="" if self.quote else card.get("origin"),
            more={name: card.get(name) for name in _KEPT_ON_AMENDING} | {**self.more},
        )

    def after(self, earlier: Sequence[Decision]) -> tuple[Request, list[str]]:
        """This request with what carries over from `earlier`, and the labels of what does not."""
        values: schema.Values = {}
        lifted: list[str] = []
        news = "" if any(rule.text == self.ruling for rule in earlier) else self.ruling
        for each in schema.every():
            old = each.unset
            for rule in earlier:  # several, if they are in conflict
                old = each.joined(old, schema.value_in(rule, each.name))
            carried = each.unset if each.name in self.allow else old
            values[each.name] = each.merged(carried, self.value(each.name), news, self.allow)
            lifted += each.lifted(old, values[each.name]) if each.name in checks.MOMENTS else ()
        return replace(self, values=values), lifted

    def check_conditions(self, given: Request) -> None:
        """Refuse a condition that was `given` for checks on which it has no effect."""
        for name, clause in schema.idle_conditions(self.values):
            if given.values.get(name):
                raise EpitypeError(
                    f"Nothing was recorded: {clause}, so the rule would hold without it. "
                    f"Leave out {schema.get(name).options[0].flag}."
                )


def values_from(typed: Mapping[str, object]) -> schema.Values:
    """The values for what was typed, by each option's argument. Raises for an unusable one."""
    values: schema.Values = {}
    for each in schema.every():
        for option in each.options:
            if (given := typed.get(option.argument)) in (None, []) or given is False:
                continue
            for text in given if isinstance(given, list) else ():
                store.check_texts(**{f"value of {option.flag}": text})
            try:
                value = each.typed(option, given)
            except ValueError as error:
                text, why = error.args
                raise EpitypeError(
                    f"The {option.flag} {text[:80]!r} is unusable: {why}. Fix: {each.fix}."
                ) from None
            values[each.name] = values[each.name] + value if each.name in values else value
    return schema.sorted_out(values)
