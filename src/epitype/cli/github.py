"""Printing under GitHub Actions, whose runner obeys commands that it finds in the output."""

import os

from epitype.base.text import inert
from epitype.cli.call import say

_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def tell(text: str, level: str, title: str, rel: str = "", line: int = 0) -> None:
    """Print a finding, and under Actions annotate its line too. `level` is one of GitHub's."""
    plain(text)
    if _is_listening():
        place = {"file": rel, "line": str(max(line, 1))} if rel else {}
        properties = ",".join(
            f"{name}={value.translate(_IN_A_PROPERTY)}"
            for name, value in (place | {"title": f"Epitype: {title}"}).items()
        )
        say(f"::{level} {properties}::{inert(text).translate(_IN_A_MESSAGE)}")


def plain(text: str) -> None:
    """A file's name or a rule's text must not be taken for a command."""
    if _is_listening():
        text = " ".join(inert(text).splitlines()).replace("##[", "## [")
        text = f"./{text}" if text.lstrip().startswith("::") else text
    say(text)


def _is_listening() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"
