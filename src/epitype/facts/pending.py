"""The project's native memory files that the graph has not heard of."""

from __future__ import annotations

import hashlib
import os
import time

from epitype.base.errors import EpitypeError
from epitype.base.text import storable
from epitype.facts import graph
from epitype.rules import cache
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

_digests: dict[tuple[str, int], tuple[str, str] | None] = {}  # a running server reads each once


def _native_files(scope: Scope) -> dict[str, str]:
    """Path and content digest of each."""
    vault, found = scope.project_vault, {}
    for rel, stamp in sorted(cache.load(vault, thorough=False).stamps.items()):
        if (rel, stamp) not in _digests:
            _digests[rel, stamp] = _describe(scope, Card.read_if_any(vault.path, rel))
        if described := _digests[rel, stamp]:
            found[described[0]] = described[1]
    return found


def _describe(scope: Scope, card: Card | None) -> tuple[str, str] | None:
    if card is None or card.is_binary or not scope.admits(scope.project_vault, card.get("project")):
        return None
    if card.kind in ("decision", "scar") or card.has("captured_at") or not card.is_verified:
        return None
    return card.path, hashlib.sha256(storable(card.text).encode()).hexdigest()[:16]


def unheard(scope: Scope) -> list[str]:
    files = _native_files(scope)
    if not files:
        return []
    heard = dict(
        graph.run(scope.governance, lambda current: current.rows("SELECT * FROM ingested"))
    )
    return [path for path, digest in files.items() if heard.get(path) != digest]


def mark_done(scope: Scope, paths: list[str]) -> int:
    """A file that changes afterwards is pending again."""
    files = _native_files(scope)
    by_real_path = {os.path.realpath(path): path for path in files}
    done = {}
    for given in paths:
        places = (given, os.path.join(scope.project_vault.path, given))
        known = next(
            filter(None, (by_real_path.get(os.path.realpath(place)) for place in places)), None
        )
        if known is None:
            raise EpitypeError(
                f"{given} is not a native memory file of this project. Use a listed path."
            )
        done[known] = files[known]
    entry = {"at": time.time(), "ingested": done}
    graph.run(scope.governance, lambda current: current.append(entry), writes=True)
    return len(done)
