"""The commands that read transcripts: `harvest`, `source`, `capture-route` and `compact-map`."""

from __future__ import annotations

import os
from collections import Counter

from epitype import files, secret_scan, vaults
from epitype.capture import harvest, waiting
from epitype.capture.harvest import Harvest
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    add_json,
    add_vault,
    count,
    moment,
    print_json,
    say,
)
from epitype.errors import EpitypeError
from epitype.events import recovery_map
from epitype.gate import quotes
from epitype.hosts import transcripts
from epitype.hosts.transcripts import Transcript
from epitype.progress import Progress
from epitype.text import clip, plural, storable

_SHOWN_CAPTURES = 20
_MESSAGE_CHARS = 4_000


def configure_harvest(parser: Parser) -> None:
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


def run_harvest(call: Call) -> int:
    args = call.args
    if args.reevaluate is not None or args.quarantine_drops is not None:
        return _reevaluate(call)
    since = args.since or 0.0
    found = (
        quotes.project_transcripts(call.scope, since)
        if args.here
        else transcripts.find_all(call.config, since)
    )
    sessions = [each for each in found if each.led_by_person and os.path.isabs(each.cwd)][::-1]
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
        [] if args.here else [root for roots in vaults.met(call.home).values() for root in roots]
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
    # The published package took the folder of captures, which lies inside the vault.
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
    say(*(f'"{clip(waiting.words_of(card), 100)}" -> {target}' for _, card, target in moves))
    say(
        f"{plural(len(moves), 'capture')} {'moved' if applying else 'would move'}."
        + " Add --apply to move them." * (bool(moves) and not applying)
    )
    return 0


def configure_capture_route(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--audit", "only list them, which is the default")
    add_flag(parser, "--apply", "move each to its project's vault")
    add_json(parser)


def run_capture_route(call: Call) -> int:
    rows = []
    for vault in call.vaults(call.args.vault):
        for card, scope in list(harvest.misrouted(call.config, vault)):
            moved = call.args.apply and harvest.reroute(card, scope)
            rows.append(
                {
                    "path": card.path,
                    "project": scope.project.root,
                    "vault": scope.project_vault.path,
                    "moved": moved,
                }
            )
    if call.args.json:
        print_json({"misrouted": rows})
        return 0
    say(
        *(
            f"{row['path']} {'moved to' if row['moved'] else 'belongs in'} {row['vault']}"
            for row in rows
        )
    )
    hint = " Add --apply to move them." if rows and not call.args.apply else ""
    say(f"{plural(len(rows), 'capture')} in the wrong vault.{hint}")
    return 0


def configure_source(parser: Parser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a transcript, a capture's id or an origin (host/session/place)",
    )
    parser.add_argument("--find", default="", metavar="TEXT", help="only messages that hold this")
    parser.add_argument(
        "--role", choices=("all", "user", "assistant"), default="all", help="whose messages"
    )
    parser.add_argument("--line", type=count, default=0, metavar="N", help="start at this line")
    parser.add_argument("--offset", type=count, default=0, metavar="N", help="start at this byte")
    parser.add_argument(
        "--limit",
        type=int,
        choices=range(1, 9),
        default=4,
        metavar="1..8",
        help="how many; default 4",
    )
    add_json(parser)


def run_source(call: Call) -> int:
    args = call.args
    transcript, place = (
        (_open(args.file), "") if os.path.exists(args.file) else _follow(call, args.file)
    )
    start = int(place[1:]) if place[1:].isdecimal() else 0
    line, offset = (
        args.line or start * (place[:1] == "L"),
        args.offset or start * (place[:1] == "B"),
    )
    shown = []
    for turn in transcript.turns():
        wanted = args.role in ("all", turn.role) and args.find.casefold() in turn.text.casefold()
        if wanted and turn.line >= line and turn.offset >= offset:
            shown.append({**vars(turn), "text": secret_scan.redact(turn.text[:_MESSAGE_CHARS])})
            if len(shown) == args.limit:
                break
    if args.json:
        print_json({"file": transcript.path, "messages": shown})
        return 0
    for each in shown:
        say(
            f"{transcript.path}:{each['line']} {each['role']}, {each['timestamp']}",
            *(f"  {row}" for row in each["text"].splitlines()),
        )
    if not shown:
        say("No message matches.")
    return 0


def _open(path: str) -> Transcript:
    transcript = Transcript.open(path)
    if transcript is None:
        raise EpitypeError(
            f"{path} is not a transcript of Claude Code, Codex or Pi. "
            "Give the session's .jsonl file."
        )
    return transcript


def _follow(call: Call, reference: str) -> tuple[Transcript, str]:
    card = next(
        (
            card
            for vault in call.vaults(None)
            for card in waiting.every(vault)
            if waiting.id_of(card) == reference
        ),
        None,
    )
    if card and card.get("source_card"):
        raise EpitypeError(
            f"Nobody said that in a session. It comes from the file {card.get('source_card')}."
        )
    origin = card.get("origin") if card else reference
    _, session_id, place = [*origin.split("/"), "", ""][:3]
    for transcript in transcripts.find_all(call.config) if session_id else ():
        if transcript.session_id == session_id and transcript.led_by_person:
            return transcript, place
    raise EpitypeError(
        f"No transcript was found for {reference}. Give a file, or an id from: "
        f"{call.command('review', '--list')}"
    )


def configure_compact_map(parser: Parser) -> None:
    parser.add_argument("action", choices=("build",), help="the only action")
    parser.add_argument(
        "--transcript", required=True, metavar="FILE", help="the session's .jsonl file"
    )
    parser.add_argument("--out", metavar="FILE", help="default: print it")
    parser.add_argument(
        "--budget-bytes",
        type=count,
        default=recovery_map.BUDGET_BYTES,
        metavar="N",
        help="default 2048",
    )


def run_compact_map(call: Call) -> int:
    text = storable(recovery_map.build(_open(call.args.transcript), call.args.budget_bytes))
    if call.args.out:
        os.makedirs(os.path.dirname(os.path.abspath(call.args.out)), exist_ok=True)
        files.write_atomic(call.args.out, text.encode())
    say(f"Wrote {call.args.out}" if call.args.out else text)
    return 0
