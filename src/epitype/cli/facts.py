"""`facts`: query, explain or erase facts."""

from __future__ import annotations

from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.cli.call import Call, Parser, add_flag, add_json, count, moment, print_json, say
from epitype.facts import SCOPES, episode, erase, graph, pending, read
from epitype.facts.graph import Graph


def configure(parser: Parser) -> None:
    parser.add_argument(
        "action", choices=("query", "why", "forget", "pending"), help="forget really erases"
    )
    parser.add_argument("text", nargs="*", metavar="TEXT", help="what to look for, or a fact's id")
    parser.add_argument("--scope", choices=SCOPES, help="query: default both, for every agent")
    parser.add_argument("--top-k", type=count, metavar="N", help="query: how many; default 10")
    parser.add_argument(
        "--as-of", type=_unix_time, metavar="WHEN", help="query: Unix seconds, Nd or a date"
    )
    parser.add_argument(
        "--about", action="append", metavar="NAME", help="query: only facts about this entity"
    )
    add_flag(parser, "--digest", "query: the newest facts")
    parser.add_argument(
        "--done", nargs="+", metavar="PATH", help="pending: mark these files as ingested"
    )
    add_json(parser)


def _unix_time(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) > 8 else int(moment(text))


def run(call: Call) -> int:
    reply, lines = {"query": _query, "why": _why, "forget": _forget, "pending": _pending}[
        call.args.action
    ](call)
    if call.args.json:
        print_json(reply)
    else:
        say(*lines)
    return 0


def _query(call: Call) -> tuple[Json, list[str]]:
    args = call.args
    digest = args.digest or not (args.text or args.about)
    given = {
        "query": " ".join(args.text or args.about or ()),
        "top_k": args.top_k,
        "digest": digest,
        "as_of": args.as_of,
        "about": args.about,
    }
    asked = read.Query.parse(given)

    def in_every_pool(current: Graph) -> list[Json]:
        pools = [pool for (pool,) in current.rows("SELECT DISTINCT pool FROM facts")]
        return [
            {**fact, "scope": pool.partition("/")[0]}
            for pool in pools
            if pool.startswith(args.scope or "")
            for fact in read.query(current, pool, asked)["facts"]
        ]

    facts = graph.run(call.scope.governance, in_every_pool)
    facts = sorted(facts, key=lambda fact: fact.get("rank", -int(fact["fact_id"])))[: asked.top_k]
    lines = [
        (
            f"{f['fact_id']:>16}  {f['fact']} ({f['confidence']}, "
            f"{f['scope']}, {f['provenance']['agent_id']})"
        )
        for f in facts
    ]
    return {"facts": facts}, lines or ["No fact matches."]


def _fact_id(call: Call) -> str:
    if len(call.args.text) != 1 or not episode.is_id(call.args.text[0]):
        raise EpitypeError(
            f"Give one fact id. Find it with: {call.command('facts', 'query', 'TEXT')}"
        )
    return str(int(call.args.text[0]))


def _why(call: Call) -> tuple[Json, list[str]]:
    fact_id = _fact_id(call)
    entries = graph.run(call.scope.governance, lambda current: read.history(current, fact_id))
    lines = [
        f"History for fact {fact_id}:",
        *(f"  {entry['timestamp']}: {entry['summary']}" for entry in entries),
    ]
    return {"entries": entries}, lines if entries else [
        f"No audit history found for fact '{fact_id}'."
    ]


def _forget(call: Call) -> tuple[Json, list[str]]:
    fact_id = _fact_id(call)
    vault = call.scope.governance
    erase.forget(vault, fact_id)
    entries = graph.run(vault, lambda current: read.history(current, fact_id))
    left = sorted(
        {entry["affected_edge_ids"][-1] for entry in entries if entry["after_fact"]}, key=int
    )
    lines = [f"Erased fact {fact_id} from the log and from everything derived."]
    lines += [f"Its other versions remain and may say the same: {', '.join(left)}"] if left else []
    return {"erased": fact_id, "other_versions": left}, lines


def _pending(call: Call) -> tuple[Json, list[str]]:
    if call.args.done:
        marked = pending.mark_done(call.scope, call.args.done)
        return {"marked": marked}, [f"Marked {marked} file(s) as ingested."]
    paths = pending.unheard(call.scope)
    lines = [
        f"{len(paths)} document(s) noticed but not yet in the graph:",
        *(f"  {path}" for path in paths),
    ]
    return {"count": len(paths), "files": paths}, lines if paths else [
        "Nothing pending: every noticed memory file is in the graph."
    ]
