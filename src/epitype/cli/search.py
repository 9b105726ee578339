"""`search`: search the cards, or build their index."""

from __future__ import annotations

import gc
import os
import sys

from epitype.base.errors import EpitypeError
from epitype.base.files import LockBusy
from epitype.base.jsonio import Json
from epitype.base.progress import Progress
from epitype.base.text import clip, plural
from epitype.cli.call import Call, Parser, add_flag, add_json, print_json, say
from epitype.events import recall
from epitype.facts import graph
from epitype.rules import cache, lookup
from epitype.rules.rulebook import Rulebook
from epitype.search import index
from epitype.search.index import IndexFault
from epitype.search.query import Search
from epitype.vault import catalog, vaults
from epitype.vault.vaults import Vault

_LOCK_BUSY = 3


def configure(parser: Parser) -> None:
    parser.add_argument(
        "action",
        choices=("build", "query", "recall"),
        help="recall applies the prompt hook's silence rule",
    )
    parser.add_argument(
        "text", nargs="*", metavar="TEXT", help="what to look for; for build, the vault"
    )
    parser.add_argument("--vault", metavar="PATH", help="default: the vaults that apply here")
    add_flag(parser, "--include-superseded", "also show superseded and retired cards")
    add_flag(
        parser,
        "--include-noncard",
        "accepted for compatibility: notes without frontmatter always count",
    )
    add_flag(parser, "--quick", "build without checking the whole index for damage")
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    if args.action != "build" and not args.text:
        print(f"epitype search {args.action}: say what to look for.", file=sys.stderr)
        return 2
    as_json = args.json or not sys.stdout.isatty()
    try:
        reply, lines, code = _build(call) if args.action == "build" else _query(call)
    except IndexFault as fault:
        build = call.command("search", "build", fault.vault.path)
        guidance = "Try again shortly." if fault.code == index.LOCKED else f"Run: {build}"
        reply = {
            "error": fault.code,
            "message": str(fault),
            "vault": fault.vault.path,
            "guidance": guidance,
        }
        lines, code = [f"{fault} {guidance}"], 1
    except (EpitypeError, OSError) as error:
        if not as_json:
            raise
        reply, lines, code = {"error": type(error).__name__, "message": str(error)}, [], 1
    if as_json:
        print_json(reply)
    else:
        say(*lines)
    return code


def _chosen(call: Call, named: list[str] | str | None) -> list[Vault]:
    if named:
        return call.vaults(named)
    # Inside a vault that is nobody's project, the current directory is what is meant.
    if os.path.isfile(os.path.join(vaults.STATE_FOLDER, index.FILE_NAME)):
        return call.vaults(".")
    return call.scope.searchable()


def _build(call: Call) -> tuple[Json, list[str], int]:
    gc.disable()  # a build makes millions of small objects, and no cycles
    built: list[Json] = []
    for vault in _chosen(call, call.args.text or call.args.vault):
        cards, path = cache.load(vault), vault.state_path(index.FILE_NAME)
        try:
            with Progress("Indexing") as progress:
                scanned, removed = index.build(
                    cards, verify=not call.args.quick, progress=progress.show
                )
        except (LockBusy, IndexFault):
            return (
                {"status": "lock-busy", "index": path},
                [f"Another process is using {path}. Try again shortly."],
                _LOCK_BUSY,
            )
        catalog.mark_swept(vault)
        graph.run(vault, lambda _: None)
        built.append({"index": path, "cards": cards.count, "scanned": scanned, "removed": removed})
    totals = {key: sum(each[key] for each in built) for key in ("cards", "scanned", "removed")}
    reply = {
        "status": "built",
        "index": built[0]["index"] if built else None,
        **totals,
        "indexes": built,
    }
    lines = [
        f"{each['index']}: {each['cards']} cards, {each['scanned']} read, {each['removed']} removed"
        for each in built
    ]
    return reply, lines or ["No vault applies here yet."], 0


def _query(call: Call) -> tuple[Json, list[str], int]:
    args, text = call.args, " ".join(call.args.text)
    chosen = _chosen(call, args.vault)
    if not chosen:
        raise EpitypeError(
            f"No vault applies here yet. Name one with --vault, or run: {call.command('install')}"
        )
    for vault in chosen:
        if not os.path.isfile(index.path_of(vault)) and (
            args.vault or (vault.role != vaults.CODEX and vaults.holds_files(vault.path))
        ):
            raise IndexFault(vault, index.MISSING)
    indexed = [vault for vault in chosen if os.path.isfile(index.path_of(vault))]
    book = Rulebook.load(call.scope.narrowed_to(indexed))
    search = Search(book.catalogs, text)
    if args.action == "recall" and not (
        recall.has_reason_to_speak(search, text) or recall.named_rules(book, text)
    ):
        search.matches = []
    results, guidance = lookup.results(book, search, args.include_superseded)
    reply: Json = {"query": text, "count": len(results), "results": results, "guidance": guidance}
    if args.action == "recall":
        reply["terms"] = search.ranking.terms
    if search.updated:
        reply["index_updated"] = True
    lines = [line for result in results for line in _described(result)] or [
        f"No card matches {text!r}."
    ]
    if search.stale:
        reply["index_stale"] = True
        lines.append(
            f"{plural(len(search.stale), 'index')} is stale and could not be refreshed: "
            "recent cards may be missing."
        )
    return reply, lines + guidance, 0


def _described(result: Json) -> list[str]:
    marks = [result["status"]] * (result["status"] not in ("", "active")) + ["unverified"] * (
        not result["verified"]
    )
    title = " ".join([result["name"], *(f"[{mark}]" for mark in marks)])
    details = [
        clip(result["description"], 200),
        result["excerpt"],
        *(f"Current ruling: {text}" for text in result["current_rulings"]),
    ]
    return [title, *(f"  {line}" for line in (*details, result["path"]) if line)]
