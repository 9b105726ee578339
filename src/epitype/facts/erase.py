"""Really erasing a fact: from the log, and from everything derived."""

from __future__ import annotations

import os
import time

from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, list_at
from epitype.facts import LOG_NAME, graph
from epitype.vault.vaults import Vault


def forget(vault: Vault, fact_id: str) -> None:
    """Only its id stays, so that what it superseded stays superseded and the id is not reused."""
    missing = EpitypeError(f"No fact has the id {fact_id}. Find it with `facts query`.")
    if not os.path.exists(graph.log_path(vault)):
        raise missing
    with vault.lock("facts"):
        lines = files.read_bytes(graph.log_path(vault)).removeprefix(b"\xef\xbb\xbf").splitlines()
        entries = [jsonio.load_object(line) for line in lines]
        facts = [fact for entry in entries for fact in list_at(entry, "facts") if "fact" in fact]
        erased = next((fact for fact in facts if fact["id"] == fact_id), None)
        if erased is None:
            raise missing
        others = {fact[end] for fact in facts if fact is not erased for end in ("source", "target")}
        orphans = {erased["source"], erased["target"]} - others
        text = jsonio.dumps(erased["fact"]).strip('"').encode()
        tombstone = {"id": fact_id, "supersedes": erased["supersedes"], "erased_at": time.time()}
        erased.clear()
        erased.update(tombstone)
        kept = [
            jsonio.dumps(_without(entry, orphans)).encode() if entry else line
            for line, entry in zip(lines, entries, strict=True)
            if entry or text not in line  # a torn line may hold the same words
        ]
        graph.discard(vault)
        vault.write(LOG_NAME, b"".join(line + b"\n" for line in kept))


def _without(entry: Json, nodes: set[str]) -> Json:
    """Entities that only the erased fact used go with it."""
    if "episode" in entry:
        entry["entities"] = [
            {"id": node["id"]} if node["id"] in nodes else node for node in entry["entities"]
        ]
        entry["resolved"] = [link for link in entry["resolved"] if link["id"] not in nodes]
    return entry
