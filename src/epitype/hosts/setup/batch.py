"""Any path in a batch file, whatever the console's code page.

cmd.exe decodes a script by that code page, so ours are pure ASCII. It reads file names as Unicode,
so all other letters travel in the name of an empty file beside the script.
"""

from __future__ import annotations

import re

from epitype.base.text import checksum

PREFIX = "epitype-letters-"

_LOADER = 'pushd "%~dp0"\nfor %%F in ({}.*) do set "EPITYPE_LETTERS=%%~xF"\npopd'
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


class Letters:
    """Those of `paths`. A script runs `loader`, and can then name any of them as `quoted`."""

    def __init__(self, paths: list[str]) -> None:
        runs = dict.fromkeys(run for path in paths for run in _BEYOND_ASCII.findall(path))
        self._extension = "." + "".join(runs)
        stem = f"{PREFIX}{checksum(self._extension):x}"
        self.loader = _LOADER.format(stem) if runs else ""
        self.file_names = [stem + self._extension] if runs else []

    def quoted(self, path: str) -> str:
        text = _BEYOND_ASCII.sub(self._reference, path.replace("%", "%%"))
        return f'"{text}."' if text.endswith("\\") else f'"{text}"'  # `\"` would close nothing

    def _reference(self, run: re.Match[str]) -> str:
        before = self._extension.partition(run[0])[0]
        return f"%EPITYPE_LETTERS:~{_units(before)},{_units(run[0])}%"


def _units(text: str) -> int:
    """cmd.exe counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
