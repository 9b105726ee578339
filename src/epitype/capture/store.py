"""Saving a capture: verbatim, once, unverified, and with its origin."""

from __future__ import annotations

import os

from epitype.base import dates
from epitype.base.text import storable
from epitype.capture.classify import Capture
from epitype.vault import drafts, edit
from epitype.vault.card import CAPTURE_FOLDERS, UNVERIFIED_DESCRIPTION
from epitype.vault.vaults import Scope, Vault


class Origin:
    """`place` is `L<line>` or `B<byte offset>` in the session's transcript."""

    def __init__(
        self, host: str, session_id: str, place: str, cwd: str, moment: float | None = None
    ) -> None:
        self.session_id = session_id or "unknown"
        self.text = f"{host}/{self.session_id}/{place}"
        self.cwd = cwd
        self.stamp = dates.utc_stamp(moment)


def known_digests(vault: Vault) -> set[str]:
    """Of all that was ever captured here: waiting, promoted, dropped or moved by hand."""
    if not vault.exists:
        return set()
    names = [
        *os.listdir(vault.path),
        *drafts.paths_under(vault, "_drafts", *CAPTURE_FOLDERS.values()),
    ]
    return {part for name in names for part in name.split("-") if len(part) == 12}


def path_for(capture: Capture, day: str, event_id: str) -> str:
    filed = capture.kind in CAPTURE_FOLDERS
    folder = CAPTURE_FOLDERS[capture.kind] if filed else f"{drafts.PENDING}/{day}"
    kind = capture.kind if filed else "ruling"
    return f"{folder}/{kind}-{day}-{drafts.digest(capture.text)}-{event_id}.md"


def save(
    scope: Scope, capture: Capture, origin: Origin, wait: float = 20.0, **extra: str
) -> str | None:
    """Write the capture to the project's vault. Returns its path, or None if it is known."""
    vault = scope.project_vault
    vault.create()
    with vault.lock(wait=wait):
        if drafts.digest(capture.text) in known_digests(vault):
            return None
        event_id = drafts.digest(origin.text + capture.text)
        rel = path_for(capture, origin.stamp[:10].replace("-", ""), event_id)
        values: edit.Values = {
            "name": rel.rpartition("/")[2].removesuffix(f"-{event_id}.md"),
            "description": UNVERIFIED_DESCRIPTION,
            "scope": "governance-core",
            "captured_at": origin.stamp,
            "cwd": origin.cwd,
            "session_id": origin.session_id,
            "event_id": event_id,
            "origin": origin.text,
            "provenance": "auto-captured",
            "verified": False,
            "project": scope.project.root,
            **extra,
        }
        return vault.write(rel, edit.render(values, storable(capture.text)).encode())
