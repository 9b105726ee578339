"""Ranking documents for a prompt, and deciding when to stay silent."""

from __future__ import annotations

from math import log

from epitype.base.text import is_cjk
from epitype.search import tokens
from epitype.search.corpus import Corpus

MAX_QUERY_TERMS = 64  # of a long prompt, the rarest
LARGE_CORPUS = 1_000

_K1 = 0.6
_B = 0.5
_HEAD_WEIGHT = 1.5
_COVERAGE_POWER = 0.25
_LONG_TEXT = 30  # passages
_PASSAGE_PENALTY = 0.25  # each passage is one more chance to match by luck

# Stems of words that steer a conversation. They count in ranking, but are no reason to speak.
CHATTER = frozenset(
    """ok okai ye yeah yep nope sure thank great good fine nice perfect dont continu go ahead proce
    stop wait try again still next now first last let look sound make work keep done hmm hi hello
    well want need think take show tell see get on two thing wai us add new like know realli someth
    anyth instead everi 1 2 3
    好的 謝謝 谢谢 繼續 继续 看看 辛苦 試試 试试 停止 等等 沒錯 没错""".split()
)


# Stems that turn up in any note about software.
EVERYDAY = frozenset(
    """app bug build call chang check code command creat data delet dev error fail file find fix
    function help import line list method name open project read remov renam replac repo result
    return run server set slow start test time type updat user valu write""".split()
)


class Hit:
    """`source` says which of the ranked corpora holds the document."""

    __slots__ = ("document", "head", "matched", "passages", "score", "source")

    def __init__(self, source: int, document: int, head: str, passages: int) -> None:
        self.source = source
        self.document = document
        self.head = head
        self.passages = passages
        self.matched: list[str] = []  # in the head and the best passage
        self.score = 0.0

    @property
    def about(self) -> list[str]:
        """The matched words that stand in the document's head."""
        return [term for term in self.matched if f" {term} " in self.head and _is_word(term)]


class Ranking:
    """BM25 over one or more corpora, weighted by how much of the prompt a document covers."""

    def __init__(self, corpora: list[Corpus], text: str) -> None:
        self.terms = list(dict.fromkeys(tokens.terms(text)))
        self.size = sum(corpus.size for corpus in corpora)
        local = [corpus.frequencies(self.terms) for corpus in corpora]
        self.frequencies: dict[str, int] = {}
        for frequencies in local:
            for term, count in frequencies.items():
                self.frequencies[term] = self.frequencies.get(term, 0) + count
        rarest = sorted(self.frequencies, key=lambda term: (self.frequencies[term], term))
        self._weights = [
            (term, f" {term} ", self._inverse_frequency(term)) for term in rarest[:MAX_QUERY_TERMS]
        ]
        kept = set(rarest[:MAX_QUERY_TERMS])
        rows = [
            (source, *row)
            for source, (corpus, frequencies) in enumerate(zip(corpora, local, strict=True))
            for row in corpus.candidates({t: n for t, n in frequencies.items() if t in kept})
        ]
        lengths = [len(head) + len(body) / (body.count("\n") + 1) for _, _, head, body in rows]
        self._mean_length = sum(lengths) / len(lengths) if lengths else 1.0
        self.hits = [self._score(*row) for row in rows]
        self.hits.sort(key=lambda hit: (-hit.score, hit.source, hit.document))

    def _inverse_frequency(self, term: str) -> float:
        count = self.frequencies[term]
        return log(1 + (max(self.size - count, 0) + 0.5) / (count + 0.5))

    def _score(self, source: int, document: int, head: str, body: str) -> Hit:
        present = [
            (term, padded, weight * (_HEAD_WEIGHT if padded in head else 1), head.count(padded))
            for term, padded, weight in self._weights
            if padded in head or padded in body
        ]
        passages = body.split("\n")
        hit = Hit(source, document, head, len(passages))
        luck = 1 + _PASSAGE_PENALTY * log(len(passages))
        for passage in passages:
            damping = _K1 * (1 - _B + _B * (len(head) + len(passage)) / self._mean_length)
            score, matched = 0.0, []
            for term, padded, weight, in_head in present:
                if count := in_head + passage.count(padded):
                    score += weight * count / (count + damping)
                    matched.append(term)
            score *= (len(matched) / len(self.terms)) ** _COVERAGE_POWER / luck
            if score > hit.score:
                hit.score, hit.matched = score, matched
        return hit

    def convinces(self, hit: Hit) -> bool:
        """Whether this hit alone is reason enough to speak unasked."""
        if any(term[0] == tokens.IDENTIFIER_MARK and self._is_rare(term) for term in hit.matched):
            return True
        asked, about = _words_in(self.terms), hit.about
        if _words_in([term for term in self.terms if term not in CHATTER]) < 1.5:  # "pnpm?"
            return _words_in(about) >= asked and not CHATTER.issuperset(about)
        if sum(self._is_rare(term) and term not in CHATTER for term in about) >= 2:
            return True
        needed = min(2.5, asked) if self.size >= LARGE_CORPUS else 2
        in_body = [term for term in hit.matched if term not in about]
        # Any long text shares some words with a prompt, so only its rare ones count in full.
        telling = [
            term
            for term in in_body
            if self._is_rare(term) and term not in EVERYDAY and hit.passages <= _LONG_TEXT
        ]
        return _words_in(about) + (_words_in(in_body) + _words_in(telling)) / 2 >= needed

    def _is_rare(self, term: str) -> bool:
        return self.frequencies[term] <= 3 + self.size // 200


def _is_word(term: str) -> bool:
    return term[0] != tokens.IDENTIFIER_MARK and not tokens.is_single_character(term)


def _words_in(terms: list[str]) -> float:
    """How many telling words `terms` amount to. CJK bigrams overlap, so each is less than one."""
    return sum(
        0.5 if term in CHATTER else 0.85 if is_cjk(term[0]) else 1
        for term in filter(_is_word, terms)
    )
