"""What a tool is, and what it knows of its caller."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from epitype.authority.waiting import Asker
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.vault.vaults import Scope

TEXT: Json = {"type": "string"}
TEXTS: Json = {"type": "array", "items": TEXT}
FLAG: Json = {"type": "boolean"}
NUMBER: Json = {"type": "integer"}

_TYPES = {"string": str, "array": list, "boolean": bool, "integer": int, "object": dict}


@dataclass(frozen=True)
class Caller:
    scope: Scope
    host: str
    session_id: str
    is_subagent: bool
    shows_notices: bool = True

    @property
    def asker(self) -> Asker:
        return Asker(self.host, self.session_id, self.shows_notices)


@dataclass(frozen=True)
class Tool:
    """With `checks_itself`, bad arguments reach `run`, which answers in its own format."""

    name: str
    description: str
    run: Callable[[Caller, Json], Json]
    required: Json
    optional: Json
    read_only: bool = False
    destructive: bool = False  # it can lose text; replacing a decision or fact keeps the old one
    checks_itself: bool = False

    def listing(self) -> Json:
        closed = {} if self.checks_itself else {"additionalProperties": False}
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": {**object_of(self.required, self.optional), **closed},
            "annotations": {
                "readOnlyHint": self.read_only,
                "destructiveHint": self.destructive,
                "openWorldHint": False,
            },
        }

    def check(self, arguments: Json) -> None:
        check_against(self.name, self.required, self.optional, arguments)


def check_against(subject: str, required: Json, optional: Json, arguments: Json) -> None:
    known = {**required, **optional}
    for name in required.keys() - arguments.keys():
        raise EpitypeError(f"`{name}` is required.")
    for name, value in arguments.items():
        if name not in known:
            raise EpitypeError(
                f"`{name:.40}` is no argument of {subject}. It takes: {', '.join(known)}."
            )
        if not _fits(value, schema := known[name]):
            kind = f"list of {schema['items']['type']}s" if "items" in schema else schema["type"]
            raise EpitypeError(f"`{name}` must be of type {kind}.")


def _fits(value: object, schema: Json) -> bool:
    if type(value) is not _TYPES[schema["type"]]:
        return False
    return not isinstance(value, list) or all(_fits(item, schema["items"]) for item in value)


def object_of(required: Json, optional: Json) -> Json:
    return {"type": "object", "properties": {**required, **optional}, "required": list(required)}


def noted(schema: Json, description: str) -> Json:
    return {**schema, "description": description}
