"""`pending`: list old open to-do lines."""

from __future__ import annotations

import time

from epitype.base.text import plural
from epitype.cli.call import (
    Call,
    Parser,
    add_flag,
    add_json,
    add_today,
    add_vault,
    count,
    print_json,
    say,
)
from epitype.dream.upkeep import todos
from epitype.lint import vault_lint
from epitype.vault import scan


def configure(parser: Parser) -> None:
    add_vault(parser)
    parser.add_argument(
        "--max-age-days", type=count, default=todos.MAX_AGE_DAYS, metavar="N", help="default 14"
    )
    add_flag(parser, "--strict", "exit 1 if there is one")
    add_today(parser)
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    overdue: list[todos.Todo] = []
    for vault in call.vaults(args.vault):
        cards = list(scan.read_cards(vault.path))
        ended = vault_lint.ended_cards(cards)
        current = [card for card in cards if card.rel not in ended]
        overdue += todos.overdue(vault.path, current, args.today or time.time(), args.max_age_days)
    if args.json:
        print_json({"count": len(overdue), "items": [todo._asdict() for todo in overdue]})
    else:
        say(*(f"{todo.path}:{todo.line}: {todo.age_days} days: {todo.text}" for todo in overdue))
        say(f"{plural(len(overdue), 'open to-do')} older than {plural(args.max_age_days, 'day')}.")
    return int(args.strict and bool(overdue))
