"""Really erasing a fact: from the log, and from everything derived."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator

from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, list_at
from epitype.facts import LOG_NAME, graph, names, pool_of
from epitype.facts.graph import Graph
from epitype.vault.vaults import Vault


def forget(vault: Vault, fact_id: str) -> None:
    """Only its id stays, so that what it superseded stays superseded and the id is not reused."""

    def erase(current: Graph) -> bool:
        kept = _log_without(current, fact_id)
        if kept is not None:
            current.connection.close()
            with vault.lock():
                vault.purge(graph.FILE_NAME)
                vault.write(LOG_NAME, b"".join(line + b"\n" for line in kept))
        return kept is not None

    if not (os.path.exists(graph.log_path(vault)) and graph.run(vault, erase, writes=True)):
        raise EpitypeError(f"No fact has the id {fact_id}. Find it with `facts query`.")


def _log_without(current: Graph, fact_id: str) -> list[bytes] | None:
    """The log's lines with the fact erased; None if they do not hold it."""
    lookup = "SELECT written, at, pool FROM ids WHERE kind = 'fact' AND id = ?"
    found = current.rows(lookup, fact_id)
    if not found:
        return None
    written, at, pool = found[0]
    data = files.read_bytes(graph.log_path(current.vault))
    lines = data.removeprefix(b"\xef\xbb\xbf").splitlines()
    entries = [jsonio.load_object(line) for line in lines]
    copies = [
        (entry, fact)
        for entry in entries
        if entry and entry.get("at") == at
        for fact in list_at(entry, "facts")
        if fact["id"] == str(written) and "fact" in fact
    ]
    if not copies:
        return None
    text = jsonio.dumps(copies[0][1]["fact"]).strip('"').encode()
    orphans = set(_names_only_in(current, fact_id, pool, _ends_of(*copies[0])))
    for _, fact in copies:
        tombstone = {"id": fact["id"], "supersedes": fact["supersedes"], "erased_at": time.time()}
        fact.clear()
        fact.update(tombstone)
    return [
        jsonio.dumps(_without(entry, pool, orphans)).encode() if entry else line
        for line, entry in zip(lines, entries, strict=True)
        if entry or text not in line  # a torn line may hold the same words
    ]


def _ends_of(entry: Json, fact: Json) -> list[str]:
    """What an episode calls the source and target of one of its facts."""
    return [
        item.get("name") or item.get("mention", "")
        for item in entry["entities"] + entry["resolved"]
        if item["id"] in (fact["source"], fact["target"])
    ]


def _names_only_in(current: Graph, fact_id: str, pool: str, ends: list[str]) -> Iterator[str]:
    """The names and aliases of those of `ends` that no other fact uses."""
    in_use = "SELECT 1 FROM facts WHERE id != ? AND (source = ? OR target = ?) LIMIT 1"
    for end in ends:
        node, _ = current.node_named(pool, end) or (-1, False)
        if not current.rows(in_use, fact_id, node, node):
            yield names.fold(end)
            for name, is_alias in current.rows(
                "SELECT name, is_alias FROM names WHERE pool = ? AND node = ?", pool, node
            ):
                if current.node_named(pool, name) == (node, is_alias):
                    yield name


def _without(entry: Json, pool: str, orphans: set[str]) -> Json:
    if "episode" in entry and pool_of(entry["scope"], entry["agent"]) == pool:
        entry["entities"] = [
            {"id": node["id"]} if names.fold(node.get("name", "")) in orphans else node
            for node in entry["entities"]
        ]
        entry["resolved"] = [
            link for link in entry["resolved"] if names.fold(link["mention"]) not in orphans
        ]
    return entry
