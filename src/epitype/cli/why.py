"""`why`: show a decision's history and what it has blocked."""

from __future__ import annotations

from epitype.authority import sources
from epitype.authority.record import store
from epitype.base import dates
from epitype.base.jsonio import Json
from epitype.base.text import plural
from epitype.cli.call import Call, Parser, add_json, print_json, say
from epitype.cli.decisions import as_json
from epitype.cli.gates import SHOWN_BLOCKS, block_line
from epitype.gates import log_summary
from epitype.rules import history, schema
from epitype.rules.history import Version
from epitype.rules.model import normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault.card import Card


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the decision's key")
    parser.add_argument("--vault", metavar="PATH", help="default: the vaults that apply here")
    add_json(parser)


def run(call: Call) -> int:
    scope, key = call.scope_of(call.args.vault), normal_key(call.args.key)
    book = Rulebook.load(scope)
    versions = history.versions(book, key, log_summary.blocks_in(scope.with_logs()))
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
    others = [name for name in schema.NAMES if name != "forbidden"]
    for version, each in zip(versions, described, strict=True):
        say(f"{each['decided_at']} [{each['standing']}] {each['ruling']}")
        details = {
            "Decided by": each["decided_by"],
            "Their words": each["owner_quote"] and f'"{each["owner_quote"]}"',
            "Said in": each["said_in"],
            "Rejects": ", ".join(each["forbidden"]),
            **{name: schema.named(name, version.rule.value(name)) for name in others},
            "Card": each["path"],
            "Blocked": plural(len(version.blocks), "time"),
            "What came of it": log_summary.in_words(each["outcomes"]),
        }
        say(*(f"  {label}: {value}" for label, value in details.items() if value))
        say(*(f"  {line}" for line in each["enforced"] if version.standing == "current"))
        say(*(f"    {block_line(row)}" for row in version.blocks[-SHOWN_BLOCKS:]))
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
        and (source := sources.find(call.scope, rule.quote))
    ):
        said_in = f"{source.path}:{source.line} ({source.origin}, {source.timestamp})"
    blocks = [
        {name: value for name, value in row.items() if name not in ("moment", "vault", "label")}
        for row in version.blocks
    ]
    return {
        **as_json(book, rule),
        "standing": version.standing,
        "said_in": said_in,
        "blocks": blocks,
        "outcomes": log_summary.by_outcome(version.blocks),
    }
