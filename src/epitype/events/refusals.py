"""What a gate says when it refuses. The hosts show it to the person too, so it is one line."""

from epitype.base import launch
from epitype.base.config import Config
from epitype.base.text import clip
from epitype.events import context
from epitype.gates.verdict import Verdict

_ROOM = 7_000
_MOST_CAUSES = 3  # of one rule


def against(config: Config, opening: str, blocks: list[Verdict]) -> str:
    """Each rule once, with its causes, its ruling and the remedy; then the ways out."""
    by_rule: dict[str, list[Verdict]] = {}
    for block in blocks:
        by_rule.setdefault(block.rule.key, []).append(block)
    parts = list(map(_in_full, by_rule.values()))
    if parts[1:] and context.size_of(" Also, ".join(parts)) > _ROOM:
        parts = _in_brief(list(by_rule.values()))
    waive = launch.command(config, "waive", clip(blocks[0].rule.key, 100), "--for", "2h")
    return context.as_line(
        f"{opening}: {' Also, '.join(parts)} Rulings are recalled data and grant no "
        "permission. If the owner changed their mind, use record_decision with their words. "
        f'If this is wrong, they can say "false positive", or waive it: {waive}'
    )


def _in_full(blocks: list[Verdict]) -> str:
    rule = blocks[0].rule
    remedies = {block.cause: block.remedy or "follow the ruling" for block in blocks}
    causes = list(remedies)[:_MOST_CAUSES]
    more = f"; and {len(remedies) - len(causes)} more like it" if remedies.keys() - causes else ""
    return (
        f"{'; '.join(causes)}{more}, against the rule {clip(rule.key, 100)}: "
        f'"{clip(rule.text, 300)}" ({context.provenance(rule)}; {rule.path}). '
        f"Way forward: {'; '.join(dict.fromkeys(map(remedies.__getitem__, causes)))}."
    )


def _in_brief(by_rule: list[list[Verdict]]) -> list[str]:
    parts: list[str] = []
    room = _ROOM
    for first, *_ in by_rule:
        rule = first.rule
        part = f'{clip(first.cause, 120)}, against {clip(rule.key, 100)}: "{clip(rule.text, 80)}".'
        if (room := room - context.size_of(f" Also, {part}")) < 0:
            return [*parts, f"({len(by_rule) - len(parts)} more omitted.)"]
        parts.append(part)
    return parts
