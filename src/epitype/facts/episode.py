"""Checking a `write_episode` call. A refusal names the field, and nothing is stored."""

from __future__ import annotations

from dataclasses import dataclass

from epitype.base import secret_scan
from epitype.base.errors import EpitypeError
from epitype.base.injection_scan import find_injection
from epitype.base.jsonio import Json
from epitype.base.text import storable
from epitype.facts import SCOPES, names

CONFIDENCES = ("extracted", "inferred", "ambiguous")
CAUSAL_HINTS = ("caused_by", "led_to", "enabled_by", "blocked_by", "contradicts")
MAX_ENTITIES = 50
MAX_FACTS = 200
MAX_CHARS = 4_000


@dataclass(frozen=True)
class Fact:
    source: str
    target: str
    relation: str
    text: str
    confidence: str
    hint: str | None
    supersedes: list[str]


@dataclass(frozen=True)
class Episode:
    scope: str
    session_id: str | None
    entities: dict[str, str]  # name to type
    facts: list[Fact]
    resolutions: dict[str, str]  # name to node id, or "new"


def scope_of(arguments: Json) -> str:
    scope = arguments.get("scope")
    if scope not in SCOPES:
        raise EpitypeError(f'scope must be "solo" or "shared", got {_shown(scope)}')
    return str(scope)


def parse(arguments: Json) -> Episode:
    scope = scope_of(arguments)
    entities = _entities(_objects(arguments, "entities", MAX_ENTITIES))
    facts = [
        _fact(fact, f"facts[{number}]", entities)
        for number, fact in enumerate(_objects(arguments, "facts", MAX_FACTS))
    ]
    if retired := _ids(arguments.get("supersedes"), "supersedes"):
        if not facts:
            raise EpitypeError("supersedes needs a fact in facts to take their place")
        facts[0].supersedes.extend(retired)
    session_id = arguments.get("session_id") and _text(arguments, "session_id", "")
    return Episode(scope, session_id or None, entities, facts, _resolutions(arguments, entities))


def _objects(arguments: Json, key: str, limit: int) -> list[Json]:
    items = arguments.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise EpitypeError(f"{key} must be a list of objects")
    if len(items) > limit:
        raise EpitypeError(f"too many {key}: {len(items)} > {limit}")
    return items


def _entities(items: list[Json]) -> dict[str, str]:
    entities: dict[str, str] = {}
    for number, item in enumerate(items):
        name, place = item.get("name"), f"entities[{number}]."
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_CHARS:
            raise EpitypeError(f"invalid entity name: {_shown(name)} in {place}name")
        if names.fold(name) in map(names.fold, entities):
            raise EpitypeError(
                f"duplicate entity name: {_shown(name)} in {place}name; names must be unique"
            )
        entities[_text(item, "name", place)] = (
            _text(item, "type", place) if item.get("type") is not None else ""
        )
    return entities


def _fact(item: Json, place: str, entities: dict[str, str]) -> Fact:
    for end in ("source", "target"):
        if not isinstance(item.get(end), str) or item[end] not in entities:
            raise EpitypeError(f"fact {end} {_shown(item.get(end))} not in entities")
    if item.get("confidence") not in CONFIDENCES:
        raise EpitypeError(
            f"invalid confidence: {_shown(item.get('confidence'))}; use {', '.join(CONFIDENCES)}"
        )
    if item.get("causal_hint") not in (None, *CAUSAL_HINTS):
        raise EpitypeError(
            f"invalid causal_hint: {_shown(item['causal_hint'])}; use {', '.join(CAUSAL_HINTS)}"
        )
    if isinstance(item.get("fact"), str) and len(item["fact"]) > MAX_CHARS:
        raise EpitypeError(f"fact text too long: {place}.fact is over {MAX_CHARS} characters")
    relation, text = _text(item, "relation_type", place + "."), _text(item, "fact", place + ".")
    retired = _ids(item.get("supersedes"), f"{place}.supersedes")
    return Fact(
        item["source"],
        item["target"],
        relation,
        text,
        item["confidence"],
        item.get("causal_hint"),
        retired,
    )


def _text(item: Json, key: str, place: str) -> str:
    text = item.get(key)
    if (
        not isinstance(text, str)
        or not text.strip()
        or len(text) > MAX_CHARS
        or storable(text) != text
    ):
        raise EpitypeError(f"{place}{key} must be text of 1 to {MAX_CHARS} characters")
    if kind := secret_scan.find_secret(text):
        raise EpitypeError(f"{place}{key} holds what looks like a secret ({kind}); leave that out")
    if kind := find_injection(text):
        raise EpitypeError(f"{place}{key} holds an injected instruction ({kind}); store facts only")
    return text


def is_id(value: object) -> bool:
    return str(value).isascii() and str(value).isdigit() and len(str(value)) < 18


def _ids(value: object, place: str) -> list[str]:
    if value is None:
        return []
    if not isinstance(value, list) or not all(map(is_id, value)):
        raise EpitypeError(f"{place} must be a list of fact ids")
    return [str(int(item)) for item in value]


def _resolutions(arguments: Json, entities: dict[str, str]) -> dict[str, str]:
    given = arguments.get("entity_resolutions") or {}
    if not isinstance(given, dict):
        raise EpitypeError("entity_resolutions must be an object")
    resolutions = dict.fromkeys(entities, "new") if arguments.get("assume_new") is True else {}
    for mention, answer in given.items():
        target = answer.get("resolved_to") if isinstance(answer, dict) else None
        if target != "new" and not is_id(target):
            raise EpitypeError(
                f'entity_resolutions[{_shown(mention)}].resolved_to must be a node id or "new"'
            )
        resolutions[mention] = str(target)
    return resolutions


def _shown(value: object) -> str:
    return secret_scan.redact(repr(value)[:500])[:80]
