"""Well-known rules in their usual words, and the choice of a package manager."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache

from epitype.adopt import presets
from epitype.adopt.known_tools import FAMILIES
from epitype.adopt.suggest.clause import NEVER, UNLESS_ASKED, Fields, RuleSentence, Suggestion, slug
from epitype.base import files
from epitype.base.jsonio import Json

# "Never" reaches every item of a list that ends in "or", but not past a mere comma.
_OTHERS = r"(?:[^.;:—(]{1,60}?(?:,? n?or |, (?=[^.;:—(]*\bn?or )))??"
_VERB = r"(?:(?:use|using|run|running|do an?|pass|git) )?"
_TEXT_PLACES = {
    "forbidden_text": r"\b(?:code|files?|comments?|docs|documentation|anywhere)\b",
    "forbidden_in_commits": r"\b(?:commits?|prs?|pull requests?|anywhere(?! in))\b",
    "forbidden_in_replies": r"\b(?:repl(?:y|ies)|responses?|answers?|chat|prose|anywhere(?! in))\b",
}
# A rival may still be needed for `npm view` or `npm publish`.
_NODE = {
    "npm": ["npm install", "npm i", "npm ci", "npm run", "npm test"],
    "pnpm": ["pnpm"],
    "yarn": ["yarn"],
    "bun": ["bun install", "bun add"],
}
_PYTHON = {"pip": ["pip install"], "uv": [], "poetry": ["poetry"]}
_MANAGER = r"`?(?P<name>npm|pnpm|yarn|bun|uv|poetry)`?(?![\w.-]*\w)"
_CHOICES = (
    rf"\buses? (?:only )?(?:node\S* \S+ (?:and|with) )?{_MANAGER}(?: v?\d\S*)?"
    r"(?= ?(?:[.,;(—–]|$|only|exclusively"
    r"|(?:as|for) (?:the |all |our |its )?(?:python )?(?:package|dep)))",
    rf"{_MANAGER} is (?:the|our) (?:only )?package manager",
    rf"\bpackage manager(?::| is) {_MANAGER}",
)


@cache
def _idioms() -> dict[str, Json]:
    own = tomllib.loads(files.read_text(os.path.join(os.path.dirname(__file__), "idioms.toml")))
    ready = presets.every()
    return {key: ready.get(key, {}) | idiom for key, idiom in own.items()}


def find(clause: RuleSentence) -> Iterator[Suggestion]:
    spelled = clause.with_code()
    for key, idiom in _idioms().items():
        if "unless" in idiom and spelled.find(idiom["unless"]):
            continue
        wordings = [rf"{NEVER}{_OTHERS}{_VERB}(?:{idiom['never']})"] if "never" in idiom else []
        wordings += [idiom["says"]] if "says" in idiom else []
        matches = (match for wording in wordings for match in spelled.find(wording))
        if match := next(
            (m for m in matches if spelled.is_order(m.start()) or idiom.get("loose")), None
        ):
            yield _finding(key, idiom, spelled, match)


def _finding(key: str, idiom: Json, clause: RuleSentence, match: re.Match[str]) -> Suggestion:
    fields: Fields = {
        name: value
        for name, value in idiom.items()
        if isinstance(value, list) and not name.startswith("must_")
    }
    any_end = bool(idiom.get("loose"))
    if idiom.get("is_text"):
        named = [field for field, place in _TEXT_PLACES.items() if clause.find(place)]
        fields = {field: fields[field] for field in named or ["forbidden_in_replies"]}
        any_end = bool(named)
    commands = fields.get("deny_commands") or fields.get("ask_commands")
    if commands and (clause.find(UNLESS_ASKED) or "ask_commands" in fields):
        is_plain = clause.find(UNLESS_ASKED) or not clause.find(
            r"\b(?:unless|until|without|only)\b"
        )
        condition = "" if is_plain else clause.condition(match)
        return Suggestion(key, {"ask_commands": commands}, condition)
    return Suggestion(key, fields | clause.limits, clause.condition(match, any_end))


def package_manager(clause: RuleSentence) -> Iterator[Suggestion]:
    """To choose one is to turn its rivals down."""
    spelled = clause.with_code()
    for match in (match for choice in _CHOICES for match in spelled.find(choice)):
        name = match["name"].lower()
        rivals = {
            key: each for key, each in (_NODE if name in _NODE else _PYTHON).items() if key != name
        }
        if spelled.is_order(match.start()) and not spelled.find(rf"\b(?:{'|'.join(rivals)})\b"):
            fields = {"deny_commands": [each for commands in rivals.values() for each in commands]}
            yield Suggestion(slug(FAMILIES[name]), fields, spelled.condition(match, any_end=True))
