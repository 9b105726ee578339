"""What a new version of a decision keeps from the one that it replaces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from epitype.language import choice, patterns
from epitype.language.terms import Term
from epitype.rules.model import Rule
from epitype.rules.record.request import Decision


def carry_over(asked: Decision, earlier: list[Rule]) -> tuple[Decision, list[str]]:
    """Keep aliases, paths and bans, except bans on what is now chosen. Also returns those."""

    def inherited(field: Callable[[Rule], Iterable[str]]) -> list[str]:
        return [value for rule in earlier for value in field(rule)]

    entries = _unique(inherited(lambda rule: rule.entries))
    chosen = [entry for entry in entries if _is_chosen(asked, entry)]
    chosen += [*asked.allow, *map(patterns.from_literal, asked.allow)]
    lifted = [e for e in entries if any(choice.is_same_option(e, other) for other in chosen)]
    kept = [entry for entry in entries if entry not in lifted]
    literals = [entry for entry in kept if patterns.from_literal(patterns.label(entry)) == entry]
    commands = [
        command
        for command in inherited(lambda rule: rule.deny_commands)
        if command not in asked.allow
        and not any(Term(entry).find(command) for entry in lifted)
        and not _is_chosen(asked, patterns.from_literal(command))
    ]
    carried = replace(
        asked,
        forbid=_unique([*asked.forbid, *map(patterns.label, literals)]),
        forbid_regex=_unique([*asked.forbid_regex, *(e for e in kept if e not in literals)], str),
        aliases=_unique([*asked.aliases, *inherited(lambda rule: rule.aliases)]),
        paths=_unique(asked.paths or inherited(lambda rule: rule.paths), str),
        except_paths=_unique(asked.except_paths or inherited(lambda rule: rule.except_paths), str),
        deny_commands=_unique([*asked.deny_commands, *commands], str),
    )
    again = {literal.lower() for literal in asked.forbid}
    return carried, [label for label in map(patterns.label, lifted) if label.lower() not in again]


def _is_chosen(asked: Decision, entry: str) -> bool:
    return choice.is_ruling_for(asked.ruling, Term(entry).find(asked.ruling))


def _unique(values: list[str], identity: Callable[[str], str] = str.lower) -> list[str]:
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(identity(value.strip()), value.strip())
    return list(first.values())
