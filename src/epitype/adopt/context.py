"""What the headings over a sentence, and the words after it, say about where its rule holds."""

from __future__ import annotations

import re

from epitype.adopt.statements import Statement
from epitype.adopt.suggest.clause import Fields, is_path
from epitype.adopt.suggest.left_over import EXCEPTION, PART
from epitype.base.text import clip
from epitype.language import prose

_TAKES_BACK = r"\W*(?:skip|except|exception|unless|however|but|(?:this|that) (?:only|does not))\b"
_LEAVE = r"\b(?:skip|may(?=\W*$| use| still)|can (?:still|keep))\b"
_NOT_BINDING = r"^\W*(?:optional|myths?)\b|\b(?:deprecated|old|obsolete) rules\b|no longer appl"
_OCCASION = r"^\W*(?:if|when|adding|creating|updating|upgrading|how to)\b"
_ABOUT_TESTS = r"\b(?:tests?|testing|e2e)\b"
_STEPS = ("requires_run", "requires_tests", "requires_change")


def folders(statement: Statement) -> list[str]:
    """Those that the nearest heading names, as in "Web pages (`web/`)"."""
    for heading in reversed(statement.headings):
        named = re.findall(r"(?<![\w/.-])[\w.][\w./-]*/(?:\*\*)?(?![\w*])", heading)
        if named and all(map(is_path, named)):
            return [f"{each.rstrip('/*')}/**" for each in named]
    return []


def limit_on(statement: Statement, following: Statement | None, fields: Fields) -> str:
    """Words outside the sentence by which these fields may not always hold; "" if none."""
    if found := re.search(f"(?:{EXCEPTION}|{_LEAVE}).*", statement.rest, re.IGNORECASE):
        return clip(found[0], 60)
    if statement.label and not statement.lead:
        return clip(statement.label, 60)
    is_beside = following and following.headings == statement.headings
    if following and is_beside and _takes_back(following.text, statement.text):
        return clip(following.text, 60)
    for heading in statement.headings:
        if re.search(_NOT_BINDING, heading, re.IGNORECASE):
            return clip(heading, 60)
    if fields.get("paths") or folders(statement):
        return ""
    if any(map(fields.get, _STEPS)):
        limiting = PART if fields.get("when_command") else f"{_OCCASION}|{PART}"
    else:
        limiting = f"{_OCCASION}|{_ABOUT_TESTS}" if fields.get("forbid") else r"^\W*if\b"
    for heading in statement.headings[1:] or statement.headings:  # the first is the file's title
        if re.search(limiting, prose.mask_code(heading), re.IGNORECASE):
            return clip(heading, 60)
    return ""


def _takes_back(following: str, rule: str) -> bool:
    """True for "Skip that for docs", and for leave to do what the rule names."""
    names = (rule[start:end].strip("`") for start, end in prose.inline_code(rule))
    is_leave = re.search(rf"{EXCEPTION}|\bmay\b(?! not)", following, re.IGNORECASE)
    return bool(re.match(_TAKES_BACK, following, re.IGNORECASE)) or (
        bool(is_leave) and any(f"`{name}" in following for name in names)
    )
