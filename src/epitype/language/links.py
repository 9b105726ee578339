"""The links in a Markdown text, outside its code."""

import re
from urllib.parse import unquote

from epitype.language.prose import mask_code

_MARKDOWN_LINK = re.compile(r"\]\(<?([^()<>#\n:]{1,300}\.md)(?:#[^)\n]{0,200})?>?\)", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[([^\[\]|#\n]{1,200})(?:[|#][^\[\]\n]{0,200})?\]\]")


def to_files(text: str) -> list[str]:
    return (
        [unquote(target) for target in _MARKDOWN_LINK.findall(mask_code(text))]
        if "](" in text
        else []
    )


def to_names(text: str) -> list[str]:
    return [name.strip() for name in _WIKI_LINK.findall(mask_code(text))] if "[[" in text else []
