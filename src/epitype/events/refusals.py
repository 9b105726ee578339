"""What a gate says when it refuses. The hosts show it to the person too, so it is short.

The ways out of a rule are taught at session start, and `why` has the rest.
"""

from epitype.base.text import clip
from epitype.events import context
from epitype.gates.verdict import Verdict

SHORT = 280  # characters, for one cause and a short ruling
_SHORT_RULING = 100
_LEAST_CAUSE = 60
_ROOM = 7_000
_MOST_CAUSES = 3  # of one rule


def against(opening: str, blocks: list[Verdict]) -> str:
    """Each rule once, with its causes, its ruling and the next step."""
    by_rule: dict[str, list[Verdict]] = {}
    for block in blocks:
        by_rule.setdefault(block.rule.key, []).append(block)
    parts = [_in_full(own, SHORT - len(f"{opening}: ")) for own in by_rule.values()]
    if parts[1:] and context.size_of(" Also, ".join(parts)) > _ROOM:
        parts = _in_brief(list(by_rule.values()))
    return context.as_line(f"{opening}: {' Also, '.join(parts)}")


def _in_full(blocks: list[Verdict], room: int) -> str:
    rule = blocks[0].rule
    remedies = {block.cause: block.remedy or "follow the ruling" for block in blocks}
    causes = list(remedies)[:_MOST_CAUSES]
    more = f"; and {len(remedies) - len(causes)} more like it" if remedies.keys() - causes else ""
    rest = (
        f'{more}, against the rule {clip(rule.key, 100)}: "{clip(rule.text, 300)}" '
        f"Next: {'; '.join(dict.fromkeys(map(remedies.__getitem__, causes)))}."
    )
    if causes[1:] or len(rule.text) > _SHORT_RULING:
        return "; ".join(causes) + rest
    return shortened(causes[0], room - len(rest)) + rest


def shortened(cause: str, room: int) -> str:
    """A long path loses its first folders before any word is lost."""
    path = max((word for word in cause.split() if "/" in word), key=len, default="")
    folders = path.split("/")
    short, room = cause, max(room, _LEAST_CAUSE)
    while len(short) > room and folders[1:]:
        del folders[0]
        short = cause.replace(path, "/".join(["…", *folders]))
    return clip(short, room)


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
