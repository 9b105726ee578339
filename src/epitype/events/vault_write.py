"""PreToolUse for files inside a vault. A note may mention anything; a rule must be sound."""

from __future__ import annotations

from epitype.authority import card_write, waiting
from epitype.base.text import clip_bytes
from epitype.events import context, page_watch
from epitype.events.session import Session
from epitype.gates import log
from epitype.hosts.base import Event
from epitype.hosts.steps import Write
from epitype.rules import cache
from epitype.rules.rulebook import Rulebook
from epitype.vault.card import Card
from epitype.vault.vaults import Scope, Vault

_MARKERS = (*cache.MARKERS, "auto-captured", "scar")


def refusal(scope: Scope, vault: Vault, edits: list[Write], event: Event, session: Session) -> str:
    changes: dict[str, tuple[Card | None, Card | None]] = {}
    for edit in edits:
        before, after = edit.resolve()
        source, target = vault.relative(edit.source), vault.relative(edit.path)
        if source != target and source is not None:  # moved away, or renamed
            changes[source] = _card(vault, source, before), None
        if target is not None:
            changes[target] = _card(vault, target, before), _card(vault, target, after)
        if reason := page_watch.at_file_write(scope, edit.path, event, session):
            return reason
    if not any(card and _may_hold_rule(card) for pair in changes.values() for card in pair):
        return ""
    refused = card_write.refusal(scope, vault, changes)
    if refused is None:
        asker = waiting.Asker(event.host.name, event.session_id)
        book = Rulebook.load(scope, thorough=False)
        session.later("noting a card", lambda: card_write.tell(book, asker, changes))
        return ""
    rel, reason = refused
    place = {"card_path": rel, "filename": rel.rpartition("/")[2]}
    session.later(
        "the gate log",
        lambda: log.record(vault, event, "write_block", "card_contract", reason, **place),
    )
    return context.defused(clip_bytes(f"Epitype refused this write to {rel}: {reason}", 3_000))


def _card(vault: Vault, rel: str, text: str | None) -> Card | None:
    return Card(vault.path, rel, text) if text is not None and rel.lower().endswith(".md") else None


def _may_hold_rule(card: Card) -> bool:
    lowered = card.text.lower()
    return any(marker in lowered for marker in _MARKERS)
