"""`cards`: lint every card."""

from __future__ import annotations

from epitype.base.text import plural
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    add_json,
    add_today,
    add_vault,
    print_json,
    say,
)
from epitype.dream.upkeep import dating
from epitype.lint import vault_lint
from epitype.vault import scan
from epitype.vault.lint import FAIL
from epitype.vault.vaults import Vault


def configure(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--strict", "exit 1 on a FAIL")
    add_flag(parser, "--verbose", "also list the cards that pass")
    add_flag(parser, "--fix-dates", "give undated cards a last_verified_at")
    add_dry_run(parser)
    add_today(parser)
    add_json(parser)


def run(call: Call) -> int:
    args, vaults = call.args, call.vaults(call.args.vault)
    dated = {
        path: day
        for vault in vaults
        if args.fix_dates
        for path, day in _fix_dates(vault, args.dry_run).items()
    }
    paths, findings = [], []
    for vault in vaults:
        cards = list(scan.read_cards(vault.path))
        paths += [card.path for card in cards]
        findings += vault_lint.check(vault.path, cards, args.today)
    failures = sum(found.level == FAIL for found in findings)
    if args.json:
        counts = {"cards": len(paths), "fail": failures, "warn": len(findings) - failures}
        print_json({**counts, "findings": [found._asdict() for found in findings], "dated": dated})
    else:
        say(
            *(
                f"{'Would date' if args.dry_run else 'Dated'} {path}: {day}"
                for path, day in dated.items()
            )
        )
        faulty = {found.path for found in findings}
        say(
            *(f"{path}: OK" for path in paths if args.verbose and path not in faulty),
            *map(str, findings),
        )
        say(
            f"{plural(len(paths), 'card')}: {plural(failures, 'failure')}, "
            f"{plural(len(findings) - failures, 'warning')}"
        )
    return int(args.strict and failures > 0)


def _fix_dates(vault: Vault, dry_run: bool) -> dict[str, str]:
    undated = [
        (card, day) for card in scan.read_cards(vault.path) if (day := dating.missing_date(card))
    ]
    if undated and not dry_run:
        vault.create()
        with vault.lock():
            for card, day in undated:
                vault.update(card.rel, {"last_verified_at": day})
    return {card.path: day for card, day in undated}
