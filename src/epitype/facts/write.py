"""Storing an episode: resolving its entities, then superseding what it replaces."""

from __future__ import annotations

import secrets
import time

from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.facts import clock_id, graph, names, pool_of
from epitype.facts.episode import Episode, Fact
from epitype.facts.graph import Graph
from epitype.vault.vaults import Scope

_NAMES_PER_KEY = 40
_MAX_CANDIDATES = 5
_MAX_RIVALS = 5
_ID_STEP = 100_000_000

Edge = tuple[str, str, str]  # source, relation, target


def write_episode(scope: Scope, agent: str, episode: Episode) -> Json:
    def store(current: Graph) -> Json:
        draft = _Draft(current, episode, pool_of(episode.scope, agent))
        if (
            draft.facts
            or draft.entities
            or any(link["how"] == "explicit" for link in draft.resolved)
        ):
            current.append(
                {
                    "episode": draft.new_id(),
                    "at": time.time(),
                    "scope": episode.scope,
                    "session_id": episode.session_id,
                    "agent": agent,
                    "project": scope.project.root,
                    "entities": draft.entities,
                    "resolved": draft.resolved,
                    "facts": draft.facts,
                }
            )
        return draft.reply()

    return graph.run(scope.governance, store, writes=True)


class _Draft:
    """The log entry for one call, and the reply. Building it changes nothing."""

    def __init__(self, current: Graph, episode: Episode, pool: str) -> None:
        self.graph = current
        self.episode = episode
        self.pool = pool
        self.entities: list[Json] = []
        self.resolved: list[Json] = []
        self.facts: list[Json] = []
        self.ambiguous: list[Json] = []
        self.superseded: list[Json] = []
        self.restated: list[str] = []
        self.held = 0
        # The random step keeps two machines apart even if their clocks and logs agree.
        floor = max(current.corpus.get_meta("last_id"), clock_id(time.time()))
        self._last_id = floor + secrets.randbelow(_ID_STEP)
        self._nodes: dict[str, str] = {}
        self._written: dict[Edge, Json] = {}
        self._retired: set[str] = set()
        for name in episode.entities:
            self._resolve(name)
        unclear = {entry["mention"] for entry in self.ambiguous}
        for fact in episode.facts:
            if unclear & {fact.source, fact.target}:
                self.held += 1
            else:
                self._add(fact)
        if not episode.facts:
            for name in episode.entities:
                if name not in unclear:
                    self._node(name)
        self.rivals = [rival for fact in self._written.values() for rival in self._rivals(fact)]

    def new_id(self) -> str:
        self._last_id += 1
        return str(self._last_id)

    def _resolve(self, mention: str) -> None:
        answer = self.episode.resolutions.get(mention)
        if answer and answer != "new":
            if not self.graph.rows(
                "SELECT 1 FROM nodes WHERE id = ? AND pool = ?", answer, self.pool
            ):
                raise EpitypeError(
                    f"entity_resolutions[{mention!r}].resolved_to: no node {answer} in this scope"
                )
            self._link(mention, answer, "explicit")
        elif exact := self.graph.node_named(self.pool, mention):
            self._link(mention, str(exact[0]), "alias" if exact[1] else "exact")
        elif not answer and (candidates := self._near(mention)):
            self.ambiguous.append({"mention": mention, "candidates": candidates})

    def _link(self, mention: str, node: str, how: str) -> None:
        self._nodes[mention] = node
        self.resolved.append({"mention": mention, "id": node, "how": how})

    def _near(self, mention: str) -> list[Json]:
        query = (
            "SELECT node, name FROM name_keys WHERE pool = ? AND key = ? ORDER BY node DESC LIMIT ?"
        )
        found = {
            row
            for key in names.keys(mention)
            for row in self.graph.rows(query, self.pool, key, _NAMES_PER_KEY)
        }
        scored = sorted((names.similarity(mention, name), node) for node, name in found)
        best = {node: score for score, node in scored if score >= names.NEAR}
        return [
            {
                "node_id": str(node),
                "name": self.graph.rows("SELECT name FROM nodes WHERE id = ?", node)[0][0],
                "similarity": best[node],
            }
            for node in sorted(best, key=lambda node: -best[node])[:_MAX_CANDIDATES]
        ]

    def _node(self, name: str) -> str:
        if name not in self._nodes:
            self._nodes[name] = self.new_id()
            self.entities.append(
                {"id": self._nodes[name], "name": name, "type": self.episode.entities[name]}
            )
        return self._nodes[name]

    def _add(self, fact: Fact) -> None:
        edge = self._node(fact.source), fact.relation, self._node(fact.target)
        stated: Json = {"fact": fact.text, "confidence": fact.confidence, "causal_hint": fact.hint}
        olds = [self._written[edge]] if edge in self._written else self._active_on(edge)
        replaces = {old["id"]: old["fact"] for old in olds}
        replaces.update(
            {each: self._active_text(each) for each in fact.supersedes if each not in self._retired}
        )
        if olds and len(replaces) == 1 and stated.items() <= olds[0].items():
            self.restated.append(olds[0]["id"])
            return
        entry = {
            "id": self.new_id(),
            "source": edge[0],
            "target": edge[2],
            "relation_type": edge[1],
        }
        self._written[edge] = {**entry, **stated, "supersedes": list(replaces)}
        self.facts.append(self._written[edge])
        self._retired.update(replaces)
        self.superseded += [
            {"fact_id": each, "replaced": text, "with": fact.text}
            for each, text in replaces.items()
        ]

    def _active_on(self, edge: Edge) -> list[Json]:
        """There is one at most, unless two machines each stated it."""
        query = (
            "SELECT id, text, confidence, hint FROM facts"
            " WHERE source = ? AND relation = ? AND target = ? AND ended IS NULL"
        )
        return [
            {"id": str(fact_id), "fact": text, "confidence": confidence, "causal_hint": hint}
            for fact_id, text, confidence, hint in self.graph.rows(query, *edge)
            if str(fact_id) not in self._retired
        ]

    def _active_text(self, fact_id: str) -> str:
        rows = self.graph.rows(
            "SELECT text FROM facts WHERE id = ? AND pool = ? AND ended IS NULL", fact_id, self.pool
        )
        if not rows:
            raise EpitypeError(f"supersedes: {fact_id} is no active fact in this scope")
        return str(rows[0][0])

    def _rivals(self, fact: Json) -> list[Json]:
        """Active facts with the same source and relation but another target."""
        query = (
            "SELECT id, text FROM facts WHERE source = ? AND relation = ? "
            "AND target != ? AND ended IS NULL LIMIT ?"
        )
        rows = self.graph.rows(
            query, fact["source"], fact["relation_type"], fact["target"], _MAX_RIVALS
        )
        return [
            {"fact_id": str(fact_id), "fact": text, "rival_of": fact["id"]}
            for fact_id, text in rows
            if str(fact_id) not in self._retired
        ]

    def reply(self) -> Json:
        reply: Json = {
            "edges_created": [fact["id"] for fact in self.facts],
            "ambiguous_entities": self.ambiguous,
            "superseded": self.superseded,
            "restated": self.restated,
            "stored": bool(self.facts),
        }
        resend = f"{self.held} not kept: resend with entity_resolutions for the ambiguous names"
        if self.facts and self.held:
            reply.update(partial=True, partial_detail=resend)
        elif self.held:
            reply.update(not_stored="deferred", not_stored_detail=resend)
        elif self.restated and not self.facts:
            reply.update(not_stored="unchanged", not_stored_detail="every fact was already stored")
        elif not self.facts:
            reply.update(not_stored="no_facts", not_stored_detail="the call held no facts")
        if self.rivals:
            hint = (
                "These are still active. If the new fact replaces one, "
                "resend it with supersedes: [fact_id]."
            )
            reply.update(rivals=self.rivals, rivals_detail=hint)
        return reply
