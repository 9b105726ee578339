"""`share`: move rules into the repository, for the whole team."""

from __future__ import annotations

import os

from epitype.authority.record import share
from epitype.authority.record.share import Shared
from epitype.base import git
from epitype.base.errors import UsageError
from epitype.base.text import one_line
from epitype.cli.call import Call, Parser, add_flag, add_quote, say
from epitype.enforce import native_rules
from epitype.vault.card import Card
from epitype.vault.locations import VAULT_FOLDER


def configure(parser: Parser) -> None:
    parser.add_argument("keys", nargs="*", metavar="KEY", help="a rule's key, as `status` lists it")
    add_flag(parser, "--all", "share every rule of this project, but no user-wide one")
    add_quote(parser)


def run(call: Call) -> int:
    if not (call.args.keys or call.args.all):
        raise UsageError("Name the rules to share by their keys, or give --all.")
    keys = call.args.keys + (share.own_keys(call.scope) if call.args.all else [])
    if not keys:
        say("You have no rule for this project that is not shared. A user-wide one needs its key.")
        return 0
    shared = share.share(call.scope, keys, call.args.quote, call.asker)
    checkout = call.scope.project.checkout
    for each in shared:
        _report(each, checkout)
    say(*native_rules.keep_in_step(call.scope))
    if git.ignored(checkout, [os.path.relpath(each.rule.path, checkout) for each in shared]):
        say(f"Git ignores {VAULT_FOLDER}, so nobody else gets it. Take it out of .gitignore.")
    say(
        f"Nothing is published until you commit {VAULT_FOLDER}. The rules hold for you meanwhile.",
        "Each teammate switches them on with: epitype adopt",
    )
    return 0


def _report(shared: Shared, checkout: str) -> None:
    rule = shared.rule
    if shared.source.path == rule.vault:
        say(f"Already shared: {rule.key}")
        return
    card = Card.read(rule.vault, rule.rel)
    say(
        f"Shared {rule.key}: {rule.text}",
        f"  File: {os.path.relpath(rule.path, checkout)}",
        f"  Author: {rule.author or 'nobody, as git has no user.name'}",
    )
    if quote := card.get("owner_quote"):
        say(f'  It will publish this quote: "{quote}"')
    if (body := one_line(card.body)) not in ("", card.description):
        say(f"  It will publish this text: {body}")
    if not shared.source.for_project:
        say("  Your user-wide copy stays, for your other projects.")
