"""`gates` and `why`."""

from __future__ import annotations

import os

from epitype import dates
from epitype.cards.card import Card
from epitype.cards.rule import normal_key
from epitype.cli.call import Call, Parser, add_json, moment, print_json, say
from epitype.cli.cards import as_json
from epitype.gate import evidence, history, log, quotes
from epitype.gate.history import Version
from epitype.gate.record import store
from epitype.gate.rulebook import Rulebook
from epitype.jsonio import Json, text_at
from epitype.text import plural

_SHOWN_BLOCKS = 10


def configure_gates(parser: Parser) -> None:
    parser.add_argument(
        "vault",
        nargs="?",
        metavar="VAULT",
        help="a vault or a log file; default: the vaults that apply here",
    )
    parser.add_argument("--since", type=moment, metavar="WHEN", help="Nd or YYYY-MM-DD")
    parser.add_argument(
        "--by",
        choices=("kind", "decision", "session", "day"),
        default="decision",
        help="how to group the blocks",
    )
    add_json(parser)


def run_gates(call: Call) -> int:
    args = call.args
    is_log = args.vault and os.path.isfile(args.vault)
    rows, torn = log.read(
        [args.vault]
        if is_log
        else [path for vault in call.vaults(args.vault) for path in log.paths_of(vault)]
    )
    rows = [row for row in rows if row["moment"] >= (args.since or 0)]
    summary = evidence.summarise(rows, torn)
    if args.json:
        print_json(summary)
        return 0
    say(
        f"{plural(summary['total_blocked'], 'block')} in "
        f"{plural(summary['sessions_seen'], 'session')}."
    )
    groups = {
        "kind": {kind: count for kind, count in summary["by_kind"].items() if count},
        "day": summary["by_day"],
        "decision": {group["label"]: group["count"] for group in summary["by_label"]},
        "session": {group["session_id"]: group["count"] for group in summary["by_session"]},
    }
    say(*(f"{count:>6}  {name}" for name, count in groups[args.by].items()))
    if blocks := [row for row in rows if row["kind"] in log.BLOCK_KINDS]:
        say("", "Latest:", *(f"  {_block_line(row)}" for row in blocks[-_SHOWN_BLOCKS:]))
    for repeat in summary["repeat_offenders"]:
        say(
            "",
            f"Suspected false positive: {repeat['label']} blocked {repeat['count']} "
            f"times in session {repeat['session_id']}.",
            f"  Look at it with: {call.command('why', repeat['label'])}",
        )
    if summary["other_kinds"]:
        say(
            "",
            "Logged but not blocked: "
            + ", ".join(f"{count} {kind}" for kind, count in summary["other_kinds"].items()),
        )
    if torn:
        say(f"{plural(torn, 'torn line')} skipped.")
    return 0


def _block_line(row: Json) -> str:
    place = text_at(row, "filename") or "reply"
    return (
        f"{dates.utc_stamp(row['moment'])} {log.label_of(row)}, {place}: {text_at(row, 'excerpt')}"
    )


def configure_why(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the decision's key")
    parser.add_argument("--vault", metavar="PATH", help="default: the vaults that apply here")
    add_json(parser)


def run_why(call: Call) -> int:
    scope, key = call.scope_of(call.args.vault), normal_key(call.args.key)
    book = Rulebook.load(scope)
    versions = history.versions(book, key, evidence.blocks_in(scope.vaults))
    if not versions:
        raise store.unknown_key(scope, key)
    described = [_describe(call, book, version) for version in versions]
    waivers = [
        {
            "granted_by": waiver.by,
            "expires_at": dates.utc_stamp(waiver.ends),
            "paths": list(waiver.paths),
            "path": waiver.path,
        }
        for waiver in book.waivers
        if waiver.key == key
    ]
    if call.args.json:
        print_json({"key": key, "versions": described, "waivers": waivers})
        return 0
    for version, each in zip(versions, described, strict=True):
        say(f"{each['decided_at']} [{each['standing']}] {each['ruling']}")
        details = {
            "Decided by": each["decided_by"],
            "Their words": each["owner_quote"] and f'"{each["owner_quote"]}"',
            "Said in": each["said_in"],
            "Rejects": ", ".join(each["forbidden"]),
            "Card": each["path"],
            "Blocked": plural(len(version.blocks), "time"),
        }
        say(*(f"  {label}: {value}" for label, value in details.items() if value))
        say(*(f"    {_block_line(row)}" for row in version.blocks[-_SHOWN_BLOCKS:]))
    say(
        *(
            f"Waived by {waiver['granted_by']} until {waiver['expires_at']}: {waiver['path']}"
            for waiver in waivers
        )
    )
    return 0


def _describe(call: Call, book: Rulebook, version: Version) -> Json:
    rule = version.rule
    said_in = Card.read(rule.vault, rule.rel).get("origin")
    # A quote that is just the ruling was typed into `decide`, not said in a session.
    if (
        rule.quote
        and (said_in or rule.quote != rule.text)
        and (source := quotes.find(call.scope, rule.quote))
    ):
        said_in = f"{source.path}:{source.line} ({source.origin}, {source.timestamp})"
    blocks = [
        {name: value for name, value in row.items() if name not in ("moment", "vault")}
        for row in version.blocks
    ]
    return {
        **as_json(book, rule),
        "standing": version.standing,
        "said_in": said_in,
        "blocks": blocks,
    }
