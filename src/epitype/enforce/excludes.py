"""Keeping the hosts' files out of `git add`, by a block of ours in `.git/info/exclude`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from epitype.base import files, git
from epitype.hosts.setup.plan import Plan, read_or_none

_OPENING, _CLOSING = "# Epitype keeps your own rules in these:\n", "# End of Epitype's.\n"
_BLOCK = re.compile(f"{re.escape(_OPENING)}.*?{re.escape(_CLOSING)}", re.DOTALL)


def path_in(common: str) -> str:
    return os.path.join(common, "info", "exclude")


def is_in(common: str) -> bool:
    return _OPENING in (files.read_text_if_any(path_in(common)) or "")


def write(plan: Plan, common: str, rels: Iterable[str]) -> None:
    """The block comes first, so that the rest stays byte for byte. Git skips only a leading BOM."""
    text = files.decode(read_or_none(path := path_in(common)) or b"")[0]
    lines = "".join(f"/{re.sub(r'([][*?])', _escaped, rel)}\n" for rel in sorted(set(rels)))
    block = f"{_OPENING}{lines}{_CLOSING}" if lines else ""
    if "".join(_BLOCK.findall(text)) != block:
        bom, rest = text[: text.startswith("\ufeff")], _BLOCK.sub("", text.removeprefix("\ufeff"))
        plan.write(path, files.encode(bom + block + rest, "utf-8") or None)


def is_overruled(checkout: str, rel: str) -> bool:
    """Whether a `!` in a `.gitignore`, which outranks our block, lets `git add` have the file."""
    found = git.answer(checkout, "check-ignore", "--verbose", "--no-index", "--", rel)
    return bool(re.search(r"(\.gitignore|info/exclude)\"?:\d+:!", found))


def _escaped(match: re.Match[str]) -> str:
    return f"\\{match[0]}"
