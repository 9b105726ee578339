"""`adopt`: take up this project's rules."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from epitype import checks
from epitype.adopt import adoption
from epitype.adopt.adoption import Adopted, Choice, Offer, TeamRules
from epitype.adopt.trial import Trial
from epitype.base.jsonio import Json
from epitype.base.text import clip, plural
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    add_json,
    add_quote,
    print_json,
    say,
)
from epitype.enforce import enforcement, native_rules
from epitype.rules import schema
from epitype.rules.model import Rule
from epitype.vault.moved import Stranded

_WIDTH = 200
_NAMED_FILES = 4


def configure(parser: Parser) -> None:
    add_flag(parser, "--yes", "accept all that is safe, without asking")
    add_quote(parser)
    add_dry_run(parser)
    add_json(parser)


def run(call: Call) -> int:
    args, offer = call.args, adoption.offer(call.scope)
    if not args.json:
        say(*_screen(offer))
    can_ask = sys.stdin.isatty() and not (args.json or call.by_agent)
    outcome = Adopted(call.scope)
    if offer.choices and not args.dry_run and (args.yes or can_ask):
        picked, declined = (offer.safe, []) if args.yes else _ask(offer)
        outcome = adoption.carry_out(call.scope, picked, declined, args.quote, call.asker)
    if not args.dry_run:
        outcome.notes += native_rules.keep_in_step(outcome.scope)
    if args.json:
        print_json(_as_json(offer, outcome, args.dry_run))
    else:
        say(
            *_results(outcome), *_next_steps(call, offer, args.dry_run or not (args.yes or can_ask))
        )
    return int(bool(offer.problems))


def _screen(offer: Offer) -> Iterator[str]:
    yield from offer.problems
    yield from (f"{name} is empty, so it has no rules." for name in offer.empty)
    trials = [each for each in offer.safe if isinstance(each, Trial)]
    if offer.files:
        more = len(offer.files) - _NAMED_FILES
        named = ", ".join(offer.files[:_NAMED_FILES]) + f" and {more} more" * (more > 0)
        settled = f" {offer.settled} you have already adopted, retired or declined."
        yield (
            f"Found about {plural(offer.found, 'rule')} in {named}. "
            f"{len(trials)} can be enforced now.{settled * bool(offer.settled)}"
        )
    elif not (offer.problems or offer.empty):
        yield "This project has no instruction file, such as AGENTS.md or CLAUDE.md."
    for number, choice in enumerate(offer.choices, 1):
        if number == len(offer.safe) + 1:
            yield from ("", "Taken only if you pick them, and then a rule only warns:")
        first, *rest = (clip(line, _WIDTH) for line in _described(choice))
        yield from [""] * (number <= len(offer.safe))
        yield from (f"{number:>3}. {first}", *(f"     {line}" for line in rest))
    if any(_has_commands(each.rule) for each in trials):
        yield ""
        yield (
            "Only a host or git can stop a command, so accepting also writes these commands "
            "into the hosts' own rules and git's hooks."
        )


def _described(choice: Choice) -> Iterator[str]:
    if isinstance(choice, Stranded):
        guess = "" if choice.is_certain else ", if that was this project"
        yield f"Take back the memory folder of {choice.root}, which is gone{guess}"
    elif isinstance(choice, TeamRules):
        yield "Switch on the rules that came with this checkout"
        for rule in choice.rules:
            yield f"{rule.key}: {rule.text}"
            for command in rule.entries("requires_run"):  # each on its own, so none is cut off
                yield f"  It has the agent run: {command}"
    else:
        by = " (proposed by your agent)" * bool(choice.proposal.draft)
        yield f"{choice.proposal.source}{by}: {choice.rule.text}"
        if choice.doubt:
            yield f"Not a block, as {choice.doubt}."
            return
        yield from (f"Stops {what}" for what in schema.in_words(choice.rule))
        if choice.survey and (choice.survey.places or choice.survey.commits):
            yield str(choice.survey)


def _has_commands(rule: Rule) -> bool:
    return not rule.warns and any(map(checks.is_native, rule.checks))


def _ask(offer: Offer) -> tuple[list[Choice], list[Choice]]:
    """What the person picks, and what they turn down."""
    safe, choices = len(offer.safe), offer.choices
    question = (
        f"[a]ll {safe} that are safe, " * bool(safe) + "numbers such as 1 3-5, [n]one, or [q]uit"
    )
    while True:
        try:
            answer = input(f"\nAccept {question}? ").strip().lower()
        except EOFError:
            answer = "q"
        if answer in ("a", "all", "y", "yes"):
            return offer.safe, []
        if answer in ("q", "quit"):
            return [], []
        if (numbers := _numbers(answer, len(choices))) is not None:
            picked = [choice for at, choice in enumerate(choices, 1) if at in numbers]
            return picked, [choice for choice in choices if choice not in picked]
        say(f"Answer with a, n, q, or numbers from 1 to {len(choices)}.")


def _numbers(answer: str, most: int) -> set[int] | None:
    if answer in ("n", "no", "none"):
        return set()
    found: set[int] = set()
    for part in answer.replace(",", " ").split():
        ends = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= most:
            return None
        found.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return found or None


def _results(outcome: Adopted) -> Iterator[str]:
    yield ""
    for root, cards in outcome.taken_back.items():
        yield f"Took back {plural(cards, 'file')} from {root}."
    if outcome.team:
        yield f"Switched on {plural(len(outcome.team), 'rule')} of the team."
    keys_by_fate: dict[str, dict[str, None]] = {}
    for rule in outcome.recorded:
        for effect in enforcement.effects(outcome.scope, rule):
            where = f" ({effect.hosts})" * bool(effect.hosts)
            keys_by_fate.setdefault(effect.heading + where, {})[rule.key] = None
    if outcome.recorded:
        yield f"Adopted {plural(len(outcome.recorded), 'rule')}."
    yield from (f"  {fate}: {', '.join(keys)}" for fate, keys in keys_by_fate.items())
    yield from outcome.notes


def _next_steps(call: Call, offer: Offer, only_shown: bool) -> Iterator[str]:
    if only_shown and offer.safe:
        yield f"Nothing was changed. To accept what is safe, run: {call.command('adopt', '--yes')}"
    if not call.config.installed:
        yield f"No host enforces anything until you run: {call.command('install')}"
    if offer.files:
        name = next((each for each in offer.files if each[0].isupper()), "written instructions")
        yield f'For the harder ones, ask your agent: "turn my {name} into Epitype rules"'


def _as_json(offer: Offer, outcome: Adopted, dry_run: bool) -> Json:
    adopted = {rule.key: rule for rule in outcome.recorded}
    return {
        "files": offer.files,
        "empty": offer.empty,
        "problems": offer.problems,
        "rules_found": offer.found,
        "settled": offer.settled,
        "proposals": [each.as_json() for each in offer.choices if isinstance(each, Trial)],
        "team": [
            {"key": rule.key, "requires_run": rule.entries("requires_run")}
            for each in offer.choices
            if isinstance(each, TeamRules)
            for rule in each.rules
        ],
        "moved": [
            {"root": each.root, "safe": each.is_certain}
            for each in offer.choices
            if isinstance(each, Stranded)
        ],
        "dry_run": dry_run,
        "adopted": [
            {"key": key, "path": rule.path, **enforcement.as_json(outcome.scope, rule)}
            for key, rule in adopted.items()
        ],
        "switched_on": [rule.key for rule in outcome.team],
        "taken_back": list(outcome.taken_back),
        "notes": outcome.notes,
    }
