"""`aliases`: export a worklist of aliases, or apply it."""

from __future__ import annotations

import json

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.text import plural, storable
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    count,
    say,
)
from epitype.dream.upkeep import aliases


def configure(parser: Parser) -> None:
    parser.add_argument(
        "action",
        choices=("export", "apply"),
        help="fill in each entry's `suggested` between the two",
    )
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="[VAULT] for export, [VAULT] FILE for apply"
    )
    parser.add_argument("--out", metavar="FILE", help="export: default is to print it")
    parser.add_argument("--limit", type=count, metavar="N", help="export: at most N cards")
    add_flag(parser, "--only-missing", "export: only cards without aliases")
    add_dry_run(parser)


def run(call: Call) -> int:
    args = call.args
    named = args.paths[:-1] if args.action == "apply" else args.paths
    if len(named) > 1 or (args.action == "apply" and not args.paths):
        raise EpitypeError("Write `aliases export [VAULT]` or `aliases apply [VAULT] FILE`.")
    vault = call.vault(named[0]) if named else call.scope.project_vault
    if args.action == "export":
        worklist = aliases.worklist(vault, args.only_missing, args.limit)
        text = storable(json.dumps(worklist, indent=2, ensure_ascii=False))
        if args.out:
            files.write_atomic(args.out, text.encode() + b"\n")
        say(f"Wrote {plural(len(worklist), 'card')} to {args.out}" if args.out else text)
        return 0
    additions = aliases.additions(vault, args.paths[-1])
    for card, new in additions:
        if not args.dry_run:
            vault.create()
            with vault.lock():
                vault.update(card.rel, {"aliases": card.aliases + new})
        say(f"{card.path}: {', '.join(new)}")
    say(f"{'Would add' if args.dry_run else 'Added'} aliases to {plural(len(additions), 'card')}.")
    return 0
