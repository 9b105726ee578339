"""Advice that waits for its moment: a scar's trigger, a note's `paths` or `when_command`."""

from __future__ import annotations

from epitype.base import regex
from epitype.base.startup import TYPE_CHECKING, Sequence
from epitype.gates import hearing
from epitype.language import keywords
from epitype.shell import command_patterns
from epitype.turns import actions, doubts

if TYPE_CHECKING:
    from epitype.hosts.base import Event
    from epitype.hosts.steps import Step
    from epitype.rules.model import Rule, Scar
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World

_MAX_INPUT_CHARS = 256 * 1024


def is_due(rule: Rule, steps: Sequence[Step], world: World) -> bool:
    for action in world.actions_of(steps):
        if isinstance(action, actions.Ran):
            rel, is_named = "", any(map(action.run.matches, rule.entries("when_command")))
        else:
            rel, is_named = action.rel, bool(rule.paths)
        try:
            if is_named and hearing.applies(rule, world, action.step, action.checkout, rel):
                return True
        except doubts.CannotKnow:
            continue
    return False


def is_triggered(book: Rulebook, scar: Scar, event: Event) -> bool:
    for pattern, wanted in scar.checks.get("deny_commands", {}).items():
        script = event.command
        if _may_match(wanted, [script]) and command_patterns.occurs_in(pattern, script):
            return True
    if not (scar.tool_pattern or scar.input_pattern):
        return False
    texts = [event.command] if event.command else _strings(event.tool_input)
    texts = [text[:_MAX_INPUT_CHARS] for text in texts]
    names = list(event.tool_names)
    return (
        _may_match(scar.input_keywords, texts)
        and _finds(book, scar, scar.tool_pattern, names)
        and _finds(book, scar, scar.input_pattern, texts)
    )


def _may_match(wanted: Sequence[str], texts: list[str]) -> bool:
    return any(map(keywords.haystack("\n".join(texts)).__contains__, wanted))


def _finds(book: Rulebook, scar: Scar, pattern: str, texts: list[str]) -> bool:
    if not pattern or pattern in texts:
        return True

    def search(usable: list[str]) -> list[bool]:
        return [any(regex.spans(each, text, most=1) for text in texts) for each in usable]

    return any(book.timed(scar, [pattern], search))


def _strings(value: object, depth: int = 4) -> list[str]:
    if isinstance(value, str):
        return [value]
    if depth and isinstance(value, (dict, list)):
        children = value.values() if isinstance(value, dict) else value
        return [text for child in children for text in _strings(child, depth - 1)]
    return []
