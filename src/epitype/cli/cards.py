"""`decisions` and `cards`."""

from __future__ import annotations

from epitype.cards import lint, lint_vault, scan
from epitype.cards.lint import Finding
from epitype.cards.rule import OWNER, Rule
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
from epitype.gate.rulebook import Rulebook
from epitype.jsonio import Json
from epitype.text import plural
from epitype.upkeep import dating
from epitype.vaults import Vault


def configure_decisions(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--audit", "list only those that the owner did not decide explicitly")
    add_json(parser)


def run_decisions(call: Call) -> int:
    book = Rulebook.load(call.scope_of(call.args.vault))
    current = [
        rule
        for _, rule in sorted(book.decisions.items())
        if not (call.args.audit and rule.by == OWNER)
    ]
    findings = []
    for vault in call.vaults(call.args.vault):
        cards = [
            card
            for card in scan.read_cards(vault.path)
            if call.scope.admits(vault, card.get("project"))
        ]
        relevant = {
            card.path
            for card in cards
            if "decision_key" in card.text.lower() or card.kind == "decision"
        }
        checked = lint_vault.check(vault.path, cards)
        findings += [
            found for found in checked if found.path in relevant or found.code == "index-outdated"
        ]
    if call.args.json:
        print_json(
            {
                "decisions": [as_json(book, rule) for rule in current],
                "findings": [found._asdict() for found in findings],
            }
        )
        return int(_fails(findings))
    for rule in current:
        reach = "" if book.is_local(rule) or call.args.vault else ", user-wide"
        say(
            f"{rule.key}: {rule.text}",
            f"  {rule.by or 'unattributed'}, {rule.day}{reach}; {rule.path}",
        )
        if rule.forbidden:
            say(f"  {'warns about' if rule.warns else 'blocks'}: {', '.join(rule.rejected)}")
    if not current:
        say(
            "Every current decision is owner-explicit."
            if book.decisions
            else "No current decisions."
        )
    say(*map(str, findings))
    return int(_fails(findings))


def as_json(book: Rulebook, rule: Rule) -> Json:
    return {
        "key": rule.key,
        "ruling": rule.text,
        "decided_by": rule.by,
        "decided_at": rule.day,
        "owner_quote": rule.quote,
        "aliases": list(rule.aliases),
        "forbidden": rule.rejected,
        "enforcement": "warn" if rule.warns else "block",
        "user_wide": not book.is_local(rule),
        "path": rule.path,
    }


def _fails(findings: list[Finding]) -> bool:
    return any(found.level == lint.FAIL for found in findings)


def configure_cards(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--strict", "exit 1 on a FAIL")
    add_flag(parser, "--verbose", "also list the cards that pass")
    add_flag(parser, "--deep", "accepted for compatibility: every check always runs")
    add_flag(parser, "--fix-dates", "give undated cards a last_verified_at")
    add_dry_run(parser)
    add_today(parser)
    add_json(parser)


def run_cards(call: Call) -> int:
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
        findings += lint_vault.check(vault.path, cards, args.today)
    failures = sum(found.level == lint.FAIL for found in findings)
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
