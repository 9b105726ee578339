"""`capture-route`: find captures that sit in the wrong vault."""

from __future__ import annotations

from epitype.base.text import plural
from epitype.capture import harvest
from epitype.cli.call import (
    Call,
    Parser,
    add_flag,
    add_json,
    add_vault,
    print_json,
    say,
)


def configure(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--audit", "only list them, which is the default")
    add_flag(parser, "--apply", "move each to its project's vault")
    add_json(parser)


def run(call: Call) -> int:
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
