"""Finding the owner's words in a project's transcripts."""

from __future__ import annotations

import time
import unicodedata
from collections.abc import Iterator
from itertools import chain, pairwise

from epitype.base import dates
from epitype.base.projects import Project
from epitype.hosts import history
from epitype.hosts.steps import Words
from epitype.hosts.transcripts import Transcript
from epitype.language import asserted, prose
from epitype.language.phrases import form_of
from epitype.language.script import fold
from epitype.vault.vaults import Scope

SEARCH_SECONDS = 5.0

_SENTENCE_ENDS = ".!?\n。"
_CLAUSE_ENDS = _SENTENCE_ENDS + ",;:()、—–→"
_ARROWS = ("->", "<-", "→")
_LEAD_INS = frozenset(
    """ok okay so and but then also please pls actually now well yes yeah btw just let's lets - *
    那 那就 就 请""".split()
)
_TAILS = frozenset("please pls thanks now 吧 了 喔 哦 啦".split())
_NEGATIVE = frozenset("no not never don't avoid".split())
_QUOTE_MARKS = str.maketrans({"‘": "'", "“": '"', "”": '"', "`": None})


class Source:
    """Where words were said. `plain` is as much of them as the owner plainly asserts."""

    def __init__(self, transcript: Transcript, turn: Words, plain: str) -> None:
        self.plain = plain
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
    """A human turn after `since` that plainly says `quote`, and that the next does not withdraw."""
    give_up = time.monotonic() + SEARCH_SECONDS
    for transcript in project_transcripts(scope, since):
        try:
            for turn, following in pairwise(chain(transcript.words(), [Words("")])):
                if (
                    (plain := plain_part(quote, turn.text))
                    and (not since or (dates.parse_or_none(turn.timestamp) or 0) > since)
                    and not asserted.takes_back(following.text)
                ):
                    return Source(transcript, turn, plain)
        except OSError:
            continue
        if time.monotonic() > give_up:
            break
    return None


def plain_part(quote: str, message: str) -> str:
    """The sentences of `quote` that `message` plainly asserts, uncut; "" if it lacks the quote."""
    if _flat(quote) not in " ".join(_normal(message).split()):
        return ""
    spoken = _normal(asserted.plain(message))
    sentences = (quote[start:end] for start, end in prose.sentences(quote))
    return "\n".join(each for each in sentences if _is_whole_clause(_flat(each), spoken))


def _flat(text: str) -> str:
    return " ".join(_normal(text).split()).strip(_CLAUSE_ENDS + ' "「」')


def _is_whole_clause(wanted: str, spoken: str) -> bool:
    flat = spoken.replace("\n", " ")
    start = flat.find(wanted) if wanted else -1
    while start >= 0:
        if _stands_alone(spoken[:start], wanted, spoken[start + len(wanted) :]):
            return True
        start = flat.find(wanted, start + 1)
    return False


def _normal(text: str) -> str:
    lines = fold(unicodedata.normalize("NFKC", text)).translate(_QUOTE_MARKS).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _stands_alone(before: str, clause: str, after: str) -> bool:
    for separator in (" - ", *_ARROWS):
        before, after = before.replace(separator, "→"), after.replace(separator, "→")
    lead, tail = _last_part(before, _CLAUSE_ENDS), _first_part(after, _CLAUSE_ENDS)
    rest_of_lead = form_of(" ".join(word for word in lead.split() if word not in _LEAD_INS))
    if asserted.REQUESTS.skip(rest_of_lead).strip(" |") or not set(tail.split()) <= _TAILS:
        return False
    opening = _last_part(before, _SENTENCE_ENDS + "→").split()
    # One word may be an item of a list of things to avoid.
    return " " in clause or len(opening) < 2 or _NEGATIVE.isdisjoint(opening)


def _is_end(text: str, index: int, marks: str) -> bool:
    inside_a_name = text[index] == "." and text[index + 1 : index + 2].isalnum()
    return text[index] in marks and not inside_a_name


def _last_part(text: str, marks: str) -> str:
    ends = (index for index in reversed(range(len(text))) if _is_end(text, index, marks))
    return text[next(ends, -1) + 1 :]


def _first_part(text: str, marks: str) -> str:
    end = next((index for index in range(len(text)) if _is_end(text, index, marks)), len(text))
    return text[:end]
