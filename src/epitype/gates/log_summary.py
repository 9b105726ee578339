"""What the gate logs add up to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import TypeVar

from epitype.base import dates
from epitype.base.jsonio import Json, text_at
from epitype.gates import log
from epitype.vault.vaults import Vault

REPEATED_BLOCKS = 3  # by one card in one session

LIFTED, NOT_KNOWN = "lifted", "unknown"
OUTCOMES = {
    log.MENDED: "mended",
    log.STANDING: "left standing",
    LIFTED: "lifted as wrong",
    NOT_KNOWN: "with no outcome recorded",
}

_RECENT = 10
Key = TypeVar("Key", bound=Hashable)


def blocks_in(vaults: list[Vault]) -> list[Json]:
    """Each block row, with its `outcome`, the `vault` that logged it and its rule's `label`."""
    rows = [
        {**row, "vault": vault.path, "label": log.label_of(row)}
        for vault in vaults
        for row in with_outcomes(log.read(log.paths_of(vault))[0])
        if row["kind"] in log.BLOCK_KINDS
    ]
    return sorted(rows, key=lambda row: row["moment"])


def with_outcomes(rows: list[Json]) -> list[Json]:
    """The rows, each block with the `outcome` that a later one gives it, less those later ones."""
    blocks: dict[tuple[str, str], list[Json]] = defaultdict(list)  # by rule and session
    for row in rows:
        own = blocks[log.label_of(row), text_at(row, "session_id")]
        if row["kind"] in log.BLOCK_KINDS:
            row["outcome"] = NOT_KNOWN
            own.append(row)
        elif row["kind"] == log.DISPUTED and own:
            own[-1]["outcome"] = LIFTED
        elif row["kind"] == log.OUTCOME and text_at(row, "outcome") in OUTCOMES:
            count = row["blocks"] if isinstance(row.get("blocks"), int) else 1
            own = own or blocks[log.label_of(row), ""]  # git's hooks may not know the session
            for block in own[-count:]:
                block["outcome"] = LIFTED if block["outcome"] == LIFTED else row["outcome"]
    return [row for row in rows if row["kind"] != log.OUTCOME]


def by_outcome(blocks: list[Json]) -> dict[str, int]:
    return {name: sum(block["outcome"] == name for block in blocks) for name in OUTCOMES}


def in_words(counts: dict[str, int]) -> str:
    """As in "3 mended, 1 lifted as wrong"."""
    return ", ".join(f"{counts[name]:,} {said}" for name, said in OUTCOMES.items() if counts[name])


def by_rule(blocks: list[Json]) -> list[Json]:
    """The rule with the most blocks that were not wrong comes first."""
    groups = _grouped(blocks, log.label_of).items()
    tallies = [_tally(own, label=label) | {"outcomes": by_outcome(own)} for label, own in groups]
    return sorted(tallies, key=lambda each: each["outcomes"][LIFTED] - each["count"])


def summarise(rows: list[Json], torn: int) -> Json:
    """`rows` are `with_outcomes`."""
    kinds = _grouped(rows, lambda row: str(row["kind"]))
    blocks = [row for row in rows if row["kind"] in log.BLOCK_KINDS]
    in_session = [row for row in blocks if text_at(row, "session_id")]
    sessions = _grouped(in_session, lambda row: text_at(row, "session_id"))
    repeats = _grouped(in_session, lambda row: (text_at(row, "session_id"), log.label_of(row)))
    days = _grouped(blocks, lambda row: dates.utc_stamp(row["moment"])[:10])
    return {
        "total_rows": len(rows),
        "total_blocked": len(blocks),
        "parse_defect_count": len(kinds.get("parse_defect", ())),
        "other_kinds": {
            kind: len(group)
            for kind, group in kinds.items()
            if kind not in (*log.BLOCK_KINDS, "parse_defect")
        },
        "by_kind": {kind: len(kinds.get(kind, ())) for kind in log.BLOCK_KINDS},
        "by_outcome": by_outcome(blocks),
        "by_label": sorted(by_rule(blocks), key=lambda each: -each["count"]),
        "by_day": {day: len(days[day]) for day in sorted(days)},
        "by_session": [_tally(group, session_id=session) for session, group in sessions.items()],
        "sessions_seen": len(sessions),
        "recent_by_kind": {
            kind: [_recent(row) for row in kinds.get(kind, [])[: -_RECENT - 1 : -1]]
            for kind in log.BLOCK_KINDS
        },
        "repeat_offenders": [
            _tally(group, session_id=session, label=label)
            for (session, label), group in repeats.items()
            if len(group) >= REPEATED_BLOCKS
        ],
        "false_positives": [
            _tally(group, label=label)
            for label, group in _grouped(kinds.get(log.DISPUTED, []), log.label_of).items()
        ],
        "bad_line_count": torn,
    }


def _grouped(rows: list[Json], key: Callable[[Json], Key]) -> dict[Key, list[Json]]:
    """Largest group first."""
    groups: dict[Key, list[Json]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))


def _tally(group: list[Json], **names: str) -> Json:
    return {**names, "count": len(group), "last_seen": group[-1]["timestamp"]}


def _recent(row: Json) -> Json:
    return {
        "timestamp": row["timestamp"],
        "kind": row["kind"],
        "rule": text_at(row, "rule"),
        "label": log.label_of(row),
        "reason": text_at(row, "reason", "excerpt"),
        "filename": text_at(row, "filename"),
        "excerpt": text_at(row, "excerpt"),
        "outcome": row["outcome"],
    }
