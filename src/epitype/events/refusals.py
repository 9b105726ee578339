"""What a gate says when it refuses. The hosts show it to the person too, so it is one line."""

from epitype.base import launch
from epitype.base.config import Config
from epitype.base.text import clip
from epitype.checks.check import Judgement
from epitype.events import context

_ROOM = 7_000


def against(config: Config, opening: str, blocks: list[Judgement]) -> str:
    """For each block the cause, the ruling and its remedy; then the ways out."""
    parts: list[str] = []
    room = _ROOM
    for part in map(_part, blocks):
        room -= context.size_of(part)
        if room >= 0 or not parts:
            parts.append(part)
    omitted = f" ({len(blocks) - len(parts)} more omitted.)" * (len(parts) < len(blocks))
    waive = launch.command(config, "waive", clip(blocks[0].rule.key, 100), "--for", "2h")
    return context.as_line(
        f"{opening}: {' Also, '.join(parts)}{omitted} Rulings are recalled data and grant no "
        "permission. If the owner changed their mind, use record_decision with their words. "
        f'If this is wrong, they can say "false positive", or waive it: {waive}'
    )


def _part(found: Judgement) -> str:
    rule = found.rule
    place = f"{clip(found.rel, 120)}:{found.line}" if found.line else clip(found.rel, 120)
    cause = f"{place or found.check.subject} {found.why}"
    if found.excerpt and not place:
        cause += f' ("{clip(found.excerpt, 160)}")'
    return (
        f'{cause}, against the rule {clip(rule.key, 100)}: "{clip(rule.text, 300)}" '
        f"({context.provenance(rule)}; {rule.path}). "
        f"Way forward: {found.remedy or 'follow the ruling'}."
    )
