"""Finding the owner's words in a project's transcripts."""

from __future__ import annotations

import time
import unicodedata
from collections.abc import Iterator

from epitype.base import dates
from epitype.base.projects import Project
from epitype.hosts import history
from epitype.hosts.steps import Words
from epitype.hosts.transcripts import Transcript
from epitype.language import prose
from epitype.language.own_words import own_words
from epitype.language.script import fold
from epitype.vault.vaults import Scope

SEARCH_SECONDS = 5.0

_SENTENCE_ENDS = ".!?\n。"
_CLAUSE_ENDS = _SENTENCE_ENDS + ",;:()、—–→"
_ARROWS = ("->", "<-", "→")
_LEAD_INS = frozenset(
    """ok okay so and but then also please pls actually now well yes yeah btw just let's lets - *
    那 那就 就""".split()
)
_TAILS = frozenset("please pls thanks now 吧 了 喔 哦 啦".split())
_REQUESTS = (
    "can you", "could you", "would you", "will you", "can we", "could we", "please", "请",
    "麻烦", "帮我", "可以帮",
)  # fmt: skip
_QUESTIONS = tuple(
    f"{word} "
    for word in "should shall is are was were does did why what how which would could can".split()
)
_TAGS = (" ok", " okay", " alright", "好吗")
_SUPPOSITIONS = (
    "if we", "if i ", "what if", "suppose", "supposing", "imagine", "hypothetically", "say we",
    "如果我", "假如", "假设", "要是",
)  # fmt: skip
_CONDITIONS = (*_SUPPOSITIONS, "if ", "unless ", "如果", "万一")
_REPORTING = ("said", "says", "wrote", "writes", "suggests", "suggested", "told me", "说")
_OWN_VOICE = ("i ", "as i ", "like i ", "that said", "我", "老实", "话说")
_NEGATIVE = frozenset("no not never don't avoid".split())
_QUOTE_MARKS = str.maketrans({"‘": "'", "“": '"', "”": '"', "`": None})


class Source:
    """Where words were said."""

    def __init__(self, transcript: Transcript, turn: Words) -> None:
        self.origin = f"{transcript.host.name}/{transcript.session_id}/L{turn.line}"
        self.path = transcript.path
        self.line = turn.line
        self.timestamp = turn.timestamp


def project_transcripts(scope: Scope, since: float = 0.0) -> Iterator[Transcript]:
    """The sessions that a person led in this project, on any host, newest first."""
    roots: dict[str, str] = {}
    for transcript in history.find_all(scope.config, since):
        if transcript.led_by_person and transcript.cwd:
            if transcript.cwd not in roots:
                roots[transcript.cwd] = Project(transcript.cwd).root
            if roots[transcript.cwd] == scope.project.root:
                yield transcript


def find(scope: Scope, quote: str, since: float = 0.0) -> Source | None:
    """A human turn after `since` that holds `quote` as a whole clause."""
    give_up = time.monotonic() + SEARCH_SECONDS
    for transcript in project_transcripts(scope, since):
        try:
            for turn in transcript.words():
                if is_whole_clause(quote, turn.text) and (
                    not since or (dates.parse_or_none(turn.timestamp) or 0) > since
                ):
                    return Source(transcript, turn)
        except OSError:
            continue
        if time.monotonic() > give_up:
            break
    return None


def is_whole_clause(quote: str, message: str) -> bool:
    """True if the person themselves says `quote`, uncut, and neither asks nor supposes it."""
    wanted = " ".join(_normal(quote).split()).strip(_CLAUSE_ENDS + ' "「」')
    if not wanted or wanted.split()[0] not in _normal(message):
        return False
    spoken = _normal(own_words(message))
    flat = spoken.replace("\n", " ")
    start = flat.find(wanted)
    while start >= 0:
        if _stands_alone(spoken[:start], wanted, spoken[start + len(wanted) :]):
            return True
        start = flat.find(wanted, start + 1)
    return False


def _normal(text: str) -> str:
    lines = fold(unicodedata.normalize("NFKC", text)).translate(_QUOTE_MARKS).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def asserted(quote: str) -> str:
    """`quote` without its sentences that only ask or suppose."""
    kept = []
    for start, end in prose.sentences(quote):
        sentence = quote[start:end]
        # A question that the owner answers in place is part of the ruling.
        following = quote[start : end + 5].replace("？", "?").partition("?")[2]
        is_answered = following.lstrip(' "”」').startswith(_ARROWS)
        words = _normal(sentence).rstrip(_SENTENCE_ENDS)
        if is_answered or not _only_wonders(words, prose.is_question(sentence)):
            kept.append(sentence)
    return "\n".join(kept)


def _only_wonders(sentence: str, has_question_mark: bool) -> bool:
    words = sentence.replace(",", " ").split()
    while words and words[0] in _LEAD_INS and words[0] != "please":
        words.pop(0)
    bare = " ".join(words)
    if bare.startswith(_REQUESTS) or bare.endswith(_TAGS):
        return False
    return (
        has_question_mark
        or bare.startswith((*_QUESTIONS, *_SUPPOSITIONS, "要不要"))
        or bare.endswith(("吗", "呢"))
    )


def _stands_alone(before: str, clause: str, after: str) -> bool:
    for separator in (" - ", *_ARROWS):
        before, after = before.replace(separator, "→"), after.replace(separator, "→")
    lead, (tail, mark) = _last_part(before, _CLAUSE_ENDS), _first_part(after, _CLAUSE_ENDS)
    rest_of_lead = " ".join(word for word in lead.split() if word not in _LEAD_INS)
    if rest_of_lead not in ("", *_REQUESTS) or not set(tail.split()) <= _TAILS:
        return False
    opening = _last_part(before, _SENTENCE_ENDS + "→").lstrip()
    if opening.startswith(_CONDITIONS):
        return False
    if opening.rstrip(" :,").endswith(_REPORTING) and not opening.startswith(_OWN_VOICE):
        return False
    if " " not in clause and len(opening.split()) > 1 and _NEGATIVE & set(opening.split()):
        return False  # an item of a list of things to avoid
    # Of several sentences, `asserted` has already set aside those that ask.
    return _last_part(clause, _SENTENCE_ENDS) != clause or not _only_wonders(
        f"{rest_of_lead} {clause}", mark == "?"
    )


def _is_end(text: str, index: int, marks: str) -> bool:
    inside_a_name = text[index] == "." and text[index + 1 : index + 2].isalnum()
    return text[index] in marks and not inside_a_name


def _last_part(text: str, marks: str) -> str:
    ends = (index for index in reversed(range(len(text))) if _is_end(text, index, marks))
    return text[next(ends, -1) + 1 :]


def _first_part(text: str, marks: str) -> tuple[str, str]:
    end = next((index for index in range(len(text)) if _is_end(text, index, marks)), len(text))
    return text[:end], text[end : end + 1]
