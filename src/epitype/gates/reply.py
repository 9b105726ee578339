"""The Stop gate on what an agent says."""

from __future__ import annotations

from epitype.checks.check import Judgement
from epitype.gates import engine
from epitype.rules.rulebook import Rulebook

MAX_REPLY_CHARS = 1024 * 1024
Requested = dict[str, list[str]]  # by key, the rejected options that the owner brought up


def judge(book: Rulebook, reply: str, requested: Requested | None = None) -> list[Judgement]:
    """One judgement for each decision that the reply touches, blocks first."""
    reply, asked = reply[:MAX_REPLY_CHARS], requested or {}
    found = engine.ask(
        book,
        book.suspects(reply, "reply"),
        lambda check, rule, entries: check.judge_reply(
            rule, entries, reply, asked.get(rule.key, [])
        ),
    )
    return engine.one_per_rule(found)
