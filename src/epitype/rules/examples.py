"""A rule's own examples, which it must stop or must pass.

An example is steps joined by " then ": `write PATH`, `write PATH: TEXT`, `read PATH`,
`run COMMAND`, `commit MESSAGE` or `say TEXT`. Any other text is what the rule is about: code
for a ban, a path for `protected`, a command for `deny_commands`, and so on.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from epitype import checks
from epitype.base import globs
from epitype.base.deadline import PatternTimeout
from epitype.checks.check import BLOCK, Check, Judgement
from epitype.rules.change import Batch, KnownWrite
from epitype.rules.model import Rule
from epitype.rules.turn import Deed, Message, Turn
from epitype.shell import effects

MUST_STOP, MUST_PASS = FIELDS = "must_stop", "must_pass"

_VERB = "(?:write|read|run|commit|say) "
_NOWHERE = os.path.abspath(os.path.join(os.sep, "epitype-example"))


def failures(rule: Rule, field: str, examples: Sequence[str]) -> Iterator[str]:
    """A sentence for each example of `field` on which `rule` does the opposite."""
    for example in examples:
        try:
            if stops(rule, example) != (field == MUST_STOP):
                does = "passes" if field == MUST_STOP else "stops"
                yield f"the rule {does} its `{field}` example {example[:80]!r}"
        except PatternTimeout:
            yield f"a regex is too slow on the example {example[:80]!r}"


def stops(rule: Rule, example: str) -> bool:
    for check in map(checks.get, rule.checks):
        script = example
        if not re.match(_VERB, example):
            script = check.example.replace("{path}", _sample_path(rule)).replace("{}", example)
        if any(found.outcome == BLOCK for found in _act_out(check, rule, script)):
            return True
    return False


def _sample_path(rule: Rule) -> str:
    glob = globs.alternatives(rule.paths[0])[0].strip("/") if rule.paths else "example.*"
    path = re.sub(r"\*+|\?|\[.*?\]", "x", glob)
    return path if "." in path.rpartition("/")[2] else f"{path}/example.x"


class _Scene(Batch):
    def __init__(self) -> None:
        super().__init__(())
        self.read: list[str] = []

    def has_read(self, glob: str, checkout: str) -> bool:
        return any(globs.matches_any([glob], rel) for rel in self.read)


def _act_out(check: Check, rule: Rule, script: str) -> Iterator[Judgement]:
    entries, scene = rule.entries(check.field), _Scene()
    deeds: list[Deed] = []
    messages = []
    for step in re.split(f" then (?={_VERB})", script):
        verb, _, rest = step.partition(" ")
        if verb == "write":
            rel, _, text = rest.partition(": ")
            path = os.path.join(_NOWHERE, rel)
            deeds.append(Deed(rel))
            for change in scene.changes(KnownWrite(path, path, None, text), _NOWHERE):
                yield from check.judge_change(rule, entries, change) if rule.covers(rel) else ()
        elif verb == "run":
            deeds += [Deed(run=run) for run in effects.runs(rest, _NOWHERE)]
            yield from check.judge_command(rule, entries, rest)
        elif verb == "say":
            yield from check.judge_reply(rule, entries, rest, [])
        elif verb == "commit":
            messages.append(Message(rest))
        else:
            scene.read.append(rest)
    yield from check.judge_turn(rule, entries, Turn(deeds, messages))
