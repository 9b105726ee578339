"""The write gate. The hook, `check` and the backtest all judge a change here."""

from __future__ import annotations

from epitype.gates import engine
from epitype.hosts.steps import Write
from epitype.rules.change import Batch, Change
from epitype.rules.checks.check import Judgement
from epitype.rules.rulebook import Rulebook

MAX_WRITE_CHARS = 8 * 1024 * 1024


def judge(book: Rulebook, batch: Batch, write: Write, checkout: str = "") -> list[Judgement]:
    """`write` is one of `batch`. Paths start at `checkout`, by default the book's own."""
    changes = batch.changes(write, checkout or book.scope.project.checkout)
    return [each for change in changes for each in _judge(book, change)]


def _judge(book: Rulebook, change: Change) -> list[Judgement]:
    text = f"{change.rel}\n{change.first_look()[:MAX_WRITE_CHARS]}"
    suspects = [each for each in book.suspects(text) if each[0].covers(change.rel)]
    if not suspects or any(vault.holds_note(change.path) for vault in book.scope.vaults):
        return []  # a note may mention anything
    return engine.ask(
        book,
        suspects,
        lambda check, rule, entries: check.judge_change(rule, entries, change),
        change.rel,
    )
