"""The rules that are not taken yet: those that `adopt` would offer, and the ready-made ones."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from epitype import checks
from epitype.adopt import adoption, presets
from epitype.adopt.adoption import TeamRules
from epitype.adopt.trial import Trial
from epitype.audit.tally import ADOPT, PRESET, Tally
from epitype.authority.record import decision
from epitype.base import git
from epitype.base.errors import EpitypeError
from epitype.checks.check import BROKEN
from epitype.gates.judge import judge
from epitype.gates.worlds.checkout import CheckoutWorld
from epitype.hosts.steps import TurnEnd
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook
from epitype.runners import project
from epitype.turns.actions import Message
from epitype.turns.moments import DUE, MESSAGE

_HABIT = 4  # broken turns, if they are also more than a quarter of those that are known
_COMMITS = 30


def untaken(book: Rulebook) -> Iterator[Tally]:
    """Without those that another rule covers, or that the owner has had and retired."""
    had: list[Rule] = [rule for rule in book.rules if isinstance(rule, Decision)]
    for choice in adoption.untried(book.scope).safe:
        rules = [choice.rule] if isinstance(choice, Trial) else []
        for rule in choice.rules if isinstance(choice, TeamRules) else rules:
            if isinstance(rule, Decision) and rule.key not in book.decisions:
                had.append(rule)
                yield Tally(rule, ADOPT)
    for name in presets.every():
        rule = decision.preview(book.scope, presets.request_for(name))
        can_break = not all(checks.get(each).asks_first for each in rule.checks)
        if can_break and not any(other.key == name or _covers(other, rule) for other in had):
            yield Tally(rule, PRESET)


def _covers(rule: Rule, preset: Rule) -> bool:
    """Whether `rule` is about the same thing, if perhaps in other words."""
    if "requires_tests" in preset.checks:
        runs_tests = any("test" in entry for entry in rule.entries("requires_run"))
        return runs_tests or "requires_tests" in rule.checks
    return all(
        set(preset.entries(name)) <= set(rule.entries(name)) and name in rule.checks
        for name in preset.checks
    )


def is_foreign(book: Rulebook, tally: Tally) -> bool:
    """Whether the project plainly does not follow a ready-made rule, which would only scold."""
    moments = {moment for name in tally.rule.checks for moment in tally.rule.moments(name)}
    checkout = book.scope.project.checkout
    if not tally.broken:
        return False
    if DUE in moments:  # an agent that never runs the tests is news, if there are tests
        has_tests = "requires_tests" in tally.rule.checks and project.test_command(checkout)
        return not (tally.kept or has_tests)
    is_habit = tally.broken >= _HABIT and 3 * tally.broken > tally.kept
    return is_habit or (MESSAGE in moments and _is_usual_in_commits(book, tally.rule))


def _is_usual_in_commits(book: Rulebook, rule: Rule) -> bool:
    checkout, texts = book.scope.project.checkout, []
    with suppress(EpitypeError):  # no git, or no commit
        asked = ("log", "-z", f"-{_COMMITS}", "--no-merges", "--no-show-signature", "--format=%B")
        texts = git.names(checkout, *asked)
    messages = [Message(text, "a commit", TurnEnd(), checkout) for text in texts]
    world = CheckoutWorld(book.scope.project, messages=messages)
    found = judge(Rulebook.of(book.scope, rule), [TurnEnd()], world)
    return 2 * len({each.step for each in found if each.result == BROKEN}) > len(texts)
