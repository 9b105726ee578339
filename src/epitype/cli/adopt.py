"""`adopt`: take up this project's rules."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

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
from epitype.hosts.setup import registry
from epitype.rules.model import Rule
from epitype.vault.moved import Stranded

_WIDTH = 200
_NAMED_FILES = 4
_NAMED_LINES = 10
_NONE = ("n", "no", "none")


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
        more = offer.files[_NAMED_FILES:]
        named = ", ".join(offer.files[:_NAMED_FILES]) + (f" and {len(more)} more" if more else "")
        own = sum(not each.proposal.draft for each in trials)
        settled = f" {offer.settled} you have already adopted, retired or declined."
        yield (
            f"Found about {plural(offer.found, 'rule')} in {named}. "
            f"{own} can be enforced now.{settled if offer.settled else ''}"
        )
    elif not (offer.problems or offer.empty or trials):
        yield "This project has no instruction file, such as AGENTS.md or CLAUDE.md."
    if by_agent := [each for each in trials if each.proposal.draft]:
        yield f"Your agent has proposed {plural(len(by_agent), 'rule')} that can be enforced now."
    for number, choice in enumerate(offer.choices, 1):
        if number == len(offer.safe) + 1:
            yield from ("", "Taken only if you pick them. A rule then warns, or with ! blocks:")
        first, *rest = (clip(line, _WIDTH) for line in _described(choice))
        yield from [""] if number <= len(offer.safe) else []
        yield from (f"{number:>3}. {first}", *(f"     {line}" for line in rest))
    yield from _for_the_agent(offer.unread)
    if any(_has_commands(each.rule) for each in trials):
        yield ""
        yield (
            "Only a host or git can stop a command, so accepting also writes these commands "
            "into the hosts' own rules and git's hooks."
        )


def _for_the_agent(unread: list[tuple[str, str]]) -> Iterator[str]:
    """Those that name code come first, as a check can most often decide them."""
    if unread:
        yield from ("", "Left to your agent, which can read them:")
    for source, words in sorted(unread, key=lambda each: "`" not in each[1])[:_NAMED_LINES]:
        yield f"     {source}: {clip(words, _WIDTH)}"
    if more := unread[_NAMED_LINES:]:
        yield f"     and {len(more)} more, which --json lists"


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
        by = " (proposed by your agent)" if choice.proposal.draft else ""
        yield f"{choice.proposal.source}{by}: {choice.proposal.words}"
        yield from (f"{'Would stop' if choice.doubt else 'Stops'} {what}" for what in choice.stops)
        if choice.doubt:
            yield f"Not a block, as {choice.doubt}."
            return
        if choice.past and choice.past.broken:
            latest = plural(choice.past.count, "commit")
            yield f"It would have stopped {len(choice.past.broken)} of the latest {latest}."
        if choice.survey and choice.survey.places:
            yield str(choice.survey)
        yield from choice.remarks


def _has_commands(rule: Rule) -> bool:
    return not rule.warns and any(map(checks.is_native, rule.checks))


def _ask(offer: Offer) -> tuple[list[Choice], list[Choice]]:
    """What the person picks, and what they turn down."""
    safe, choices = len(offer.safe), offer.choices
    everything = f"[a]ll {safe} that are safe, " if safe else ""
    promote = f" ({safe + 1}! to block)" if offer.doubtful else ""
    question = f"{everything}numbers such as 1 3-5{promote}, [n]one, or [q]uit"
    while True:
        try:
            answer = input(f"\nAccept {question}? ").strip().lower()
        except EOFError:
            answer = "q"
        if answer in ("q", "quit"):
            return [], []
        first, _, rest = answer.replace(",", " ").partition(" ")
        with_safe = first in ("a", "all", "y", "yes")
        numbers = _numbers(rest if with_safe else answer, len(choices))
        if numbers is not None and (numbers or with_safe or answer in _NONE):
            numbers = dict.fromkeys(range(1, safe + 1) if with_safe else (), False) | numbers
            picked = [_promoted(choices[at - 1], numbers[at]) for at in sorted(numbers)]
            others = [choice for at, choice in enumerate(choices, 1) if at not in numbers]
            return picked, [] if with_safe else others
        say(f"Answer with a, n, q, or numbers from 1 to {len(choices)}.")


def _numbers(answer: str, most: int) -> dict[int, bool] | None:
    """Each number, and whether it has a `!`; None if the answer cannot be read."""
    found: dict[int, bool] = {}
    for part in () if answer in _NONE else answer.replace(",", " ").split():
        ends = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?(!?)", part)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= most:
            return None
        found |= dict.fromkeys(range(int(ends[1]), int(ends[2] or ends[1]) + 1), bool(ends[3]))
    return found


def _promoted(choice: Choice, is_wanted: bool) -> Choice:
    return replace(choice, doubt="") if is_wanted and isinstance(choice, Trial) else choice


def _results(outcome: Adopted) -> Iterator[str]:
    yield ""
    for root, cards in outcome.taken_back.items():
        yield f"Took back {plural(cards, 'file')} from {root}."
    if outcome.team:
        yield f"Switched on {plural(len(outcome.team), 'rule')} of the team."
    troubles: dict[str, None] = {}
    keys_by_fate: dict[str, dict[str, None]] = {}
    for rule in outcome.recorded:
        for effect in enforcement.effects(outcome.scope, rule):
            troubles[effect.trouble] = None
            where = f" ({effect.hosts})" if effect.hosts else ""
            keys_by_fate.setdefault(effect.heading + where, {})[rule.key] = None
    if outcome.recorded:
        yield f"Adopted {plural(len(outcome.recorded), 'rule')}."
    yield from (f"  {fate}: {', '.join(keys)}" for fate, keys in keys_by_fate.items())
    yield from filter(None, dict.fromkeys([*troubles, *outcome.notes]))


def _next_steps(call: Call, offer: Offer, only_shown: bool) -> Iterator[str]:
    if only_shown and offer.safe:
        yield f"Nothing was changed. To accept what is safe, run: {call.command('adopt', '--yes')}"
    if not registry.enforcing(call.config, call.scope.project):
        command = registry.how_to_start(call.config, call.scope.project)
        yield f"No host enforces anything until you run: {command}"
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
        "left_to_agent": [{"source": place, "source_text": text} for place, text in offer.unread],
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
