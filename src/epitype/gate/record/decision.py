"""Recording a decision, or replacing the current one."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from epitype import dates, launch, vaults
from epitype.cards import edit, patterns
from epitype.cards import rule as rules
from epitype.cards.card import Card
from epitype.cards.rule import AI, OWNER, Rule
from epitype.errors import EpitypeError
from epitype.gate import authority, choice
from epitype.gate.authority import Unattributed
from epitype.gate.record import store
from epitype.gate.rulebook import Rulebook
from epitype.gate.terms import Term
from epitype.text import one_line, storable
from epitype.vaults import Scope, Vault


@dataclass(frozen=True)
class Decision:
    """What is asked for. `forbid` and `allow` hold literals."""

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

    def as_arguments(self) -> list[str]:
        options = {
            "--forbid": self.forbid,
            "--forbid-regex": self.forbid_regex,
            "--alias": self.aliases,
            "--path": self.paths,
            "--deny-command": self.deny_commands,
        }
        flags = [f"{flag}={value}" for flag, values in options.items() for value in values]
        return ["decide", self.key, self.ruling, *flags]


@dataclass(frozen=True)
class Recorded:
    rule: Rule
    replaced: list[Rule]
    lifted: list[str]  # bans that did not carry over
    notes: list[str]


def record(
    scope: Scope, asked: Decision, vault: Vault | None = None, by_agent: bool = False
) -> Recorded:
    """Record a decision, replacing whatever is active for its key in that vault."""
    _validate(asked)
    key = rules.normal_key(asked.key)
    book = Rulebook.load(scope)
    vault = vault or _home_of(book, key)
    vault.create()
    with vault.lock():
        live = store.active(scope, vault, "decision", key)
        governing = book.decisions.get(key)
        previous = max(live, key=lambda rule: rule.starts, default=None)
        inherited = previous or (governing if governing and vault.for_project else None)
        asked, lifted = _carry_over(asked, live or ([inherited] if inherited else []))
        notes: list[str] = []
        if by_agent:
            overruled = [rule for rule in (*live, governing) if rule and rule.is_owners]
            asked = _attribute(
                scope,
                vault,
                asked,
                max(overruled, key=lambda rule: rule.starts, default=None),
                notes,
            )
        rel = store.new_path(vault, "decisions", key)
        text = _decision_text(scope, vault, asked, live)
        vault.write(rel, text.encode())
        for old in live:
            store.mark_superseded(vault, old, rel)
    store.publish(scope, vault)
    rule = store.read_back(vault, rel)
    winner = Rulebook.load(scope).decisions.get(key)
    if (
        winner
        and winner.path != rule.path
        and any(each.path == vault.path for each in scope.vaults)
    ):
        notes.append(f"In this project {winner.path} still takes precedence.")
    return Recorded(rule, live, lifted, notes)


def _validate(asked: Decision) -> None:
    if not re.fullmatch(r"\w[\w.:/ -]{0,99}", asked.key.strip()):
        raise EpitypeError(
            f"The key {asked.key!r} is unusable. Use up to 100 letters, "
            "digits and - _ . : /, such as orders-db."
        )
    store.check_texts(ruling=asked.ruling)
    lists = (
        asked.forbid,
        asked.forbid_regex,
        asked.aliases,
        asked.paths,
        asked.except_paths,
        asked.deny_commands,
    )
    for value in [value for values in lists for value in values] + [asked.quote or "-"]:
        store.check_texts(option=value)
    for pattern in asked.forbid_regex:
        if problem := patterns.problem(patterns.from_regex(pattern)):
            raise EpitypeError(
                f"The regex {pattern!r} is unusable: {problem}. For literal text use --forbid."
            )
    for literal in asked.forbid:
        if problem := patterns.problem(patterns.from_literal(literal.strip())):
            raise EpitypeError(f"Cannot forbid {literal[:40]!r}: {problem}. Use a shorter term.")
    if asked.by and asked.by not in rules.DECIDERS:
        raise EpitypeError(
            f"Nobody is called {asked.by!r}. Use one of {', '.join(rules.DECIDERS)}."
        )


def _home_of(book: Rulebook, key: str) -> Vault:
    """A project's decision is replaced where it lives, which may be a team's vault."""
    conflicted = [group[0] for group in book.conflicts if group[0].key == key]
    for rule in (*conflicted, book.decisions.get(key)):
        if rule and (book.is_local(rule) or rule in conflicted):
            return book.vault_of(rule)
    return book.scope.project_vault


def _carry_over(asked: Decision, earlier: list[Rule]) -> tuple[Decision, list[str]]:
    """Keep the earlier aliases, paths and bans, except for bans on what is now chosen."""
    entries = _unique([entry for rule in earlier for entry in rule.entries])
    chosen = [
        entry for entry in entries if choice.chooses(asked.ruling, Term(entry).find(asked.ruling))
    ]
    chosen += [patterns.from_literal(literal) for literal in asked.allow if literal] + asked.allow
    lifted = [
        entry for entry in entries if any(choice.is_same_option(entry, other) for other in chosen)
    ]
    commands = [
        command
        for rule in earlier
        for command in rule.deny_commands
        if command not in asked.allow
        and not any(Term(entry).find(command) for entry in lifted)
        and not choice.chooses(
            asked.ruling, Term(patterns.from_literal(command)).find(asked.ruling)
        )
    ]
    kept = [entry for entry in entries if entry not in lifted]
    literals = [
        patterns.label(entry)
        for entry in kept
        if patterns.from_literal(patterns.label(entry)) == entry
    ]
    carried = replace(
        asked,
        forbid=_unique([*asked.forbid, *literals]),
        forbid_regex=_unique(
            [*asked.forbid_regex, *(e for e in kept if patterns.label(e) not in literals)], str
        ),
        aliases=_unique([*asked.aliases, *(alias for rule in earlier for alias in rule.aliases)]),
        paths=asked.paths or _unique([path for rule in earlier for path in rule.paths], str),
        except_paths=asked.except_paths
        or _unique([path for rule in earlier for path in rule.except_paths], str),
        deny_commands=_unique([*asked.deny_commands, *commands], str),
    )
    again = {literal.lower() for literal in asked.forbid}
    return carried, [label for label in map(patterns.label, lifted) if label.lower() not in again]


def _unique(values: list[str], identity: Callable[[str], str] = str.lower) -> list[str]:
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(identity(value.strip()), value.strip())
    return list(first.values())


def _attribute(
    scope: Scope, vault: Vault, asked: Decision, owners: Rule | None, notes: list[str]
) -> Decision:
    """The decision as an agent may record it."""
    try:
        if asked.by == AI:
            raise Unattributed("it is marked as the agent's own")
        claimed = replace(asked, by=asked.by or OWNER)
        draft = Rule.of(preview(scope, claimed))
        return replace(claimed, origin=authority.vouch(scope, asked.quote, owners, draft).origin)
    except Unattributed as error:
        place = {vaults.PROJECT: [], vaults.GOVERNANCE: ["--global"]}.get(
            vault.role, ["--vault", vault.path]
        )
        command = launch.command(scope.config, *asked.as_arguments(), *place)
        if owners:
            raise Unattributed(
                f"`{owners.key}` is the owner's decision and stays as it is: "
                f"{error}. Quote a whole "
                "clause in which the owner changed it, or they can run, "
                f"in their own terminal: {command}"
            ) from None
        if asked.by != AI:
            notes.append(
                f"Recorded as {AI}, which only warns: {error}. To make it binding the owner can "
                f"run, in their own terminal: {command}"
            )
        return replace(asked, by=AI, quote="", warn=True)


def preview(scope: Scope, asked: Decision) -> Card:
    """The card that `asked` would give, unwritten."""
    vault = scope.project_vault
    return Card(vault.path, "draft.md", _decision_text(scope, vault, asked, []))


def _decision_text(scope: Scope, vault: Vault, asked: Decision, replaces: list[Rule]) -> str:
    by, recorded = asked.by or OWNER, dates.local_stamp()
    entries = [
        *map(patterns.from_literal, asked.forbid),
        *map(patterns.from_regex, asked.forbid_regex),
    ]
    values: edit.Values = {
        "name": edit.slug(asked.key),
        "description": one_line(asked.ruling),
        "decision_key": rules.normal_key(asked.key),
        "status": "active",
        "current_decision_at": recorded[:10],
        "recorded_at": recorded,
        "decided_by": by,
        "owner_quote": asked.quote or (one_line(asked.ruling) if by == OWNER else ""),
        "origin": asked.origin,
        "aliases": asked.aliases,
        "forbidden": entries,
        "enforcement": "warn" if asked.warn or by == AI else "block",
        "paths": asked.paths,
        "except_paths": asked.except_paths,
        "deny_commands": asked.deny_commands,
        "supersedes": [rule.rel for rule in replaces],
        "project": store.project_field(scope, vault),
    }
    return edit.render(values, storable(asked.ruling))
