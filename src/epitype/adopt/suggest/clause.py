"""A sentence made ready for patterns: its code is set aside, and so are the paths that limit it."""

from __future__ import annotations

import re
from copy import copy
from dataclasses import dataclass

from epitype.adopt.known_tools import PROGRAMS
from epitype.base import globs
from epitype.base.text import clip
from epitype.language import prose
from epitype.shell.commands import simple_commands
from epitype.shell.invocation import as_typed

Fields = dict[str, list[str]]  # by the arguments of `record_decision`

_FIRST_MARK = 0xE000
CODE = "[\ue000-\uefff]"  # one character stands for each span of code
CODES = rf"{CODE}(?:(?:,? (?:n?or|and|and then|then) |, | ?[/或、和] ?){CODE})*"
NEVER = (
    r"(?:\b(?:never|(?:do|must|should|may|will|prefer) not(?: to)?|(?:don|mustn|shouldn|won)'?t"
    r"|stop|quit|avoid|no longer|no more|(?:are|'re) not)(?: ever| again)? "
    r"|(?:不要|不准|不許|不许|不能|不得|不可以?|不再|禁止|嚴禁|严禁|避免|請勿|请勿|別|别|不)再? ?)"
)
UNLESS_ASKED = (
    r"\b(?:unless|until|without|only (?:when|if|after))\b[^.;]{0,40}?"
    r"\b(?:ask|request|told|tell|instruct|permission|approv|authori[sz]|confirm|consent|says? so)"
    r"|未[經经]"
)

QUALIFIER = (
    r" (?:in|on|at|to|for|when|if|unless|with|without|outside|inside|from|as|directly|except"
    r"|during|while|that|which)\b"
)

_TESTS = ["*.test.*", "*.spec.*", "*_test.*", "test_*.py", "test/", "tests/", "__tests__/"]
_PLACE = (
    rf",? ?\b(?P<side>in|inside|under|within|outside)(?: of)? (?:the )?"
    rf"(?:(?P<paths>{CODES})(?: (?:folder|director(?:y|ies)|files))?"
    r"|tests|test files|(?P<product>(?:production|non-test|library) code))(?![\w-])"
)
_OPENING = r"(?:^|[:;,(—–，：；]| - |\b(?:and|but|so|then))\W*"
_ADDRESS = (
    r"(?:(?:we|you|i|agents?|claude|please|always|must|should|need to|strongly|absolutely|also"
    r"|just|try(?: hard)? to|make sure to|be sure to|remember to|this (?:project|repo\w*)) )*"
)
_SETTING = (
    r"(?:^|: )\W*((?:if|unless|in|inside|on|for(?! example)|during|while|only|otherwise)\b[^,]*)"
)
_EXCEPTION = r"\b(?:unless|except|only (?:if|when)|(?:if|when|where)(?:ever)? possible)\b[^.;]*"
_FREE_END = (
    r"(?: (?:modifier|api|method|function|librar(?:y|ie)|package|module|class|component|hook|type"
    r"|command|call|usage|comment|statement|macro|director(?:y|ie)|folder|file|pattern|flag|helper)s?\b"
    r"| (?:anywhere|ever|again|here|at all|any ?more|directly|manually|by hand|yourself|locally"
    r"|first|instead|(?:in|for) (?:this|the|new|our) (?:project|repo\w*|code\w*)))*"
    r"(?:(?!-\w)\s*(?:$|[^\w\s\ue000-\uefff]|[^\0-\u2fff\ue000-\uefff的])"
    r"| (?:because|since|as it|to (?:avoid|ensure|keep|prevent)"
    r"|for (?:better|debugging|logging|packages?|dependenc\w+))\b(?![^.;]*\b(?:when|if)\b))"
)
# An aside, or the rest of a list, stands between an order and what may limit it.
_ASIDE = r"^ ?\([^()]*\)|^(?:, [^,.;:—(]{1,40})*,? n?or .*?(?=" + QUALIFIER + r"|[,.;:—(]| - |$)"


@dataclass(frozen=True)
class Suggestion:
    """`condition` is the part of the sentence that limits it, in a way that no field can."""

    key: str
    fields: Fields
    condition: str = ""


class RuleSentence:
    def __init__(self, sentence: str) -> None:
        self.codes: list[str] = []
        self.limits: Fields = {}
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
        is_outside = match["side"].lower() == "outside"
        field = "except_paths" if is_outside != bool(match["product"]) else "paths"
        self.limits.setdefault(field, []).extend(paths)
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
            re.search(rf"{_OPENING}{_ADDRESS}$", lead, re.IGNORECASE)
        )

    def condition(self, match: re.Match[str], any_end: bool = False) -> str:
        """The words around `match` by which it holds only at times; "" if there are none."""
        lead, tail = self.text[: match.start()], re.sub(_ASIDE, "", self.text[match.end() :])
        if setting := re.search(_SETTING, lead, re.IGNORECASE):
            found = setting[1]
        elif exception := re.search(_EXCEPTION, self.text, re.IGNORECASE):
            found = exception[0]
        else:
            is_free = any_end or re.match(_FREE_END, tail, re.IGNORECASE)
            found = "" if is_free else re.split("[;,—]", tail)[0]
        return clip(self.spelled(found), 60).rstrip(".")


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
    return is_command(code) or bool(re.match(r"[a-z][\w-]* [\w-]", code))


def as_glob(path: str) -> str:
    """For "`.proto` files"."""
    return re.sub(r"^(?=\.[a-z]+$)", "*", path)


def commands_in(code: str) -> list[list[str]]:
    """The words of each command, up to a placeholder."""
    known = re.split(r" (?:<|\[|\{|\.\.\.|…|\$|[\"'])", code)[0]
    return [words for command in simple_commands(known) if (words := as_typed(command.stages))]


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower().replace("n't", "nt")))[:48].strip("-")
