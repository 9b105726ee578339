"""`_GATE_LOG.jsonl`: what the gates did, kept in the deciding card's vault."""

from __future__ import annotations

import os

from epitype.base import dates, files, jsonio, outages, secret_scan
from epitype.base.jsonio import Json
from epitype.base.text import clip
from epitype.hosts.base import Event
from epitype.rules.checks.check import BLOCK, Judgement
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Vault

FILE_NAME = "_GATE_LOG.jsonl"
BLOCK_KINDS = ("deny", "stop_block", "write_block")

DISPUTED = "false_positive"  # the owner called a block wrong
_ROTATE_BYTES = 2 * 1024 * 1024
_EXCERPT_CHARS = 160


def judged(book: Rulebook, event: Event, gate: str, found: Judgement) -> None:
    """`gate` is `write`, `shell` or `stop`."""
    kind = f"{gate}_block" if found.outcome == BLOCK and gate != "shell" else f"{gate}_note"
    record(
        book.vault_of(found.rule),
        event,
        "waiver_use" if found.waiver else kind,
        found.check.name_in_log,
        found.excerpt or found.option,
        decision=found.rule.key,
        filename=found.rel.rpartition("/")[2],
        waiver=found.waiver.rel if found.waiver else "",
    )


def record(vault: Vault, event: Event, kind: str, rule: str, text: str, **subject: str) -> None:
    """`subject` is `decision` or `card_path`, and `filename` for a write."""
    row = {
        "timestamp": dates.utc_stamp(zone="+00:00"),
        "kind": kind,
        "rule": rule,
        **subject,
        "session_id": event.session_id,
        "host": event.host.name,
        "excerpt": clip(secret_scan.redact(text[:4000]), _EXCERPT_CHARS),
        "version": 1,
    }
    line = jsonio.dumps({name: value for name, value in row.items() if value})
    with outages.tolerated(vault.home, f"logging to {vault.path}"):
        if not vault.exists:
            vault.create()
        folder = vault.path if vault.is_writable else vault.state_path()
        with vault.lock("log", wait=3.0):
            files.append_line(os.path.join(folder, FILE_NAME), line, rotate_at=_ROTATE_BYTES)


def paths_of(vault: Vault) -> list[str]:
    """The log files that exist for a vault, oldest first."""
    folders = (vault.path, vault.spare_state_dir)
    paths = [
        os.path.join(folder, FILE_NAME + suffix) for folder in folders for suffix in (".1", "")
    ]
    return [path for path in paths if os.path.isfile(path)]


def read(paths: list[str]) -> tuple[list[Json], int]:
    """The rows in time order, each with its `moment`, and the number of torn lines."""
    rows, torn = [], 0
    for path in paths:
        for line in filter(str.strip, files.read_text(path).split("\n")):
            row = jsonio.load_object(line)
            moment = dates.parse_or_none(jsonio.text_at(row, "timestamp"))
            if row and moment is not None and jsonio.text_at(row, "kind"):
                rows.append({**row, "moment": moment})
            else:
                torn += 1
    return sorted(rows, key=lambda row: row["moment"]), torn


def label_of(row: Json) -> str:
    return jsonio.text_at(row, "decision", "card_path", "card", "rule") or "(unknown)"
