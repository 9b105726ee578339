"""Applying one episode of the log to the graph.

The log may be two machines' copies, merged. It can then hold an episode twice, one name under
two ids and, from the time when ids counted up from 1, one id for two things. So the `ids` table
keeps each id as it was written, beside the id that it has in the graph.
"""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.facts import clock_id, names, pool_of
from epitype.facts.tables import Tables

_COUNTED_BELOW = 10**12  # the ids that counted up; those from a clock are far higher


class Replay:
    def __init__(self, graph: Tables, episode: Json) -> None:
        self.graph = graph
        self.episode = episode
        self.at = episode["at"]
        self.pool = pool_of(episode["scope"], episode["agent"])
        self._nodes: dict[str, int] = {}

    def run(self) -> int:
        """Returns the highest id in the episode."""
        episode = self.episode
        if self._replayed_as("episode", episode["episode"]):
            for fact in episode["facts"]:
                if "erased_at" in fact:
                    self._erase_copy(fact)
            return 0
        self._claim("episode", episode["episode"])
        for node in episode["entities"]:
            self._add_node(node)
        for link in episode["resolved"]:
            self._link(link)
        for fact in episode["facts"]:
            self._add_fact(fact)
        ids = [episode["episode"], *(item["id"] for item in episode["entities"] + episode["facts"])]
        return max(map(int, ids))

    def _replayed_as(self, kind: str, written: str) -> int | None:
        query = "SELECT id FROM ids WHERE kind = ? AND written = ? AND at = ?"
        return next((row[0] for row in self.graph.rows(query, kind, written, self.at)), None)

    def _claim(self, kind: str, written: str, known: int | None = None) -> int:
        """The first to use an id keeps it. A later one gets the same other id at each replay."""
        taken = self.graph.rows("SELECT 1 FROM ids WHERE kind = ? AND written = ?", kind, written)
        own = known or int(written) + (clock_id(self.at) if taken else 0)
        row = kind, written, self.at, self.pool, own
        self.graph.rows("INSERT INTO ids VALUES (?, ?, ?, ?, ?)", *row)
        return own

    def _meant(self, kind: str, written: str, edge: tuple[int, str] = (0, "")) -> int:
        """Of those that share an id, a counting writer meant the one on its edge, or the last."""
        query = (
            "SELECT ids.id, source, relation FROM ids LEFT JOIN facts USING (id)"
            " WHERE kind = ? AND written = ? AND ids.pool = ? ORDER BY ids.rowid"
        )
        rows = self.graph.rows(query, kind, written, self.pool)
        if int(self.episode["episode"]) < _COUNTED_BELOW:
            rows = ([row for row in rows if row[1:] == edge] or rows)[-1:]
        return int(rows[0][0] if rows else written)

    def _add_node(self, node: Json) -> None:
        name = node.get("name")  # an erased one has none
        known = self.graph.node_named(self.pool, name) if name else None
        own = self._nodes[node["id"]] = self._claim("node", node["id"], known[0] if known else None)
        if name and not known:
            self.graph.rows("INSERT INTO nodes VALUES (?, ?, ?)", own, self.pool, name)
            self._add_name(name, own, is_alias=False)

    def _link(self, link: Json) -> None:
        is_new_alias = link["how"] == "explicit"
        known = None if is_new_alias else self.graph.node_named(self.pool, link["mention"])
        node = self._nodes[link["id"]] = known[0] if known else self._meant("node", link["id"])
        if is_new_alias:
            self._add_name(link["mention"], node, is_alias=True)
        self._audit("entity_resolved", node=node, detail=f"{link['how']}: {link['mention']}")

    def _add_name(self, name: str, node: int, is_alias: bool) -> None:
        row = self.pool, names.fold(name), is_alias, node
        self.graph.rows("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", *row)
        self.graph.connection.executemany(
            "INSERT OR IGNORE INTO name_keys VALUES (?, ?, ?, ?)",
            [(self.pool, key, node, name) for key in names.keys(name)],
        )

    def _add_fact(self, fact: Json) -> None:
        source, target = (
            self._nodes.get(fact.get(end, "")) or int(fact.get(end, 0))
            for end in ("source", "target")
        )
        relation = fact.get("relation_type", "")
        replaced = [self._meant("fact", old, (source, relation)) for old in fact["supersedes"]]
        own = self._claim("fact", fact["id"])
        for old in replaced:
            update = "UPDATE facts SET ended = ?, successor = ? WHERE id = ?"
            self.graph.rows(update, self.at, own, old)
            self._audit("fact_superseded", old, own)
        if "erased_at" in fact:
            self._note_erasure(own, fact)
            return
        self.graph.rows(
            "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            *(own, self.pool, source, target, relation),
            *(fact["fact"], fact["confidence"], fact.get("causal_hint")),
            *(self.episode[key] for key in ("episode", "session_id", "agent", "project", "at")),
        )
        ends = self.graph.rows("SELECT name FROM nodes WHERE id IN (?, ?)", source, target)
        self.graph.corpus.add(own, fact["fact"], " ".join([*(name for (name,) in ends), relation]))
        if not replaced:
            self._audit("created", new=own)

    def _erase_copy(self, fact: Json) -> None:
        """What one machine erased does not come back with the other's copy."""
        own = self._replayed_as("fact", fact["id"])
        if own and self.graph.rows("SELECT 1 FROM facts WHERE id = ?", own):
            self.graph.rows("DELETE FROM facts WHERE id = ?", own)
            self.graph.rows("DELETE FROM audit WHERE type = 'created' AND new = ?", own)
            self.graph.corpus.remove(own)
            self._note_erasure(own, fact)

    def _note_erasure(self, own: int, fact: Json) -> None:
        row = own, self.pool, self.at, fact["erased_at"]
        self.graph.rows("INSERT INTO erasures VALUES (?, ?, ?, ?)", *row)
        self._audit("erased", new=own)

    def _audit(
        self,
        kind: str,
        old: int | None = None,
        new: int | None = None,
        node: int | None = None,
        detail: str | None = None,
    ) -> None:
        row = self.pool, self.at, kind, old, new, node, self.episode["session_id"], detail
        self.graph.rows("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
