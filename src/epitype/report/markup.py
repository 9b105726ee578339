"""Building HTML so that text is escaped unless it is already markup."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape


class Markup(str):
    """Text that is HTML."""


Content = str | int | Iterable["Content"]


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, (str, int)):
        return Markup(escape(str(content)))
    return Markup("".join(map(joined, content)))


def tag(name: str, /, *content: Content, **attributes: str) -> Markup:
    """A trailing `_` lets an attribute be a keyword: `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{joined(content)}</{name}>")
