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

_RECENT = 10
Key = TypeVar("Key", bound=Hashable)


def blocks_in(vaults: list[Vault]) -> list[Json]:
    """Each block row, with the `vault` that logged it and the `label` of its rule."""
    rows = [
        {**row, "vault": vault.path, "label": log.label_of(row)}
        for vault in vaults
        for row in log.read(log.paths_of(vault))[0]
        if row["kind"] in log.BLOCK_KINDS
    ]
    return sorted(rows, key=lambda row: row["moment"])


def summarise(rows: list[Json], torn: int) -> Json:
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
        "by_label": [
            _tally(group, label=label) for label, group in _grouped(blocks, log.label_of).items()
        ],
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
    }
