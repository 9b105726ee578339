"""Asking the graph: queries, digests, the audit log and one fact's history."""

from __future__ import annotations

from dataclasses import dataclass

from epitype.base import dates
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.facts.graph import Graph
from epitype.search.corpus import Corpus
from epitype.search.query import bounded
from epitype.search.rank import Ranking

MAX_TOP_K = 100
MAX_AUDIT_ENTRIES = 500

_BEST_HITS = 3
_AUDIT = """
SELECT audit.at, audit.type, audit.old, audit.new, audit.node, audit.session, audit.detail,
       earlier.text, later.text
FROM audit
LEFT JOIN facts earlier ON earlier.id = audit.old
LEFT JOIN facts later ON later.id = audit.new
"""


@dataclass(frozen=True)
class Query:
    text: str = ""
    top_k: int = 10
    digest: bool = False
    as_of: int | None = None
    about: list[str] | None = None

    @classmethod
    def parse(cls, arguments: Json) -> Query:
        text, top_k = arguments.get("query"), arguments.get("top_k")
        top_k = 10 if top_k is None else top_k
        as_of, about, digest = (
            arguments.get("as_of"),
            arguments.get("about"),
            arguments.get("digest") is True,
        )
        if type(top_k) is not int or top_k < 1:
            raise EpitypeError(f"top_k must be a positive integer, got {top_k!r:.40}")
        if top_k > MAX_TOP_K:
            raise EpitypeError(f"top_k must be at most {MAX_TOP_K}, got {top_k}")
        if as_of is not None and (type(as_of) is not int or not 0 <= as_of < 2**62):
            raise EpitypeError(
                f"as_of must be a non-negative integer of Unix seconds, got {as_of!r:.40}"
            )
        if about is not None:
            is_list = isinstance(about, list) and 1 <= len(about) <= 2
            if not is_list or not all(isinstance(name, str) and name.strip() for name in about):
                raise EpitypeError("about must be a list of one or two entity names")
            if digest:
                raise EpitypeError("about and digest cannot be combined")
        if not digest and not (isinstance(text, str) and text.strip()):
            raise EpitypeError("query must not be empty")
        return cls("" if digest else str(text), top_k, digest, as_of, about)


def query(graph: Graph, pool: str, asked: Query) -> Json:
    view = _View(graph, pool, asked)
    if asked.digest:
        reply: Json = {
            "facts": [view.describe(fact_id) for fact_id in view.newest("1", (), asked.top_k)]
        }
    else:
        reply = {"facts": view.search()}
    if asked.about:
        reply.update(about=asked.about, scoped=True)
    if asked.as_of is not None:
        erased = graph.rows(
            "SELECT erased FROM erasures WHERE pool = ? AND began < ?", pool, asked.as_of + 1
        )
        if erased:
            note = "Facts that were stored by then have since been erased."
            reply["excluded_by_erasure"] = {
                "n_facts": len(erased),
                "erasures": len(set(erased)),
                "note": note,
            }
    return reply


class _View:
    """The facts of one pool that hold at one time."""

    def __init__(self, graph: Graph, pool: str, asked: Query) -> None:
        self.graph = graph
        self.asked = asked
        # The unary plus keeps SQLite from walking the whole pool when an edge index would do.
        self.where = f"{'' if asked.digest else '+'}pool = ? AND "
        self.parameters: tuple[object, ...] = (pool,)
        if asked.as_of is None:
            self.where += "ended IS NULL"
        else:  # the whole of that second counts
            self.where += "began < ? AND (ended IS NULL OR ended >= ?)"
            self.parameters += (asked.as_of + 1, asked.as_of + 1)
        self.nodes = [(graph.node_named(pool, name) or (-1,))[0] for name in asked.about or ()]
        for node in self.nodes:
            self.where += " AND ? IN (source, target)"
            self.parameters += (node,)

    def newest(self, condition: str, parameters: tuple[object, ...], limit: int) -> list[int]:
        lookup = f"SELECT id FROM facts WHERE {condition} AND {self.where} ORDER BY id DESC LIMIT ?"
        return [row[0] for row in self.graph.rows(lookup, *parameters, *self.parameters, limit)]

    def search(self) -> list[Json]:
        limit = self.asked.top_k
        only = f"EXISTS (SELECT 1 FROM facts WHERE id = postings.rowid AND {self.where})"
        corpus = Corpus(self.graph.connection, (only, self.parameters), breadth=max(limit, 50))
        hits = Ranking([corpus], bounded(self.asked.text)).hits
        scores = {hit.document: hit.score / hits[0].score for hit in hits[:limit]}
        nodes = self.nodes[:1] or [
            node
            for hit in hits[:_BEST_HITS]
            for node in self.graph.rows(
                "SELECT source, target FROM facts WHERE id = ?", hit.document
            )[0]
        ]
        near = [fact_id for fact_id in self._touching(nodes, limit) if fact_id not in scores]
        direct = list(scores)[: limit - min(len(near), limit // 3)]
        return [
            {
                **self.describe(fact_id),
                "rank": rank,
                "score": round(scores.get(fact_id, 0.0), 3),
                "matched": ["lexical" if fact_id in scores else "graph"],
            }
            for rank, fact_id in enumerate((direct + near)[:limit], 1)
        ]

    def _touching(self, nodes: list[int], limit: int) -> list[int]:
        found = (
            fact_id
            for node in dict.fromkeys(nodes)
            for end in ("source", "target")
            for fact_id in self.newest(f"{end} = ?", (node,), 2 * limit)
        )
        return list(dict.fromkeys(found))

    def describe(self, fact_id: int) -> Json:
        lookup = (
            "SELECT text, confidence, hint, session, episode, "
            "agent, project FROM facts WHERE id = ?"
        )
        text, confidence, hint, *provenance = self.graph.rows(lookup, fact_id)[0]
        fields = ("session_id", "source_episode_id", "agent_id", "project")
        return {
            "fact_id": str(fact_id),
            "fact": text,
            "confidence": confidence,
            "causal_hint": hint,
            "provenance": dict(zip(fields, provenance, strict=True)),
        }


def audit_log(graph: Graph, pool: str, since: object) -> Json:
    lookup = (
        f"{_AUDIT} WHERE audit.pool = ? AND audit.at >= ? ORDER BY audit.at, audit.rowid LIMIT ?"
    )
    rows = graph.rows(lookup, pool, _moment(since), MAX_AUDIT_ENTRIES + 1)
    reply: Json = {"entries": [_audit_entry(*row) for row in rows[:MAX_AUDIT_ENTRIES]]}
    return {**reply, "truncated": True} if len(rows) > MAX_AUDIT_ENTRIES else reply


def history(graph: Graph, fact_id: str) -> list[Json]:
    """The audit entries of a fact and of every version before and after it."""
    links = graph.rows("SELECT old, new FROM audit WHERE type = 'fact_superseded'")
    chain, size = {int(fact_id)}, 0
    while len(chain) > size:
        size = len(chain)
        chain.update(end for link in links if not chain.isdisjoint(link) for end in link)
    lookup = f"{_AUDIT} WHERE audit.new IN ({','.join(map(str, chain))}) ORDER BY audit.rowid"
    return [_audit_entry(*row) for row in graph.rows(lookup)]


def _moment(since: object) -> float:
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat("1970-01-01" if since is None else str(since))
    except ValueError:
        raise EpitypeError(f"invalid since timestamp: {since!r:.60}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _audit_entry(
    at: float,
    kind: str,
    old: int | None,
    new: int | None,
    node: int | None,
    session: str | None,
    detail: str | None,
    before: str | None,
    after: str | None,
) -> Json:
    summaries = {
        "created": f"created: {after}",
        "fact_superseded": f"superseded: {before or '(erased)'} -> {after or '(erased)'}",
        "entity_resolved": f"resolved to node {node} ({detail})",
        "erased": f"fact {new} was stored here and later erased",
    }
    return {
        "timestamp": dates.utc_stamp(at, f".{int(at % 1 * 1e6):06d}+00:00"),
        "mutation_type": kind,
        "affected_edge_ids": [str(fact_id) for fact_id in (old, new) if fact_id],
        "affected_node_id": str(node) if node else None,
        "before_fact": before,
        "after_fact": after,
        "session_id": session,
        "summary": summaries[kind],
        "resolution_detail": detail,
    }
