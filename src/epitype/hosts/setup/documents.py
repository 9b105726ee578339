"""A host's JSON file, changed without disturbing its encoding, line ends or indentation."""

from __future__ import annotations

import copy
import json
import re

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import well_formed
from epitype.hosts.setup.plan import read_or_none


class UnusableFile(EpitypeError):
    def __init__(
        self, path: str, cause: str, fix: str = "Correct the file and run this again."
    ) -> None:
        super().__init__(f"{path} was left untouched: {cause}. {fix}")
        self.diagnosis = f"{path} cannot be loaded: {cause}"


class JsonFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.original = read_or_none(path)
        text, self._encoding = files.decode(self.original or b"")
        self.has_bom = text.startswith("\ufeff")
        self._text = text.removeprefix("\ufeff")
        self._parsed = self._parse()
        self.data: Json = copy.deepcopy(self._parsed)

    def _parse(self) -> Json:
        if well_formed(self._text) != self._text:
            raise self.unusable("it is not UTF-8")
        try:
            data = (
                json.loads(self._text, object_pairs_hook=self._without_repeats)
                if self._text.strip()
                else {}
            )
        except json.JSONDecodeError as error:
            rest, before = self._text[error.pos :].lstrip(), self._text[: error.pos].rstrip()
            cause = f"broken JSON ({error.msg})"
            if rest.startswith(("//", "/*", "#")):
                cause = "a comment, which JSON does not allow,"
            elif "trailing comma" in error.msg or (
                before.endswith(",") and rest.startswith(("}", "]"))
            ):
                cause = "a trailing comma, which JSON does not allow,"
            raise self.unusable(f"it has {cause} on line {error.lineno}") from None
        except RecursionError:
            raise self.unusable("it is nested too deeply") from None
        if not isinstance(data, dict):
            raise self.unusable("it does not hold a JSON object")
        return data

    def _without_repeats(self, pairs: list[tuple[str, object]]) -> Json:
        data = dict(pairs)
        if len(data) < len(pairs):
            keys = [key for key, _ in pairs]
            raise self.unusable(f'it gives "{max(keys, key=keys.count)}" twice')
        return data

    def unusable(self, cause: str) -> UnusableFile:
        return UnusableFile(self.path, cause)

    def object_at(self, key: str) -> Json:
        value = self.data.setdefault(key, {})
        if not isinstance(value, dict):
            raise self.unusable(f'"{key}" is not an object')
        return value

    def list_in(self, key: str, inner: str) -> list[object]:
        value = self.object_at(key).setdefault(inner, [])
        if not isinstance(value, list):
            raise self.unusable(f'"{key}.{inner}" is not a list')
        return value

    def tidy(self, key: str) -> None:
        """Drop the containers under `key` that have become empty here."""
        section, before = self.data.get(key), self._parsed.get(key)
        if isinstance(section, dict):
            for name in [name for name, value in section.items() if value == []]:
                if not (isinstance(before, dict) and before.get(name) == []):
                    del section[name]
            if not section and before != {}:
                del self.data[key]

    def rendered(self) -> bytes | None:
        if self.data == self._parsed:
            return self.original
        margin = re.search(r'\n([ \t]+)"', self._text)
        one_line = bool(self._parsed) and "\n" not in self._text.strip()
        text = json.dumps(
            self.data, indent=None if one_line else margin[1] if margin else 2, ensure_ascii=False
        )
        text += "\n" if self._text.endswith("\n") or not self._parsed else ""
        text = text.replace("\n", "\r\n") if "\r\n" in self._text else text
        return (("\ufeff" if self.has_bom else "") + text).encode(
            self._encoding, "backslashreplace"
        )


def substance(data: Json) -> Json:
    """`data` without the empty containers that install may have made, to compare two files."""
    kept = dict(data)
    for key in ("hooks", "permissions", "mcpServers", "mcp_servers"):
        if isinstance(section := kept.get(key), dict):
            kept[key] = {name: value for name, value in section.items() if value != []}
            if not kept[key]:
                del kept[key]
    return kept
