"""What the person is told of a rule that has just been recorded, changed or ended."""

from __future__ import annotations

from epitype.base import dates, launch
from epitype.base.text import clip
from epitype.enforce import enforcement
from epitype.rules.rulebook import Rulebook

_MOST_RULES = 3


def lines(book: Rulebook, keys: list[str]) -> list[str]:
    """Each as it stands now, with the way to undo it."""
    keys = list(dict.fromkeys(keys))
    more = [f"Also changed: {clip(', '.join(keys[_MOST_RULES:]), 200)}."]
    return [_line(book, key) for key in keys[:_MOST_RULES]] + (more if keys[_MOST_RULES:] else [])


def _line(book: Rulebook, key: str) -> str:
    def command(verb: str) -> str:
        return launch.command(book.scope.config, verb, key)

    rule = book.decisions.get(key)
    if rule is None:
        return (
            f'{key} is retired. To undo it, say "bring back {key}"; its history: {command("why")}'
        )
    if waivers := book.waivers_of(rule):
        waiver = max(waivers, key=lambda each: each.ends)
        where = f" for {', '.join(waiver.paths)}" if waiver.paths else ""
        until = dates.minute_of(waiver.ends)
        return f"{key} is waived{where} until {until}. To undo it: {command('resume')}"
    lines = enforcement.in_words(enforcement.effects(book.scope, rule), set())
    effects = ". ".join(clip(each.removesuffix("."), 300) for each in lines)
    whose = "" if rule.is_owners else " as the agent's own"
    undo = (
        f"To undo it, say so; the earlier version: {command('why')}"
        if any(each.is_owners and each.path != rule.path for each in book.versions(key))
        else f"To undo it: {command('retire')}"
    )
    return f"{key} is recorded{whose}. {clip(effects, 600)}. {undo}"
