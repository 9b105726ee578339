"""`harvest`: capture from past transcripts and native cards."""

from __future__ import annotations

import os
import sys
from collections import Counter

from epitype.authority import sources
from epitype.base.progress import Progress
from epitype.base.text import clip, plural
from epitype.capture import harvest
from epitype.capture.harvest import Harvest
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    add_json,
    count,
    moment,
    print_json,
    say,
)
from epitype.hosts import history
from epitype.vault import drafts, usage, vaults

_SHOWN_CAPTURES = 20


def configure(parser: Parser) -> None:
    add_flag(
        parser, "--here", "only this project; by default each project's words go to its own vault"
    )
    parser.add_argument("--since", type=moment, metavar="WHEN", help="Nd or YYYY-MM-DD")
    parser.add_argument("--limit", type=count, metavar="N", help="stop after N new captures")
    parser.add_argument(
        "--docs", metavar="DIR", help="also propose the rules found in these Markdown files"
    )
    add_flag(parser, "--drafts-only", "file nothing; make everything a draft")
    add_flag(parser, "--inventory", "only count the transcripts")
    parser.add_argument(
        "--reevaluate",
        nargs="?",
        const="",
        metavar="VAULT",
        help="judge the unverified captures again",
    )
    add_flag(parser, "--apply", "with --reevaluate: move them")
    parser.add_argument(
        "--quarantine-drops",
        nargs="?",
        const="",
        metavar="VAULT",
        help="the same as --reevaluate --apply",
    )
    add_dry_run(parser)
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    if args.reevaluate is not None or args.quarantine_drops is not None:
        return _reevaluate(call)
    since = args.since or 0.0
    found = (
        sources.project_transcripts(call.scope, since)
        if args.here
        else history.find_all(call.config, since)
    )
    sessions = [each for each in found if each.led_by_person and os.path.isabs(each.cwd)][::-1]
    if compressed := len(history.compressed(call.config)):
        print(f"Skipped {plural(compressed, 'compressed transcript')} (.zst).", file=sys.stderr)
    if args.inventory:
        by_host = Counter(each.host.name for each in sessions)
        print_json(by_host) if args.json else say(
            *(f"{host}: {plural(n, 'transcript')}" for host, n in by_host.items())
        )
        return 0
    crop = Harvest(call.config, args.dry_run, args.drafts_only, args.limit)
    with Progress("Reading transcripts") as progress:
        crop.read_transcripts(sessions, since, progress.show)
    folders = [os.getcwd(), *(each.cwd for each in sessions)]
    folders += (
        [] if args.here else [root for roots in usage.met(call.home).values() for root in roots]
    )
    for scope in {scope.project.root: scope for scope in map(crop.scope_of, folders)}.values():
        crop.read_native_cards(scope)
    if args.docs:
        crop.read_documents(call.scope, call.vault(args.docs).path)
    _report_harvest(call, crop, len(sessions))
    return 0


def _report_harvest(call: Call, crop: Harvest, sessions: int) -> None:
    if call.args.json:
        captures = [
            {"project": project, "kind": kind, "quote": words}
            for project, kind, words in crop.found
        ]
        print_json(
            {
                "transcripts": sessions,
                "turns": crop.turns,
                "already_known": crop.known,
                "dry_run": crop.dry_run,
                "captures": captures,
            }
        )
        return
    say(*(f'  {kind}: "{words}"' for _, kind, words in crop.found[:_SHOWN_CAPTURES]))
    say(
        f"Read {plural(crop.turns, 'human turn')} in {plural(sessions, 'transcript')}. "
        f"{'Would capture' if crop.dry_run else 'Captured'} {len(crop.found)}; "
        f"{crop.known} already known."
    )
    say(
        *(
            f"  {number} in {project}"
            for project, number in Counter(project for project, _, _ in crop.found).items()
        )
    )
    if crop.found and not crop.dry_run:
        say(
            "None of them counts until you promote it. In each project, "
            f"run: {call.command('review')}"
        )


def _reevaluate(call: Call) -> int:
    args = call.args
    folder = args.reevaluate or args.quarantine_drops
    applying = (args.apply or args.quarantine_drops is not None) and not args.dry_run
    # A folder inside a vault stands for that vault, so that no draft is filed below it.
    holding = [
        vault
        for vault in vaults.known(call.config)
        if folder and vault.relative(folder) is not None
    ]
    moves = [
        (vault, *move)
        for vault in holding[:1] or call.vaults(folder)
        for move in harvest.reevaluate(vault)
    ]
    for vault, card, target in moves if applying else ():
        with vault.lock():
            vault.move(card.rel, target)
    if args.json:
        print_json(
            {
                "applied": applying,
                "moves": [{"path": card.path, "to": target} for _, card, target in moves],
            }
        )
        return 0
    say(*(f'"{clip(drafts.words_of(card), 100)}" -> {target}' for _, card, target in moves))
    say(
        f"{plural(len(moves), 'capture')} {'moved' if applying else 'would move'}."
        + (" Add --apply to move them." if bool(moves) and not applying else "")
    )
    return 0
