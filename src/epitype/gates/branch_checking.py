"""`check` of a range. The rules of its base hold too, so no branch passes by changing a rule."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from epitype.gates import committed_rules, diff
from epitype.gates.checking import Checking, one_per_line
from epitype.gates.ranges import Range
from epitype.gates.verdict import PASS, Verdict
from epitype.rules import schema
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.turns.moments import MESSAGE


class BranchChecking:
    """`book` has the work tree's rules, by which `checking` judges. It keeps the unjudged."""

    def __init__(self, book: Rulebook, checking: Checking, changed: Range, with_team: bool) -> None:
        self._range = changed
        self._checking = checking
        tips = [changed.tip] if changed.is_committed else []
        self._rules_at = {
            commit: committed_rules.at(book.scope, commit, with_team)
            for commit in {*changed.bases, *changed.forks, *tips}
        }
        self._at_tip = self._rules_at[changed.tip] if tips else book
        others = [_beyond(self._rules_at[commit], book) for commit in (*changed.bases, *tips)]
        self._others = [Checking(each, is_only=True) for each in others if each.decisions]
        self._reads_messages = any(each.at(MESSAGE) for each in (book, *others))

    def of_diff(self) -> list[Verdict]:
        diffs = diff.of_range(self._range)
        return self._by_all(lambda checking: checking.of_diffs(diffs))

    def of_messages(self) -> Iterator[tuple[str, Verdict]]:
        """Each with its commit."""
        for commit in self._range.commits() if self._reads_messages else ():
            message = commit.message, commit.rels, f"commit {commit.id[:7]}"
            found = self._by_all(lambda checking: checking.of_message(*message))  # noqa: B023
            yield from ((commit.id, each) for each in found if each.outcome != PASS)

    def changed_rules(self) -> Iterator[tuple[Rule, str]]:
        """Each rule that the range itself ends, loosens or waives, and which of these it does."""
        new = self._at_tip
        for old in (self._rules_at[fork] for fork in self._range.forks[:1]):
            for rule in old.decisions.values():
                kept = [each for each in new.live(rule.key) if _is_version(each, rule)]
                waivers = (each for each in new.waivers if _is_version(each, rule))
                if not kept:
                    yield rule, "ends"
                elif all(schema.loosens(rule, r) or r.warns > rule.warns for r in kept):
                    yield rule, "loosens"
                elif {each.rel for each in waivers} - {each.rel for each in old.waivers}:
                    yield rule, "waives"

    def _by_all(self, question: Callable[[Checking], list[Verdict]]) -> list[Verdict]:
        found = [
            each for checking in (self._checking, *self._others) for each in question(checking)
        ]
        for other in self._others:
            self._checking.unjudged |= other.unjudged
        return list(one_per_line(found).values())


def _is_version(rule: Rule, of: Rule) -> bool:
    return rule.key == of.key and os.path.realpath(rule.vault) == of.vault


def _beyond(committed: Rulebook, book: Rulebook) -> Rulebook:
    """`committed` without the rules by which `book` judges alike, and with the person's waivers."""
    rest = Rulebook(committed.scope, committed.catalogs)
    alike = {rule.digest for rule in book.decisions.values() if not book.waivers_of(rule)}
    rest.decisions = {name: r for name, r in rest.decisions.items() if r.digest not in alike}
    folders = {cards.vault.path for cards in rest.catalogs}
    rest.waivers += [each for each in book.waivers if os.path.realpath(each.vault) not in folders]
    return rest
