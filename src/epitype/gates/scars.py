"""Which scars speak at a tool call."""

from __future__ import annotations

from epitype.base.deadline import PatternTimeout, pattern_budget
from epitype.hosts.base import Event
from epitype.language import patterns
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook

_MAX_INPUT_CHARS = 256 * 1024

# One scar should fit every host, so a tool also answers to the other hosts' names for it.
_OTHER_NAMES = {
    "apply_patch": ("Edit", "Write"),
    "bash": ("Bash",),
    "PowerShell": ("Bash",),
    "write": ("Write",),
    "edit": ("Edit",),
}


def matching(book: Rulebook, event: Event) -> list[Rule]:
    return [scar for scar in book.scars if _is_triggered(book, scar, event)]


def denies_command(rule: Rule, command: str) -> bool:
    if not any(prefix.split()[0] in command for prefix in rule.deny_commands):
        return False
    from epitype.code.shell import runs_prefix

    return any(runs_prefix(command, prefix) for prefix in rule.deny_commands)


def _is_triggered(book: Rulebook, scar: Rule, event: Event) -> bool:
    if denies_command(scar, event.command):
        return True
    if not (scar.tool_pattern or scar.input_pattern):
        return False
    texts = [event.command] if event.command else _strings(event.tool_input)
    names = [event.tool, *_OTHER_NAMES.get(event.tool, ())]
    return _finds(book, scar, scar.input_pattern, texts) and _finds(
        book, scar, scar.tool_pattern, names
    )


def _finds(book: Rulebook, scar: Rule, pattern: str, texts: list[str]) -> bool:
    if not pattern:
        return True
    needle = patterns.regex_needle(pattern)
    texts = [text[:_MAX_INPUT_CHARS] for text in texts if needle in text[:_MAX_INPUT_CHARS].lower()]
    if not texts or not book.is_usable(pattern):
        return False
    import re

    try:
        with pattern_budget():
            return any(re.search(pattern, text) for text in texts)
    except PatternTimeout:
        book.disable(scar, pattern)
        return False


def _strings(value: object, depth: int = 4) -> list[str]:
    if isinstance(value, str):
        return [value]
    if depth and isinstance(value, (dict, list)):
        children = value.values() if isinstance(value, dict) else value
        return [text for child in children for text in _strings(child, depth - 1)]
    return []
