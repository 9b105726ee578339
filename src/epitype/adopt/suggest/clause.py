"""A sentence made ready for patterns: its code is set aside, and so are the paths that limit it."""

from __future__ import annotations

import re
from copy import copy
from dataclasses import dataclass
from typing import Any

from epitype.adopt.known_tools import PROGRAMS
from epitype.base import globs
from epitype.language import prose
from epitype.shell.commands import simple_commands
from epitype.shell.invocation import as_typed

Fields = dict[str, Any]  # by the arguments of `record_decision`

_FIRST_MARK = 0xE000
CODE = "[\ue000-\uefff]"  # one character stands for each span of code
CODES = rf"{CODE}(?:(?:,? (?:n?or|and|and then|then) |, | ?[/或、和] ?){CODE})*"
NEVER = (
    r"(?:\b(?:never|(?:do|must|should|may|will|prefer) not(?: to)?|(?:don|mustn|shouldn|won)'?t"
    r"|stop|quit|avoid|no longer|no more|(?:are|'re) not)(?: ever| again)? "
    r"|(?:不要|不准|不許|不许|不能|不得|不可以?|不再|禁止|嚴禁|严禁|避免|請勿|请勿|別|别|不)再? ?)"
)
UNLESS_ASKED = (
    r"\b(?:unless|until|without|only (?:when|if|after)) "
    r"(?:(?:i|i've|me|my|the|user|user's|owner|you|you're|are|is|has|have|being|been|first|prior"
    r"|explicit(?:ly)?|specifically|directly|clearly|getting) )*"
    r"(?:ask|request|told|tell|instruct|permission|approv|authori[sz]|confirm|consent|says? so)\w*"
    r"(?: (?:me|you|first|to|do so|it|for|by|from|the|user|explicitly|otherwise)\b)*"
    r"|(?:未[經经]|[没沒]有)(?:我|用[户戶])?的?(?:明[确確])?(?:同意|允[许許]|[许許]可|授[权權])"
)
ADDRESS = (
    r"\b(?:we|you|i|agents?|claude|please|always|must|should|need to|strongly|absolutely|also"
    r"|just|try(?: hard)? to|make sure to|be sure to|remember to|this (?:project|repo\w*)) "
)
QUALIFIER = (
    r" (?:in|on|at|to|for|when|if|unless|with|without|outside|inside|from|as|directly|except"
    r"|during|while|that|which)\b"
)

_TESTS = ["*.test.*", "*.spec.*", "*_test.*", "test_*.py", "test/", "tests/", "__tests__/"]
_TESTS += ["spec/", "*Tests/"]
_PLACE = (
    rf",? ?\b(?<!not )(?<!never )(?<!n't )(?P<side>"
    r"(?P<but>except |(?:only )?(?:allowed|permitted|fine|ok|okay) (?:only )?)?"
    r"(?:in|inside|under|within)|outside)(?: of)? (?:the )?"
    rf"(?:(?P<paths>{CODES})(?: (?:folder|director(?:y|ies)|files))?"
    r"|tests|test files|(?P<product>(?:production|non-test|library) code))(?![\w-])"
)
_OPENING = r"(?:^|[:;,(—–，：；]| - |\b(?:and|but|so|then))\W*"


@dataclass(frozen=True)
class Suggestion:
    """`condition` is a part of the sentence that no field holds; "" if it was understood whole."""

    key: str
    fields: Fields
    condition: str = ""
    understood: tuple[str, ...] = ()  # the words that the fields stand for
    in_words: str = ""  # what its regex matches, for a person


class RuleSentence:
    def __init__(self, sentence: str) -> None:
        self.codes: list[str] = []
        self.limits: Fields = {}
        self.places: list[str] = []  # the words that gave the limits
        text, end = "", 0
        for start, stop in prose.inline_code(sentence):
            text += sentence[end:start] + chr(_FIRST_MARK + len(self.codes))
            self.codes.append(sentence[start:stop].strip("` "))
            end = stop
        text = (text + sentence[end:]).replace("*", "").replace("’", "'")
        self.whole = text
        self.text = re.sub(_PLACE, self._take_place, text, flags=re.IGNORECASE).strip(" ,")

    def _take_place(self, match: re.Match[str]) -> str:
        paths = self.codes_in(match["paths"]) if match["paths"] else _TESTS
        if match["paths"] and not all(is_path(each) and re.search("[/*]", each) for each in paths):
            return match[0]
        is_outside = bool(match["but"]) or match["side"].lower() == "outside"
        field = "except_paths" if is_outside != bool(match["product"]) else "paths"
        self.limits.setdefault(field, []).extend(paths)
        self.places.append(self.spelled(match[0]).lstrip(", "))
        return ""

    def find(self, pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, self.text, re.IGNORECASE))

    def codes_in(self, part: str) -> list[str]:
        places = (ord(mark) - _FIRST_MARK for mark in re.findall(CODE, part))
        return [self.codes[at] for at in places if at < len(self.codes) and self.codes[at]]

    def spelled(self, part: str) -> str:
        return re.sub(CODE, lambda mark: f"`{''.join(self.codes_in(mark[0]))}`", part)

    def with_code(self) -> RuleSentence:
        """For patterns that spell code out."""
        return self._reading(self.spelled(self.text))

    def with_places(self) -> RuleSentence:
        """For patterns that are about a path."""
        return self._reading(self.whole)

    def _reading(self, text: str) -> RuleSentence:
        other = copy(self)
        other.text = text
        return other

    def is_order(self, start: int) -> bool:
        """Whether the words at `start` tell the reader what to do, and describe nothing."""
        lead = self.text[:start]
        return not self.text[start].isascii() or bool(
            re.search(rf"{_OPENING}(?:{ADDRESS})*$", lead, re.IGNORECASE)
        )

    def suggests(self, key: str, fields: Fields, *read: str, condition: str = "") -> Suggestion:
        """`read` are the words that were understood."""
        return Suggestion(
            slug(key), fields, self.spelled(condition), tuple(map(self.spelled, read))
        )


def is_path(code: str) -> bool:
    has_shape = re.fullmatch(r"[\w.*/{},\[\]-]+", code) and re.search(
        r"/|^\*?\.\w|\w\.(?:[a-z]{1,5}|prisma|graphql)$|^[A-Z]\w+file$", code
    )
    return bool(has_shape) and not globs.problem(code) and "..." not in code


def is_command(code: str) -> bool:
    program = code.partition(" ")[0]
    return program in PROGRAMS or bool(
        re.match(r"(?:\.|bin|scripts?|vendor/bin)/[\w/.-]+$", program)
    )


def can_be_run(code: str) -> bool:
    """After "run", an unknown program counts too. A lone word may be the name of a script."""
    is_shell = re.match(r"(?:for|while|if|do|done|then|fi|mv|cp)\b", code)
    return is_command(code) or bool(re.match(r"[a-z][\w-]* [\w-]", code) and not is_shell)


def as_glob(path: str) -> str:
    """For "`.proto` files"."""
    return re.sub(r"^(?=(?:\.[a-z]+)+$)", "*", path)


def commands_in(code: str) -> list[list[str]]:
    """The words of each command, up to a placeholder."""
    known = re.split(r" (?:<|\[|\{|\.\.\.|…|\$|[\"'])", code)[0]
    return [words for command in simple_commands(known) if (words := as_typed(command.stages))]


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower().replace("n't", "nt")))[:48].strip("-")
