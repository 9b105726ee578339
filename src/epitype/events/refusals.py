"""What a gate says when it refuses: the cause, the ruling, and the way forward."""

from __future__ import annotations

from epitype.base import launch
from epitype.base.config import Config
from epitype.base.text import clip
from epitype.events import context
from epitype.events.context import Context
from epitype.rules.model import Rule


def against(config: Config, cause: str, rules: list[Rule], remedy: str) -> str:
    key = clip(rules[0].key, 100)
    way_forward = (
        f"Way forward: {remedy} If the owner has changed their mind, replace the decision with "
        "the record_decision tool, quoting their words, or they can run: "
        f"{launch.command(config, 'decide', key, 'NEW RULING')}\n"
        "If this block is wrong, the owner can waive it: "
        f"{launch.command(config, 'waive', key, '--for', '2h')}"
    )
    cause = context.defused(cause)
    cards = Context(config, reserved=context.size_of(cause + way_forward))
    for rule in rules:
        cards.add(*context.in_full(rule))
    return f"{cause}\n{cards}\n{way_forward}"
