"""A rule's own examples, which it must stop or must pass.

An example is steps, as `worlds/staged.py` reads them. Any other text is what the rule is about:
code for a ban, a path for `protected`, a command for `deny_commands`, and so on.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from epitype import checks, conditions
from epitype.base import globs
from epitype.base.config import Config, Home
from epitype.checks.check import BROKEN
from epitype.gates.judge import judge
from epitype.gates.verdict import Verdict
from epitype.gates.worlds import staged
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.turns.doubts import TooSlow
from epitype.vault.vaults import Scope

MUST_STOP, MUST_PASS = FIELDS = "must_stop", "must_pass"

_NOWHERE = os.path.abspath(os.path.join(os.sep, "epitype-example"))


def failures(rule: Rule, field: str, examples: Sequence[str]) -> Iterator[str]:
    """A sentence for each example of `field` on which `rule` does the opposite."""
    for example in examples:
        found = verdicts_on(rule, example)
        if any(isinstance(each.doubt, TooSlow) for each in found):
            yield f"a regex is too slow on the example {example[:80]!r}"
        elif any(each.result == BROKEN for each in found) != (field == MUST_STOP):
            does = "passes" if field == MUST_STOP else "stops"
            yield f"the rule {does} its `{field}` example {example[:80]!r}"


def verdicts_on(rule: Rule, example: str) -> list[Verdict]:
    book = Rulebook.of(Scope(Config(Home(_NOWHERE)), _NOWHERE), rule)
    if staged.is_steps(example):
        return _played(book, rule, example)
    path = _sample(rule.paths[0]) if rule.paths else "example.x"
    path = path if "." in path.rpartition("/")[2] else f"{path}/example.x"
    scripts = {name: checks.get(name).example.replace("{path}", path) for name in rule.checks}
    return [
        verdict
        for name, script in scripts.items()
        for verdict in _played(book, rule, script.replace("{}", example))
        if verdict.check == name
    ]


def _played(book: Rulebook, rule: Rule, script: str) -> list[Verdict]:
    """The steps start where the rule's conditions hold."""
    world = staged.StagedWorld(book.scope.project)
    for name, entries in rule.conditions.items():
        if step := conditions.get(name).example:
            world.play(step.replace("{}", _sample(entries[0])))
    world.play(script)
    return judge(book, world.steps(), world)


def _sample(glob: str) -> str:
    return re.sub(r"\*+|\?|\[.*?\]", "x", globs.alternatives(glob)[0].strip("/"))
