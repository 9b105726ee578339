"""Well-known rules in their usual words, and the choice of a package manager."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from epitype.adopt import presets
from epitype.adopt.known_tools import FAMILIES
from epitype.adopt.suggest.clause import NEVER, UNLESS_ASKED, Fields, RuleSentence, Suggestion
from epitype.adopt.suggest.left_over import EXCEPTION
from epitype.base import files
from epitype.base.jsonio import Json

# "Never" reaches every item of a list that ends in "or", but not past a mere comma.
_OTHERS = r"(?P<others>[^.;:—(]{1,60}?(?:,? n?or |, (?=[^.;:—(]*\bn?or )))??"
_VERB = r"(?:(?:use|using|run|running|do an?|pass|git|any) )?"
_TEXT_PLACES = {
    "forbidden_text": r"\b(?:code|file content|files?|anywhere(?! in))\b",
    "forbidden_in_commits": (
        r"\b(?:commit messages?|commits?|pr (?:titles|descriptions)|prs?|pull requests?"
        r"|anywhere(?! in))\b"
    ),
    "forbidden_in_replies": (
        r"\b(?:(?:chat |your )?(?:repl(?:y|ies)|responses?|answers?)|chat|anywhere(?! in))\b"
    ),
}
_LIMITED = re.compile(rf"{EXCEPTION}|\b(?:if|when|only|without|but)\b", re.IGNORECASE)
_NOT_FIELDS = ("allow", "must_stop", "must_pass")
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
    r"|(?:as|for) (?:the |all |our |its )?(?:python )?(?:package|dep)))"
    r"(?: only| (?:as|for)(?: (?:the|all|our|its|python|package|dependenc\w+|manage\w+|and|scripts?"
    r"|execution|running|operations|installation)\b)+)?",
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
        if isinstance(value, list) and name not in _NOT_FIELDS
    }
    read = match[0].split(match.groupdict().get("others") or "\0")
    condition = idiom.get("leaves_out", "")
    if idiom.get("loose"):  # the words around it only say the same again
        read += [part for part in re.split("[;—]", clause.text) if not _LIMITED.search(part)]
    if idiom.get("is_text"):
        named = {field: clause.find(place) for field, place in _TEXT_PLACES.items()}
        read += [" in ", *(each[0] for found in named.values() for each in found)]
        fields = {name: fields[name] for name in named if named[name]} or {
            "forbidden_in_replies": fields["forbidden_in_replies"]
        }
        condition = "" if any(named.values()) else f"{match[0]}, but where?"
    commands = fields.pop("deny_commands", None) if clause.find(UNLESS_ASKED) else None
    if commands or "ask_commands" in fields:
        fields["ask_commands"] = commands or fields["ask_commands"]
        read += [each[0] for each in clause.find(f"{UNLESS_ASKED}|automatically|on your own")]
    found = clause.suggests(key, fields | clause.limits, *read, condition=condition)
    return replace(found, in_words=idiom.get("in_words", ""))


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
            yield spelled.suggests(FAMILIES[name], fields, match[0])
