"""What a proposal stops, for the person who is to accept it, and so without a regex."""

from __future__ import annotations

import re

from epitype.adopt.proposals import Proposal
from epitype.base.text import clip, one_line
from epitype.fields.lists import Commands, Globs, ListField
from epitype.gates.examples import MUST_PASS, MUST_STOP
from epitype.language import patterns
from epitype.rules import schema
from epitype.rules.model import Decision

_AROUND_THE_TEXT = r"(?s)^(?:.* then )?(?:write \S+: |commit |say )|^given \S+: | then .*"


def what_it_stops(proposal: Proposal, rule: Decision) -> list[str]:
    phrases = (schema.phrase(rule, name, _spoken(proposal, rule, name)) for name in rule.checks)
    return list(filter(None, phrases))


def _spoken(proposal: Proposal, rule: Decision, name: str) -> list[str] | None:
    """The field's entries, with words in the place of its regexes; None if it has none."""
    field = schema.get(name)
    if not isinstance(field, ListField) or isinstance(field, (Globs, Commands)):
        return None
    entries = rule.entries(name)
    plain = [each for each in entries if field.label(each) != each or patterns.is_literal(each)]
    if plain == entries:
        return None
    examples = proposal.asked.examples.get(MUST_PASS if name.startswith("requires") else MUST_STOP)
    sample = clip(one_line(re.sub(_AROUND_THE_TEXT, "", examples[0])), 45) if examples else ""
    words = proposal.in_words or (f'text like "{sample}"' if sample else "what the line describes")
    return [*plain, patterns.from_literal(words)]
