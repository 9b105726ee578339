"""`review`: turn captured sentences into notes and decisions."""

from __future__ import annotations

import sys
from dataclasses import replace

from epitype.adopt import backtest
from epitype.authority.record.request import Request, values_from
from epitype.base import dates
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip, plural
from epitype.capture import review
from epitype.cli import decide
from epitype.cli.call import Call, Parser, add_flag, add_json, print_json, say
from epitype.cli.decide import add_fields
from epitype.cli.terminal import ask_key, ask_line
from epitype.enforce import native_rules
from epitype.rules import schema
from epitype.rules.rulebook import Rulebook
from epitype.vault import drafts
from epitype.vault.card import Card
from epitype.vault.vaults import Vault

_EDITABLE = {"aliases": "Aliases", "forbidden": "Forbidden", "deny_commands": "Commands"}
_CHOICES = "[d] make it a rule, [k]eep as a note, [x] drop, drop [a]ll the rest, [s]kip, [q]uit"


def configure(parser: Parser) -> None:
    add_flag(parser, "--list", "list what is waiting")
    parser.add_argument("--accept", metavar="ID", help="keep this one as a note")
    parser.add_argument(
        "--drop", action="extend", nargs="+", metavar="ID", help="set these aside (repeatable)"
    )
    add_flag(parser, "--decision", "with --accept: make it the suggested rule")
    parser.add_argument("--key", metavar="KEY", help="with --accept: make it a rule with this key")
    add_fields(parser, "with --accept, these replace what is suggested")
    parser.add_argument(
        "--quote",
        default="",
        metavar="TEXT",
        help="the owner's confirming words; an agent needs them",
    )
    parser.add_argument(
        "--vault", metavar="PATH", help="default: the memory folders that apply here"
    )
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    items = [
        (vault, card)
        for vault in call.vaults(args.vault)
        for card in review.waiting_here(call.scope, vault)
    ]
    if args.accept and args.drop:
        raise EpitypeError("Give either --accept or --drop.")
    if args.accept:
        return _accept(call, *_find(call, items, args.accept))
    if args.drop:
        return _drop(call, [_find(call, items, wanted) for wanted in args.drop])
    if args.json:
        print_json([_as_json(card) for _, card in items])
    elif not items:
        say("Nothing is waiting for review.")
    elif args.list or call.by_agent or not sys.stdin.isatty():
        for _, card in items:
            say(
                f'{drafts.id_of(card)}  "{clip(drafts.words_of(card), 200)}"',
                f"          {_where(card)}",
            )
    else:
        _walk(call, items)
    return 0


def _find(call: Call, items: list[tuple[Vault, Card]], wanted: str) -> tuple[Vault, Card]:
    found = [
        item
        for item in items
        if wanted in (item[1].stem, item[1].rel, item[1].path)
        or drafts.id_of(item[1]).startswith(wanted[:8])
    ]
    if len({drafts.id_of(card) for _, card in found}) != 1:
        raise EpitypeError(
            f"{wanted!r} is the id of {len(found) or 'no'} waiting items. "
            f"List them with: {call.command('review', '--list')}"
        )
    return found[0]


def _drop(call: Call, items: list[tuple[Vault, Card]]) -> int:
    rows = [
        {"id": drafts.id_of(card), "outcome": "dropped", "path": review.drop(vault, card)}
        for vault, card in dict.fromkeys(items)
    ]
    if call.args.json:
        print_json(rows[0] if len(items) == 1 else rows)
    else:
        say(*(f"Dropped: {row['path']}" for row in rows))
    return 0


def _accept(call: Call, vault: Vault, card: Card) -> int:
    args, asked, done = call.args, None, None
    if (given := values_from(vars(args))) or args.decision or args.key:
        idea = review.suggested(card)
        current = Rulebook.load(call.scope).decisions.get(idea.key)
        if (
            current
            and not args.key
            and current.starts > (dates.parse_or_none(card.get("captured_at")) or 0)
        ):
            raise EpitypeError(
                f"`{idea.key}` was decided after this was said. "
                f"To replace it all the same, add --key {idea.key}."
            )
        asked = replace(idea, key=args.key or idea.key, values=idea.values | given)
    if call.asker:
        review.vouch_for_agent(call.scope, call.asker, card, args.quote, asked)
    if asked:
        done = review.make_decision(call.scope, vault, card, asked, call.asker)
        outcome, path = "decided", done.rule.path
    else:
        outcome, path = "kept", review.keep(call.scope, vault, card)
    if args.json:
        native_rules.keep_in_step(call.scope)
        print_json({"id": drafts.id_of(card), "outcome": outcome, "path": path})
    elif done:
        decide.report(call, done)
    else:
        say(f"{outcome.capitalize()}: {path}")
    return 0


def _as_json(card: Card) -> Json:
    idea = review.suggested(card)
    return {
        "id": drafts.id_of(card),
        "quote": drafts.words_of(card),
        "kind": "proposal" if card.rel.startswith(drafts.PENDING) else card.kind,
        "captured_at": card.get("captured_at"),
        "origin": card.get("origin"),
        "path": card.path,
        "suggestion": {
            "key": idea.key,
            **{name: schema.get(name).as_json(idea.value(name)) for name in schema.NAMES},
        },
    }


def _where(card: Card) -> str:
    if card.get("source_card"):
        return f"written in {card.get('source_card')}"
    return (
        f"said {card.get('captured_at')[:16].replace('T', ' ')} UTC in "
        f"{card.get('origin') or card.get('cwd')}"
    )


def _walk(call: Call, items: list[tuple[Vault, Card]]) -> None:
    for number, (vault, card) in enumerate(items, 1):
        say("", f'[{number}/{len(items)}] "{drafts.words_of(card)}"', f"  {_where(card)}")
        while True:
            key = ask_key(_CHOICES, "dkxasq")
            if key == "a":
                rest = items[number - 1 :]
                if ask_key(f"Drop {len(rest)}, this one included: [y]es, [n]o", "yn") != "y":
                    continue
                _drop(call, rest)
            if key in "aq":
                return
            if key == "k":
                say(f"Kept: {review.keep(call.scope, vault, card)}")
            elif key == "x":
                say(f"Dropped: {review.drop(vault, card)}")
            if key != "d" or _decide(call, vault, card):
                break


def _decide(call: Call, vault: Vault, card: Card) -> bool:
    """False if the person went back."""
    asked = review.suggested(card)
    while True:
        _show(call, asked)
        key = ask_key("[y]es or Enter to record it, [e]dit, [b]ack", "yeb\r\n")
        if key in "bq":
            return False
        if key == "e":
            asked = _edit(asked)
            continue
        try:
            decide.report(call, review.make_decision(call.scope, vault, card, asked))
            return True
        except EpitypeError as error:
            say(str(error))


def _show(call: Call, asked: Request) -> None:
    say(f"  Key: {asked.key}", f"  Rule: {asked.ruling}")
    say(
        *(
            f"  {label}: {', '.join(asked.labels(name)) or '(none)'}"
            for name, label in _shown_fields(asked).items()
        )
    )
    if current := Rulebook.load(call.scope).decisions.get(asked.key.lower()):
        say(f"  Replaces: {current.text}")
    fired = backtest.count(call.scope, asked)
    sessions = f"{'' if fired.complete else 'the last '}{plural(fired.sessions, 'past session')}"
    total = fired.writes + fired.replies + fired.commands + fired.turns
    say(
        f"  In {sessions} it would have fired {plural(total, 'time')} (writes {fired.writes}, "
        f"replies {fired.replies}, commands {fired.commands}, ends of turns {fired.turns})."
    )


def _edit(asked: Request) -> Request:
    say("  Enter keeps a value, - empties a list, and commas separate its items.")
    key, ruling = ask_line("Key", asked.key), ask_line("Rule", asked.ruling)
    values = dict(asked.values)
    for name, label in _shown_fields(asked).items():
        before = ", ".join(asked.labels(name))
        if (answer := ask_line(label, before)) != before:
            items = [item.strip() for item in answer.replace("，", ",").split(",")]
            typed = {schema.get(name).options[0].argument: [i for i in items if i not in ("", "-")]}
            try:
                values |= {name: []} | values_from(typed)
            except EpitypeError as error:
                say(str(error))
    return replace(asked, key=key, ruling=ruling, values=values)


def _shown_fields(asked: Request) -> dict[str, str]:
    listed = (name for name, value in asked.values.items() if isinstance(value, list))
    return _EDITABLE | {name: name for name in listed if name not in _EDITABLE}
