"""Tools for the fact graph. As in echo-memory, a refusal is an ordinary result with `error`."""

from __future__ import annotations

from collections.abc import Callable

from epitype.base.errors import EpitypeError
from epitype.base.files import LockBusy
from epitype.base.jsonio import Json
from epitype.facts import SCOPES, episode, graph, pending, pool_of, read, write
from epitype.mcp.tool import FLAG, NUMBER, TEXT, TEXTS, Caller, Tool, noted, object_of

_SCOPE = {
    "type": "string",
    "enum": list(SCOPES),
    "description": "shared: all agents. solo: only you.",
}
_WORDS = {**TEXT, "minLength": 1, "maxLength": episode.MAX_CHARS}
_IDS = {**TEXTS, "items": {**TEXT, "pattern": "^[0-9]{1,17}$"}}
_ENTITY = object_of({"name": _WORDS, "type": _WORDS}, {})
_FACT = object_of(
    {
        "source": TEXT,
        "target": TEXT,
        "relation_type": _WORDS,
        "fact": _WORDS,
        "confidence": {"type": "string", "enum": list(episode.CONFIDENCES)},
    },
    {
        "causal_hint": {"type": "string", "enum": list(episode.CAUSAL_HINTS)},
        "supersedes": noted(_IDS, "Ids of facts that this one replaces."),
    },
)
_INGEST = "Read each file, store its facts with write_episode, then call pending_ingest with done."
_LISTED_FILES = 10


def _write(caller: Caller, arguments: Json) -> Json:
    nothing: Json = {
        "edges_created": [],
        "superseded": [],
        "ambiguous_entities": [],
        "stored": False,
    }
    try:
        return write.write_episode(caller.scope, caller.host, episode.parse(arguments))
    except (LockBusy, OSError) as error:
        detail = f"memory database unavailable: {error}"
        return {
            "error": detail,
            **nothing,
            "not_stored": "unavailable",
            "not_stored_detail": detail,
            "retryable": True,
        }
    except EpitypeError as error:
        return {"error": str(error), **nothing, "not_stored": "refused", "retryable": False}


def _answering(ask: Callable[[Caller, str, Json], Json]) -> Callable[[Caller, Json], Json]:
    def answer(caller: Caller, arguments: Json) -> Json:
        try:
            return ask(caller, pool_of(episode.scope_of(arguments), caller.host), arguments)
        except EpitypeError as error:
            return {"error": str(error)}

    return answer


@_answering
def _query(caller: Caller, pool: str, arguments: Json) -> Json:
    asked = read.Query.parse(arguments)
    reply = graph.run(caller.scope.governance, lambda current: read.query(current, pool, asked))
    waiting = _pending(caller, {})
    return {**reply, "pending_ingest": waiting} if waiting["count"] else reply


@_answering
def _audit(caller: Caller, pool: str, arguments: Json) -> Json:
    since = arguments.get("since")
    return graph.run(caller.scope.governance, lambda current: read.audit_log(current, pool, since))


def _pending(caller: Caller, arguments: Json) -> Json:
    if arguments.get("done"):
        pending.mark_done(caller.scope, arguments["done"])
    paths = pending.unheard(caller.scope)
    files = [{"path": path, "project": caller.scope.project.root} for path in paths[:_LISTED_FILES]]
    return {"count": len(paths), "files": files, "instruction": _INGEST}


TOOLS = [
    Tool(
        "write_episode",
        "Store facts as edges between named entities. source and target must be names in entities.",
        _write,
        required={
            "scope": _SCOPE,
            "entities": {"type": "array", "items": _ENTITY, "maxItems": episode.MAX_ENTITIES},
            "facts": {"type": "array", "items": _FACT, "maxItems": episode.MAX_FACTS},
        },
        optional={
            "session_id": TEXT,
            "entity_resolutions": {
                "type": "object",
                "description": '{name: {"resolved_to": node_id or "new"}}',
                "additionalProperties": object_of({"resolved_to": TEXT}, {}),
            },
            "assume_new": FLAG,
            "supersedes": noted(_IDS, "Ids of facts that the first fact replaces."),
        },
        checks_itself=True,
    ),
    Tool(
        "query_memory",
        "Find facts, and those one hop away. With digest, the newest.",
        _query,
        required={"scope": _SCOPE},
        optional={
            "query": noted(TEXT, "Required, unless digest is true."),
            "top_k": {**NUMBER, "minimum": 1, "maximum": read.MAX_TOP_K},
            "digest": FLAG,
            "as_of": noted({**NUMBER, "minimum": 0}, "Unix seconds."),
            "about": noted(
                {**TEXTS, "minItems": 1, "maxItems": 2}, "Entity names; not with digest."
            ),
        },
        read_only=True,
        checks_itself=True,
    ),
    Tool(
        "get_audit_log",
        "List changes to facts, oldest first.",
        _audit,
        required={"scope": _SCOPE},
        optional={"since": noted(TEXT, "ISO 8601.")},
        read_only=True,
        checks_itself=True,
    ),
    Tool(
        "pending_ingest",
        "List native memory files that the fact graph has not heard of; mark some as done.",
        _pending,
        required={},
        optional={"done": TEXTS},
    ),
]
