"""`search`: search the cards, or build their index."""

from __future__ import annotations

import gc
import os
import sys
from string import punctuation

from epitype.base.errors import EpitypeError
from epitype.base.files import LockBusy
from epitype.base.jsonio import Json
from epitype.base.progress import Progress
from epitype.base.text import clip, is_cjk, plural
from epitype.cli.call import Call, Parser, add_flag, add_json, print_json, say
from epitype.events import recall
from epitype.facts import graph
from epitype.rules import cache, lookup
from epitype.rules.rulebook import Rulebook
from epitype.search import index, tokens
from epitype.search.index import IndexFault
from epitype.search.query import Match, Search
from epitype.vault import catalog, locations, vaults
from epitype.vault.vaults import Vault

_LOCK_BUSY = 3
_ACTIONS = ("build", "query", "recall")


def configure(parser: Parser) -> None:
    parser.add_argument(
        "action",
        metavar="[build|query|recall]",
        help="default: query; recall applies the prompt hook's silence rule",
    )
    parser.add_argument(
        "text", nargs="*", metavar="TEXT", help="what to look for; for build, the vault"
    )
    add_flag(parser, "--explain", "for recall: say which cards came close, and on which words")
    parser.add_argument("--vault", metavar="PATH", help="default: the vaults that apply here")
    add_flag(parser, "--include-superseded", "also show superseded and retired cards")
    add_flag(parser, "--quick", "build without checking the whole index for damage")
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    for_person = args.explain or args.action not in _ACTIONS
    if args.action not in _ACTIONS:
        args.action, args.text = "recall" if args.explain else "query", [args.action, *args.text]
    if args.explain and args.action != "recall":
        print("epitype search: --explain goes with recall.", file=sys.stderr)
        return 2
    if args.action != "build" and not args.text:
        print(f"epitype search {args.action}: say what to look for.", file=sys.stderr)
        return 2
    as_json = args.json or not (for_person or sys.stdout.isatty())
    try:
        reply, lines, code = _build(call) if args.action == "build" else _query(call)
    except IndexFault as fault:
        build = call.command("search", "build", fault.vault.path)
        fixes = {index.LOCKED: "Try again shortly.", index.NO_FTS: index.NO_FTS_FIX}
        guidance = fixes.get(fault.code, f"Run: {build}")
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
        except (LockBusy, IndexFault) as error:
            if isinstance(error, IndexFault) and error.code != index.LOCKED:
                raise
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
            args.vault or (vault.role != vaults.CODEX and locations.holds_files(vault.path))
        ):
            raise IndexFault(vault, index.MISSING if index.has_fts() else index.NO_FTS)
    indexed = [vault for vault in chosen if os.path.isfile(index.path_of(vault))]
    book = Rulebook.load(call.scope.narrowed_to(indexed))
    search = _search(book, text)
    margins, named = recall.margins(search, text), recall.named_rules(book, text)
    speaks = bool(named) or any(margin > 0 for _, margin in margins)
    close = _close_cards(search, text, margins) if args.explain else []
    if args.action == "recall" and not speaks:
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
    if args.explain:
        reply |= {"speaks": speaks, "bar": round(search.ranking.bar, 1), "close": close}
        lines = _explained(reply, [rule.key for rule in named])
    if search.stale:
        reply["index_stale"] = True
        lines.append(
            f"{plural(len(search.stale), 'index')} is stale and could not be refreshed: "
            "recent cards may be missing."
        )
    return reply, lines + guidance, 0


def _search(book: Rulebook, text: str) -> Search:
    while True:
        try:
            return Search(book.catalogs, text)
        except IndexFault as fault:
            if fault.code != index.OUTDATED:
                raise
            index.build(next(cards for cards in book.catalogs if cards.vault is fault.vault))


def _close_cards(search: Search, text: str, margins: list[tuple[Match, float]]) -> list[Json]:
    spelling = {term: word for word in text.split() for term in tokens.terms(word)}
    named = [match for match, margin in margins if margin == recall.NAMED]
    close = []
    for match in list(dict.fromkeys(named + search.matches))[: recall.MAX_CARDS]:
        words: dict[str, float] = {}
        for term in match.hit.matched:
            word = term if is_cjk(term[0]) else spelling.get(term, term).strip(punctuation)
            words[word] = round(words.get(word, 0) + match.hit.gains[term], 1)
        evidence = round(match.hit.evidence, 1)
        close.append(
            {"name": match.name, "named": match in named, "evidence": evidence, "words": words}
        )
    return close


def _explained(reply: Json, rules: list[str]) -> list[str]:
    needed = f"the evidence of {reply['bar']} that this prompt needs"
    if reply["speaks"]:
        lines = [f"Speaks: the prompt names a card, or a card has {needed}."]
    elif reply["close"]:
        lines = [f"Silent: no card is named, and none has {needed}."]
    else:
        lines = ["Silent: no card shares a telling word with this prompt."]
    lines += [f"  named  {key} (a rule)" for key in rules]
    for card in reply["close"]:
        words = ", ".join(f"{word} +{gain}" for word, gain in list(card["words"].items())[:8])
        lines.append(
            f"  {'named' if card['named'] else card['evidence']:>5}  {card['name']}: {words}"
        )
    if not reply["speaks"]:
        lines.append("To have a card recalled, add words of this prompt to its `aliases`.")
    return lines


def _described(result: Json) -> list[str]:
    marks = [] if result["status"] in ("", "active") else [result["status"]]
    marks += [] if result["verified"] else ["unverified"]
    title = " ".join([result["name"], *(f"[{mark}]" for mark in marks)])
    details = [
        clip(result["description"], 200),
        result["excerpt"],
        *(f"Current ruling: {text}" for text in result["current_rulings"]),
    ]
    return [title, *(f"  {line}" for line in (*details, result["path"]) if line)]
