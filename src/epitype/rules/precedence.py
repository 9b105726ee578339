"""Which of several cards governs. The gates, lint and the dream all ask here."""

from __future__ import annotations

import os

from epitype.base.startup import Callable, Iterable, Sequence, TypeVar
from epitype.rules import schema
from epitype.rules.model import Decision, Rule

Version = TypeVar("Version", bound=Rule)


def settle(
    decisions: Iterable[Decision],
    is_local: Callable[[Rule], bool],
    now: float,
    is_teams: Callable[[Rule], bool] = lambda _: False,
) -> tuple[dict[str, Decision], list[list[Decision]]]:
    """The decisions that govern, by key, and the groups of cards that are in conflict.

    Among a person's own, the owner's beats an agent's, then a project's beats a user-wide one,
    then the newer wins. A team's beats none of them: it holds as well, as does each of a team's
    rivals. Commands go to the strongest of a key, and the others have their path in their name.
    """

    def strength(rule: Rule) -> tuple[bool, bool, bool, float]:
        return rule.is_owners, is_local(rule), not is_teams(rule), rule.starts

    by_key: dict[str, list[Decision]] = {}
    for rule in decisions:
        by_key.setdefault(rule.key, []).append(rule)
    governing: dict[str, Decision] = {}
    conflicts = []
    for key, cards in by_key.items():
        if len(cards) == 1:  # as most are, and every hook pays for this loop
            if cards[0].in_effect(now):
                governing[key] = cards[0]
            continue
        groups = [current(group, now) for group in grouped(cards, is_local)]
        conflicts += [live for live in groups if live[1:]]
        rules = [rule for live in groups for rule in live if is_teams(rule) or not live[1:]]
        rules.sort(key=strength, reverse=True)
        own = next((rule for rule in rules if not is_teams(rule)), None)
        for rule in (rule for rule in rules if is_teams(rule) or rule is own):
            first = governing.setdefault(key, rule)
            if rule is not first and rule.is_owners == first.is_owners and _adds_to(rule, first):
                governing[f"{key} ({rule.path})"] = rule
    return governing, conflicts


def _adds_to(rule: Rule, other: Rule) -> bool:
    """Whether `rule` says something else, or stops something that the other lets through."""
    if other.warns > rule.warns or other.text != rule.text:
        return True
    is_same = (rule.checks, rule.conditions) == (other.checks, other.conditions)
    return not is_same and schema.loosens(rule, other)


def grouped(rules: Iterable[Version], is_local: Callable[[Rule], bool]) -> list[list[Version]]:
    """The cards that are versions of one another."""
    groups: dict[object, list[Version]] = {}
    for rule in rules:
        groups.setdefault((rule.vault, rule.key, is_local(rule)), []).append(rule)
    return list(groups.values())


def current(versions: Sequence[Version], now: float) -> list[Version]:
    """Those that count. More than one is a conflict, but a sync tool's exact copy is no rival."""
    if len(versions) == 1:
        return [versions[0]] if versions[0].in_effect(now) else []
    live = in_effect(versions, now)
    if not live and any(rule.status == "superseded" for rule in versions):
        # A successor that is dated ahead cannot wait, as its predecessor has ended.
        ahead = (rule.not_before for rule in versions if rule.not_before > now)
        live = in_effect(versions, min(ahead, default=now))
    originals: dict[int, Version] = {}
    for rule in sorted(live, key=lambda rule: len(rule.rel)):
        originals.setdefault(rule.digest, rule)
    return list(originals.values())


def in_effect(versions: Sequence[Version], now: float) -> list[Version]:
    """A copy ends with its original. Cards that replace each other in a loop all remain."""
    successors = {rel: rule.rel for rel, rule in replaced_by(versions, now).items()}
    ended = {r.digest for r in versions if r.rel in successors and not loops(r.rel, successors)}
    return [rule for rule in versions if rule.in_effect(now) and rule.digest not in ended]


def loops(start: str, successors: dict[str, str]) -> bool:
    seen, rel = set(), start
    while rel in successors and rel not in seen:
        seen.add(rel)
        rel = successors[rel]
    return rel == start


def replaced_by(versions: Sequence[Version], now: float) -> dict[str, Version]:
    """Each card that a `supersedes` retires, and by whom."""
    known = {rule.rel: rule for rule in versions}
    replaced: dict[str, Version] = {}
    for rule in versions:
        if rule.unverified or rule.not_before > now or not rule.status:
            continue
        for reference in rule.supersedes:
            old = known.get(resolve_reference(reference, rule.rel, known) or "")
            if old and old is not rule and (rule.is_owners or not old.is_owners):
                replaced[old.rel] = rule
    return replaced


def resolve_reference(reference: str, origin: str, known: Iterable[str]) -> str | None:
    """The card that `reference` names from card `origin`: a path or a unique file name."""
    name = reference.strip().strip("[]").replace("\\", "/")
    name = name if name.lower().endswith(".md") else name + ".md"
    for candidate in (os.path.join(origin.rpartition("/")[0], name), name):
        if (candidate := os.path.normpath(candidate).replace(os.sep, "/")) in known:
            return candidate
    ending = "/" + name.lower()
    matches = [rel for rel in known if ("/" + rel.lower()).endswith(ending)]
    return matches[0] if len(matches) == 1 else None
