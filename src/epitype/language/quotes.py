"""Telling quoted speech and quoted output from a name or command that is merely set off."""

from epitype.language import cues
from epitype.language.layout import quotations
from epitype.language.words import Word, cues_of

_LONGEST_LABEL = 3


def unquoted(text: str, words: list[Word]) -> list[Word]:
    """The `words` of `text`, with each borrowed quotation reduced to one that carries no cue."""
    for start, end in quotations(text):
        inside = [at for at, word in enumerate(words) if start <= word.start < end]
        if inside and _is_borrowed(text[start:end], words[inside[0] : inside[-1] + 1]):
            words[inside[0] : inside[-1] + 1] = [Word("…", start, end)]
    return words


def _is_borrowed(quotation: str, words: list[Word]) -> bool:
    if quotation[0] == "`":
        complains = cues_of(words) & (cues.OUTPUT | cues.NOT | cues.FAULT | cues.MODAL)
        return len(words) > 2 and bool(complains or "error" in quotation.lower())
    return len(words) > _LONGEST_LABEL or (len(words) > 1 and bool(cues_of(words) & cues.NOT))
