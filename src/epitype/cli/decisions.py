"""`decisions`: list the current decisions, and lint them."""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.cli.call import (
    Call,
    Parser,
    add_flag,
    add_json,
    add_vault,
    print_json,
    say,
)
from epitype.enforce import enforcement
from epitype.lint import vault_lint
from epitype.rules import schema
from epitype.rules.model import OWNER, Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault import scan
from epitype.vault.lint import FAIL, Finding


def configure(parser: Parser) -> None:
    add_vault(parser)
    add_flag(parser, "--audit", "list only those that the owner did not decide explicitly")
    add_json(parser)


def run(call: Call) -> int:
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
        checked = vault_lint.check(vault.path, cards)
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
        say(
            *(
                f"  {effect}"
                for effect in enforcement.in_words(enforcement.effects(call.scope, rule), call.told)
            )
        )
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
        **schema.as_json(rule),
        **enforcement.as_json(book.scope, rule),
        "user_wide": not book.is_local(rule),
        "path": rule.path,
    }


def _fails(findings: list[Finding]) -> bool:
    return any(found.level == FAIL for found in findings)
