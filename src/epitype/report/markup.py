"""Building HTML so that text is redacted and escaped unless it is already markup."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from epitype.base.secret_scan import redact
from epitype.base.text import inert


class Markup(str):
    """Text that is HTML."""


Content = str | int | Iterable["Content"]


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, (str, int)):
        return Markup(escape(redact(inert(str(content)), suspected=False)))
    return Markup("".join(map(joined, content)))


def tag(name: str, /, *content: Content, **attributes: str) -> Markup:
    """A trailing `_` lets an attribute be a keyword: `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{joined(content)}</{name}>")


def hint(text: str, command: str = "") -> Markup:
    return tag("p", text, " ", tag("code", command), class_="muted")
