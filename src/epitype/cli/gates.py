"""`gates`: report what was blocked."""

from __future__ import annotations

import os

from epitype.base import dates
from epitype.base.jsonio import Json, text_at
from epitype.base.text import plural
from epitype.cli.call import Call, Parser, add_json, moment, print_json, say
from epitype.gates import log, log_summary

SHOWN_BLOCKS = 10


def configure(parser: Parser) -> None:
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


def run(call: Call) -> int:
    args = call.args
    is_log = args.vault and os.path.isfile(args.vault)
    vaults = [] if is_log else call.vaults(args.vault) if args.vault else call.scope.with_logs()
    rows, torn = log.read(
        [path for each in vaults for path in log.paths_of(each)] if vaults else [args.vault]
    )
    rows = [row for row in log_summary.with_outcomes(rows) if row["moment"] >= (args.since or 0)]
    blocks = [row for row in rows if row["kind"] in log.BLOCK_KINDS]
    summary = log_summary.summarise(rows, torn)
    if args.json:
        print_json(summary)
        return 0
    say(
        f"{plural(summary['total_blocked'], 'block')} in "
        f"{plural(summary['sessions_seen'], 'session')}."
    )
    if summary["total_blocked"]:
        say(f"What came of them: {log_summary.in_words(summary['by_outcome'])}.")
    groups = {
        "kind": {kind: count for kind, count in summary["by_kind"].items() if count},
        "day": summary["by_day"],
        "decision": {
            f"{rule['label']} ({log_summary.in_words(rule['outcomes'])})": rule["count"]
            for rule in log_summary.by_rule(blocks)
        },
        "session": {group["session_id"]: group["count"] for group in summary["by_session"]},
    }
    say(*(f"{count:>6}  {name}" for name, count in groups[args.by].items()))
    if blocks:
        say("", "Latest:", *(f"  {block_line(row)}" for row in blocks[-SHOWN_BLOCKS:]))
    for disputed in summary["false_positives"]:
        count = plural(disputed["count"], "block")
        say("", f"You called {count} by {disputed['label']} a false positive.")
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


def block_line(row: Json) -> str:
    is_reply = text_at(row, "rule") in ("", "forbidden", "question")
    place = text_at(row, "filename") or ("reply" if is_reply else text_at(row, "rule"))
    outcome = row["outcome"]
    came = "" if outcome == log_summary.NOT_KNOWN else f" ({log_summary.OUTCOMES[outcome]})"
    what = f"{log.label_of(row)}, {place}: {text_at(row, 'excerpt')}"
    return f"{dates.utc_stamp(row['moment'])} {what}{came}"
