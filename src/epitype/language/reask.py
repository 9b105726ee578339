"""Finding a question that asks the owner to make a settled choice again."""

from epitype.base.text import Span, is_word_char
from epitype.language.script import fold


def reopening_question(reply: str, aliases: list[str], ruling: str) -> str | None:
    """The first sentence of `reply` that reopens the choice which `aliases` name, if any."""
    folded = fold(reply)
    spans = sorted(span for alias in aliases for span in _find(fold(alias).strip(), folded))
    if not spans:
        return None
    # Most replies name no alias, and need not pay for loading the vocabulary.
    from epitype.language.question import first_reopening

    return first_reopening(reply, spans, aliases, ruling)


def _find(alias: str, text: str) -> list[Span]:
    """Where `alias`, or its plural, stands as whole words."""
    spans = []
    start = text.find(alias) if alias else -1
    while start >= 0:
        end = start + len(alias)
        end += text[end : end + 1] == "s"
        joins_left = is_word_char(alias[0]) and is_word_char(text[start - 1 : start])
        joins_right = is_word_char(alias[-1]) and is_word_char(text[end : end + 1])
        if not joins_left and not joins_right:
            spans.append((start, end))
        start = text.find(alias, end)
    return spans
