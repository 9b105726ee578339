"""Codex's `config.toml`, edited as text: only the lines of our own table are ever touched."""

from __future__ import annotations

import json
import re
import tomllib
from contextlib import suppress
from typing import NamedTuple

from epitype.base import files
from epitype.base.jsonio import Json, object_at
from epitype.base.projects import Project
from epitype.hosts.setup import servers
from epitype.hosts.setup.documents import UnusableFile, substance
from epitype.hosts.setup.plan import read_or_none


class _Statement(NamedTuple):
    """A table's heading, a comment, a blank line, or a key with all the lines of its value."""

    text: str
    data: Json


class TomlFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.original = read_or_none(path)
        self._text, self._encoding = files.decode(self.original or b"")
        self.data = self._parse(self._text, "it is not valid TOML")

    def _parse(self, text: str, cause: str) -> Json:
        try:
            return tomllib.loads(text.removeprefix("\ufeff"))
        except tomllib.TOMLDecodeError as error:
            raise self._unusable(f"{cause} ({error})") from None

    def _unusable(self, cause: str) -> UnusableFile:
        return UnusableFile(self.path, cause, "Correct the file, or install with --no-mcp.")

    @property
    def server(self) -> Json:
        return object_at(self.data.get("mcp_servers"), servers.NAME)

    def trusts(self, project: Project) -> bool:
        projects = object_at(self.data, "projects")
        places = (project.start, project.checkout, project.root)
        return any(object_at(projects, place).get("trust_level") == "trusted" for place in places)

    def with_server(self, values: Json) -> bytes | None:
        """The file with these values in our table. None takes a key out."""
        if all(self.server.get(key) == value for key, value in values.items()):
            return self.original
        newline = "\r\n" if "\r\n" in self._text else "\n"
        ours = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}{newline}"
            for key, value in values.items()
            if value
        ]
        statements = _statements(self._text)
        texts = [each.text for each in statements]
        if tables := _our_tables(statements):
            start, end = tables[0]
            body = statements[start + 1 : end]
            texts[start + 1 : end] = ours + [e.text for e in body if not e.data.keys() & values]
        else:
            gap = newline * (2 - self._text.endswith("\n")) if self._text else ""
            texts += [gap, f"[mcp_servers.{servers.NAME}]{newline}", *ours]
        return self._checked("".join(texts))

    def without_server(self) -> bytes | None:
        if not servers.our_argv(self.server):
            return self.original
        statements = _statements(self._text)
        for start, end in reversed(_our_tables(statements)):
            blank_before = start > 0 and not statements[start - 1].text.strip()
            del statements[start - blank_before : end]
        return self._checked("".join(each.text for each in statements))

    def _checked(self, text: str) -> bytes:
        cause = "its `mcp_servers` is written in a form that cannot be extended"
        if _others(self._parse(text, cause)) != _others(self.data):
            raise self._unusable(cause)
        return files.encode(text, self._encoding)


def _statements(text: str) -> list[_Statement]:
    statements, pending = [], ""
    for line in re.findall(r".*\n|.+", text):
        pending += line
        with suppress(tomllib.TOMLDecodeError):
            statements.append(_Statement(pending, tomllib.loads(pending.removeprefix("\ufeff"))))
            pending = ""
    return statements


def _our_tables(statements: list[_Statement]) -> list[tuple[int, int]]:
    """Each ends at its last value: a comment after that belongs to what follows."""
    tables: list[tuple[int, int]] = []
    inside = False
    for number, (text, data) in enumerate(statements):
        if text.lstrip("\ufeff \t").startswith("["):
            inside = servers.NAME in object_at(data, "mcp_servers")
            tables += [(number, number + 1)] if inside else []
        elif inside and data:
            tables[-1] = tables[-1][0], number + 1
    return tables


def _others(data: Json) -> Json:
    listed = object_at(data, "mcp_servers")
    kept = {name: server for name, server in listed.items() if name != servers.NAME}
    return substance({**data, "mcp_servers": kept})
