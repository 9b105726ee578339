"""What is wrong between cards: keys, supersession chains, and the host's MEMORY.md."""

from __future__ import annotations

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator

from epitype import hosts
from epitype.base import files
from epitype.language import links
from epitype.lint import card_lint
from epitype.rules import precedence
from epitype.rules.from_card import decision_of
from epitype.rules.model import Decision, normal_key
from epitype.vault import scan
from epitype.vault.card import ENDED, Card
from epitype.vault.lint import FAIL, WARN, Finding, finding


def check(vault: str, cards: list[Card], now: float | None = None) -> list[Finding]:
    findings = [found for card in cards for found in card_lint.check(card, now)]
    findings += _unreadable(vault, {card.rel for card in cards})
    findings += check_chains(cards, now)
    findings += check_memory_index(vault, cards)
    return sorted(findings, key=lambda found: (found.path, found.line))


def _unreadable(vault: str, read: set[str]) -> Iterator[Finding]:
    stamps, folders = scan.walk(vault)
    closed = [rel for rel, stamp in folders.items() if not stamp]
    for rel in closed + [rel for rel in stamps.keys() - read if not Card.read_if_any(vault, rel)]:
        path = os.path.normpath(os.path.join(vault, rel))
        yield Finding(FAIL, "unreadable", path, 1, "this cannot be read", "let this user read it")


def decisions_by_key(cards: list[Card]) -> dict[str, list[Decision]]:
    groups = defaultdict(list)
    for card in cards:
        if card.has("decision_key") and (rule := decision_of(card)) and rule.key:
            groups[rule.key].append(rule)
    return groups


def ended_cards(cards: list[Card]) -> set[str]:
    """The cards that are history: by their status, or because a successor says so."""
    ended = {card.rel for card in cards if card.status in ENDED}
    for group in decisions_by_key(cards).values():
        ended.update(precedence.replaced_by(group, time.time()))
    return ended


def check_chains(cards: list[Card], now: float | None = None) -> Iterator[Finding]:
    by_rel = {card.rel: card for card in cards}
    for key, group in decisions_by_key(cards).items():
        moment = now or time.time()
        yield from _check_current(key, group, by_rel, moment)
        successors = {rel: rule.rel for rel, rule in precedence.replaced_by(group, moment).items()}
        for rule in group:
            yield from _check_links(rule, by_rel, successors)
        for rel in filter(lambda start: precedence.loops(start, successors), successors):
            message = f"the versions of `{key}` replace each other in a loop"
            yield finding(
                by_rel[rel],
                FAIL,
                "chain-loop",
                "superseded_by",
                message,
                "end the chain at one active version",
            )


def _check_current(
    key: str, group: list[Decision], by_rel: dict[str, Card], now: float
) -> Iterator[Finding]:
    live = precedence.current(group, now)
    for rule in live:
        rivals = [
            other.rel
            for other in live
            if other is not rule
            and (other.project == rule.project or not (other.project and rule.project))
        ]
        if rivals:
            message = f"`{key}` is also active in {', '.join(rivals)}: a conflict"
            yield finding(
                by_rel[rule.rel],
                FAIL,
                "conflict",
                "decision_key",
                message,
                f"settle it with `decide {key}`",
            )
    if all(rule.status == "superseded" for rule in group):
        message = f"`{key}` has no active version"
        yield finding(
            by_rel[group[-1].rel],
            WARN,
            "no-active-card",
            "status",
            message,
            "decide it again, or set `status: retired`",
        )


def _check_links(
    rule: Decision, by_rel: dict[str, Card], successors: dict[str, str]
) -> Iterator[Finding]:
    card = by_rel[rule.rel]
    if card.status == "superseded" and not card.get("superseded_by") and rule.rel not in successors:
        message = "a superseded rule needs `superseded_by`"
        yield finding(
            card,
            FAIL,
            "missing-field",
            "status",
            message,
            "name its successor, or set `status: retired`",
        )
    for key in ("superseded_by", "supersedes"):
        for reference in card.items(key):
            target = by_rel.get(precedence.resolve_reference(reference, rule.rel, by_rel) or "")
            if target is None:
                level = FAIL if key == "superseded_by" else WARN  # old history may be deleted
                message = (
                    f"`{key}` names {reference}, which is no single file of this memory folder"
                )
                yield finding(card, level, "broken-chain", key, message, "give the file's path")
            elif normal_key(target.get("decision_key")) != rule.key:
                message = f"`{key}` names {target.rel}, which has another `decision_key`"
                yield finding(
                    card, FAIL, "chain-key-mismatch", key, message, "give both the same key"
                )
            elif key == "superseded_by":
                successors.setdefault(rule.rel, target.rel)


def is_listed_whole(vault: str) -> bool:
    """Without a MEMORY.md, Claude Code lists every file of its vault for the model."""
    return not os.path.exists(os.path.join(vault, "MEMORY.md"))


def check_memory_index(vault: str, cards: list[Card]) -> Iterator[Finding]:
    """The host loads MEMORY.md itself, so what it points at and what it loses both matter."""
    path = os.path.join(vault, "MEMORY.md")
    text = files.read_text_if_any(path)
    if text is None:
        return
    ended = ended_cards(cards)
    count = size = 0
    max_lines, max_chars = hosts.memory_host().index_lines, hosts.memory_host().index_chars
    for number, line in _loaded_lines(text):
        count, size = count + 1, size + len(line) + 1
        if line.strip() and (count > max_lines or size - 1 > max_chars):
            message = f"the host stops loading MEMORY.md before this line: {line.strip()[:100]}"
            fix = f"keep it to {max_lines} lines and {max_chars:,} characters"
            yield Finding(WARN, "index-overflow", path, number, message, fix)
        for target in links.to_files(line):
            if os.path.normpath(target).replace(os.sep, "/") in ended:
                message = f"this line points at {target}, which is no longer current"
                yield Finding(WARN, "index-outdated", path, number, message, "remove the line")
            elif not os.path.exists(os.path.join(vault, target)):
                message = f"this line points at {target}, which does not exist"
                yield Finding(WARN, "index-dead-link", path, number, message, "remove the line")


def _loaded_lines(text: str) -> Iterator[tuple[int, str]]:
    """The host drops frontmatter and HTML comments before it counts."""
    skipped = len(Card("", "MEMORY.md", text).frontmatter.lines)
    bare = re.sub(
        r"<!--.*?(?:-->|\Z)",
        lambda match: "\0" + "\n\0" * match.group().count("\n"),
        text,
        flags=re.DOTALL,
    )
    for number, line in enumerate(bare.replace("\r\n", "\n").split("\n"), 1):
        if number > skipped and ("\0" not in line or line.strip("\0 ")):
            yield number, line.replace("\0", "")
