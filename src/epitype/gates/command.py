"""What the rules say at a shell command or another tool call. Nothing is ever refused here."""

from __future__ import annotations

from epitype.base import regex
from epitype.base.startup import Sequence
from epitype.checks.check import Judgement
from epitype.gates import engine
from epitype.gates.write import MAX_WRITE_CHARS
from epitype.hosts.base import Event
from epitype.language import keywords
from epitype.rules.model import Scar
from epitype.rules.rulebook import Rulebook
from epitype.shell import command_patterns

_MAX_INPUT_CHARS = 256 * 1024


def judge(book: Rulebook, script: str) -> list[Judgement]:
    script = script[:MAX_WRITE_CHARS]
    found = engine.ask(
        book,
        book.suspects(script, "command"),
        lambda check, rule, entries: check.judge_command(rule, entries, script),
    )
    return engine.one_per_rule(found)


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
        _may_match(scar.input_needles, texts)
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
