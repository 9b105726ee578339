"""The commands and paths that a host's feedback card is about, so that it can arrive there."""

from __future__ import annotations

from itertools import takewhile

from epitype.vault.card import Card

_MAX_COMMANDS = 10
_FEW_PATHS = 3  # a body that names more is describing a layout
_MAX_WORDS = 4

# An agent runs these all day, and a card names them only on the way to its point.
_LOOKS = frozenset(
    """cat cd diff echo export false find git grep head ls pwd read rg sed tail test true which
    git-blame git-diff git-fetch git-log git-show git-status""".split()
)


def of_feedback(card: Card) -> tuple[list[str], list[str]]:
    """Command patterns and globs, from what the card puts in backticks.

    The story under "Why:" does not count, and a single word counts only in the description.
    """
    paragraphs = card.body[:10_000].split("\n\n")
    rule = "\n".join(part for part in paragraphs if not part.lstrip("*# ").startswith("Why"))
    subject, body = _code_spans(card.description), _code_spans(rule)
    commands = [*map(_command, subject), *(each for each in map(_command, body) if " " in each)]
    paths = list(dict.fromkeys(filter(_is_path, body)))
    paths = [*filter(_is_path, subject), *(paths if len(paths) <= _FEW_PATHS else ())]
    return list(dict.fromkeys(filter(None, commands)))[:_MAX_COMMANDS], list(dict.fromkeys(paths))


def _code_spans(text: str) -> list[str]:
    return [span.strip() for line in text.splitlines() for span in line.split("`")[1:-1:2]]


def _command(span: str) -> str:
    """The leading words, up to the first that is a value or a placeholder."""
    words = list(takewhile(_is_command_word, span.split()))[:_MAX_WORDS]
    if not words or not words[0][0].isalpha() or ":" in words[0]:
        return ""
    name = "-".join(words[:2]) if words[0] == "git" else words[0]
    return "" if name in _LOOKS else " ".join(words)


def _is_command_word(word: str) -> bool:
    bare = word.replace("-", "").replace(":", "") if word[-1] != ":" else ""
    return word.isascii() and bare.isalnum() and (word.islower() or word[0] == "-")


def _is_path(span: str) -> bool:
    """Inside the project, and with a folder or an extension."""
    bare = span.translate(dict.fromkeys(b"/._-*"))
    return bare.isalnum() and not span.startswith(("/", "..", "-")) and ("/" in span or "." in span)
