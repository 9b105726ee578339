"""`source`: show the original messages of a transcript."""

from __future__ import annotations

import os

from epitype import hosts
from epitype.base import launch, secret_scan
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import plural
from epitype.cli.call import (
    Call,
    Parser,
    add_json,
    count,
    print_json,
    say,
)
from epitype.hosts import history
from epitype.hosts.steps import Reply, Words
from epitype.hosts.transcripts import Transcript
from epitype.vault import drafts

_MESSAGE_CHARS = 4_000


def configure(parser: Parser) -> None:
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


def run(call: Call) -> int:
    args = call.args
    is_file = os.path.exists(args.file) or os.path.exists(args.file.rpartition("#")[0])
    transcript, place = (open_transcript(args.file), "") if is_file else _follow(call, args.file)
    start = int(place[1:]) if place[1:].isdecimal() else 0
    line = args.line or (start if place[:1] == "L" else 0)
    offset = args.offset or (start if place[:1] == "B" else 0)
    shown: list[Json] = []
    for step in transcript.steps():
        if not (isinstance(step, (Words, Reply)) and step.text):
            continue
        role = "user" if isinstance(step, Words) else "assistant"
        wanted = args.role in ("all", role) and args.find.casefold() in step.text.casefold()
        if wanted and step.line >= line and step.offset >= offset:
            text = secret_scan.redact(step.text[:_MESSAGE_CHARS])
            where = {"timestamp": step.timestamp, "line": step.line, "offset": step.offset}
            shown.append({"role": role, "text": text, **where})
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


def _follow(call: Call, reference: str) -> tuple[Transcript, str]:
    card = next(
        (
            card
            for vault in call.vaults(None)
            for card in drafts.every(vault)
            if drafts.id_of(card) == reference
        ),
        None,
    )
    if card and card.get("source_card"):
        raise EpitypeError(
            f"Nobody said that in a session. It comes from the file {card.get('source_card')}."
        )
    origin = card.get("origin") if card else reference
    _, session_id, place = [*origin.split("/"), "", ""][:3]
    for transcript in history.find_all(call.config) if session_id else ():
        if transcript.session_id == session_id and transcript.led_by_person:
            return transcript, place
    count = len(history.compressed(call.config))
    unread = f" ({plural(count, 'compressed transcript')} could not be read)" if count else ""
    raise EpitypeError(
        f"No transcript was found for {reference}{unread}. Give a file, or an id from: "
        f"{call.command('review', '--list')}"
    )


def open_transcript(path: str) -> Transcript:
    if path.endswith(".zst"):
        raise EpitypeError(
            f"{path} is compressed, as Codex does with old sessions, and Epitype cannot read that. "
            f"Unpack a copy first: zstd -d {launch.quote(path)} -o session.jsonl"
        )
    transcript = history.open_any(path)
    if transcript is None:
        *others, last = (host.title for host in hosts.every())
        raise EpitypeError(
            f"{path} is not a transcript of {', '.join(others)} or {last}. "
            "Give the session's .jsonl file, or DATABASE#SESSION."
        )
    return transcript
