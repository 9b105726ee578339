"""Ranking documents for a prompt, by how surprising the words that they share are.

docs/recall.md explains the score.
"""

from __future__ import annotations

from math import inf, log

from epitype.base.text import is_cjk
from epitype.search import rarity, tokens
from epitype.search.corpus import Corpus, Document, counts_in

MAX_QUERY_TERMS = 64  # of a long prompt, the rarest

# A prompt about a document is taken to draw this share of its words from the document.
_BORROWED = 0.05
_MISS = log(1 - _BORROWED)
_HEAD_SHARE = 0.2
_VAULT_SHARE = 0.03  # how far the vault's own habits count in what is usual
# Added to a length, because a few words are a poor sample.
_SHORT_HEAD, _SHORT_BODY, _SHORT_VAULT = 10, 50, 2_000
_LONG_BODY = 2_000  # terms; past this a body is a journal, and says less about its subject
_CHATTER = 7  # words that surprise no more than "add" and "thanks" do
_FRAGMENT = 0.3  # the weight of a term that is part of a word
_CHARACTER, _TRIGRAM = 0.003, 0.001  # how usual those are

# The evidence needed to speak. Each word, each sentence and all stored text are further chances
# to match by luck.
_BAR = 0.7
_PER_WORDS = 0.45
_PER_SENTENCES = 0.8
_PER_TEXT = 0.4
_SMALL_VAULT = 15_000  # postings


class Hit:
    """`source` says which of the ranked corpora holds the document."""

    __slots__ = ("document", "evidence", "gains", "score", "source")

    def __init__(self, source: int, document: int) -> None:
        self.source = source
        self.document = document
        self.gains: dict[str, float] = {}  # what each matched term of the prompt adds
        self.evidence = 0.0  # the log of the odds that the prompt is about this document
        self.score = 0.0  # for the order

    @property
    def matched(self) -> list[str]:
        """The most telling first."""
        return sorted(self.gains, key=self.gains.__getitem__, reverse=True)


class Ranking:
    """The documents of one or more corpora, best first. Evidence above `bar` convinces."""

    def __init__(self, corpora: list[Corpus], text: str) -> None:
        sentences = [found for found in map(tokens.terms, _sentences(text)) if found]
        self.terms = list(dict.fromkeys(term for found in sentences for term in found))
        self._is_english = rarity.is_english(text, self.terms)
        self._size = sum(corpus.size for corpus in corpora)
        self._postings = sum(corpus.postings for corpus in corpora)
        self._asked = {term: term for term in self.terms}  # for each form, the prompt's term
        local = [self._frequencies(corpus) for corpus in corpora]
        counts: dict[str, int] = {}
        for frequencies in local:
            for form, count in frequencies.items():
                counts[form] = counts.get(form, 0) + count
        rarest = sorted(counts, key=lambda form: (counts[form], form))[:MAX_QUERY_TERMS]
        self._weights = {form: self._weigh(form, counts[form]) for form in rarest}
        self._whole_words = {
            form
            for form, (weight, surprise, _) in self._weights.items()
            if weight == 1 and surprise > _CHATTER and form.isalpha() and not is_cjk(form[0])
        }

        lengths = {term: _words_in(term) for term in self.terms}
        self.words = sum(lengths.values())
        luck = _PER_SENTENCES * log(max(len(sentences), 1))
        self._parts = [
            (part, luck + _cost(sum(map(lengths.__getitem__, part))))
            for part in map(set, [self.terms, *sentences] if len(sentences) > 1 else sentences)
        ]
        self.bar = _BAR + _PER_TEXT * log(max(self._postings / _SMALL_VAULT, 1))
        self.hits = [
            self._score(source, document, shared)
            for source, (corpus, held) in enumerate(zip(corpora, local, strict=True))
            for document in corpus.candidates({form: held[form] for form in rarest if form in held})
            if (shared := counts_in(document, self._weights))
        ]
        self.hits.sort(key=lambda hit: (-hit.score, hit.source, hit.document))

    def convinces(self, hit: Hit) -> bool:
        """Whether this hit alone is reason enough to speak unasked."""
        return hit.evidence > self.bar

    def _is_foreign(self, term: str) -> bool:
        if term.isascii():
            return not self._is_english and term.isalpha()
        return term[0] != tokens.IDENTIFIER_MARK

    def _frequencies(self, corpus: Corpus) -> dict[str, int]:
        """Only English is stemmed. A word of another language also finds its other endings."""
        found = corpus.frequencies(self.terms)
        inflected = [
            term
            for term in self.terms
            if len(term) > 3 and self._is_foreign(term) and not _is_grammar(term)
        ]
        for term in inflected[:MAX_QUERY_TERMS]:
            for form, count in corpus.starting_with(term[: _root_length(term)]):
                if term.startswith(form[: _root_length(form)]):
                    found[form] = count
                    self._asked.setdefault(form, term)
        return found

    def _weigh(self, form: str, count: int) -> tuple[float, float, float]:
        """How much a match counts, how unusual the term is, and how rare in this vault."""
        term = self._asked[form]
        if not self._is_foreign(term):
            weight, usual = 1.0, rarity.in_english(term)
        elif _is_grammar(term):
            weight, usual = 0.0, 1.0
        elif len(term) == 1:
            weight, usual = _FRAGMENT, _CHARACTER
        elif tokens.is_unspaced(term[0]):
            weight, usual = _FRAGMENT, _TRIGRAM
        else:
            weight, usual = 1.0, rarity.in_other_languages(term)
        usual += _VAULT_SHARE * count / (self._postings + _SHORT_VAULT)
        idf = log(1 + (max(self._size - count, 0) + 0.5) / (count + 0.5))
        return weight, _BORROWED / (1 - _BORROWED) / usual, idf if weight else idf / 10

    def _score(self, source: int, document: Document, shared: dict[str, int]) -> Hit:
        number, head, _, counts, length = document
        head_terms = head.split()
        per_head = _HEAD_SHARE / (len(head_terms) + _SHORT_HEAD)
        per_body = (1 - _HEAD_SHARE) / (length + _SHORT_BODY) * min(1, _LONG_BODY / (length + 1))
        if not length:  # the head says it all
            per_head += (1 - _HEAD_SHARE) / (len(head_terms) + _SHORT_BODY)
        damping = 0.5 + 0.5 * len(counts) * self._size / self._postings
        hit, in_head = Hit(source, number), set(head_terms)
        gains = hit.gains
        for form, in_body in shared.items():
            weight, surprise, idf = self._weights[form]
            about = head_terms.count(form) if form in in_head else 0
            gain = weight * log(1 + surprise * (about * per_head + in_body * per_body))
            term = self._asked[form]
            if term not in gains:
                count = 2 * about + in_body
                hit.score += idf * count / (count + damping)  # BM25
            if gain >= gains.get(term, 0.0):
                gains[term] = gain
        total, hit.evidence = sum(gains.values()), -inf
        for part, cost in self._parts:
            if total - cost > hit.evidence:
                gain = sum(map(gains.__getitem__, part.intersection(gains)))
                hit.evidence = max(hit.evidence, gain - cost)
        if self._asks_for(in_head):
            hit.evidence = max(hit.evidence, self.bar + 0.1)
        hit.score += max(hit.evidence + 1, 0.0)
        return hit

    def _asks_for(self, head: set[str]) -> bool:
        """A short request can have only common words, such as "commit and push".

        It counts if the head has two of them, and at least half.
        """
        shared = self._whole_words & head
        return len(shared) > 1 and any(
            2 * len(shared & part) >= max(len(part), 4) for part, _ in self._parts
        )


def _cost(words: float) -> float:
    """Every word that is asked counts against a document, so that length alone never helps."""
    return _PER_WORDS * log(max(words, 1)) - words * _MISS


def _sentences(text: str) -> list[str]:
    for end in (". ", "? ", "! ", "。", "？", "！"):
        text = text.replace(end, "\n")
    return text.split("\n")


def _words_in(term: str) -> float:
    """The terms of unspaced text overlap, so each is less than a word."""
    if term.isascii():
        return 1.0
    if is_cjk(term[0]):
        return 0.5 if len(term) > 1 else 0.15
    return 0.2 if tokens.is_unspaced(term[0]) else 1.0


def _is_grammar(term: str) -> bool:
    is_hiragana = min(term) >= "ぁ" and max(term) <= "ゖ"
    return is_hiragana or rarity.in_other_languages(term) >= rarity.SMALL_WORD


def _root_length(word: str) -> int:
    """What two forms of a word share: three letters of four, and three fifths of a longer one."""
    return 3 if len(word) <= 4 else max(4, (len(word) * 3 + 4) // 5)
