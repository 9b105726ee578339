"""Ranking documents for a prompt, and deciding when to stay silent."""

from __future__ import annotations

from math import log

from epitype.search import tokens
from epitype.search.corpus import Corpus
from epitype.text import is_cjk

MAX_QUERY_TERMS = 64  # of a long prompt, the rarest
LARGE_CORPUS = 1_000

_K1 = 0.3
_B = 0.3
_HEAD_WEIGHT = 1.5
_COVERAGE_POWER = 0.25
_PASSAGE_PENALTY = 0.06  # each passage is one more chance to match by luck

# Words that steer the conversation. They rank like any other, but are no reason to speak.
_CHATTER = frozenset(
    tokens.terms(
        """ok okay yes yeah yep nope sure thanks thank great good fine nice perfect cool continue go
        ahead going proceed stop wait try again still next now first last let look looks sounds
        make work works worked keep done hmm hi hello well want need think take show tell see get
        one two thing things way use using add new like know really something anything
        好的 謝謝 谢谢 繼續 继续 看看 辛苦 試試 试试 停止 等等 沒錯 没错"""
    )
)


class Hit:
    """`source` says which of the ranked corpora holds the document."""

    __slots__ = ("document", "head", "matched", "score", "source")

    def __init__(
        self, source: int, document: int, head: str, matched: list[str], score: float
    ) -> None:
        self.source = source
        self.document = document
        self.head = head
        self.matched = matched
        self.score = score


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
        weight = log(1 + (max(self.size - count, 0) + 0.5) / (count + 0.5))
        return weight / 2 if tokens.is_single_character(term) else weight

    def _score(self, source: int, document: int, head: str, body: str) -> Hit:
        present = [
            (term, padded, weight, _HEAD_WEIGHT * head.count(padded))
            for term, padded, weight in self._weights
            if padded in head or padded in body
        ]
        passages = body.split("\n")
        best_score, best_terms = 0.0, []
        for passage in passages:
            damping = _K1 * (1 - _B + _B * (len(head) + len(passage)) / self._mean_length)
            score, matched = 0.0, []
            for term, padded, weight, in_head in present:
                if count := in_head + passage.count(padded):
                    score += weight * count / (count + damping)
                    matched.append(term)
            score *= (len(matched) / len(self.terms)) ** _COVERAGE_POWER
            if score > best_score:
                best_score, best_terms = score, matched
        score = best_score / (1 + _PASSAGE_PENALTY * log(len(passages)))
        return Hit(source, document, head, best_terms, score)

    def convinces(self, hit: Hit) -> bool:
        """Whether this hit alone is reason enough to speak unasked."""
        if any(self._is_rare_identifier(term) for term in hit.matched):
            return True
        asked, matched = _words_in(self.terms), _words_in(hit.matched)
        about = _words_in([term for term in hit.matched if f" {term} " in hit.head])
        if asked < 2:  # "pnpm?"
            return 0 < asked == about
        needed = min(2.5, asked) if self.size >= LARGE_CORPUS else 2
        # Any long body shares two words with a prompt, so there it takes one more.
        return matched >= (needed if about else min(needed + 1, asked))

    def _is_rare_identifier(self, term: str) -> bool:
        return term[0] == tokens.IDENTIFIER_MARK and self.frequencies[term] <= 3 + self.size // 200


def _words_in(terms: list[str]) -> float:
    """How many telling words `terms` amount to. Two CJK characters count as one."""
    words, characters = 0, set[str]()
    for term in terms:
        if term in _CHATTER or term[0] == tokens.IDENTIFIER_MARK:
            continue
        if not is_cjk(term[0]):
            words += 1
        elif len(term) > 1:
            characters.update(term)
    return words + len(characters) / 2
