"""Cutting a sentence into words and phrases, each tagged with the cues it carries."""

from epitype.base.text import Span, is_cjk, is_word_char
from epitype.language import cues
from epitype.language.script import fold
from epitype.language.vocabulary import actions, grammar, opinions, questions, topics

_LONGEST_PHRASE = 7
_JOINERS = frozenset("-_./'@")
_IGNORED = frozenset("*_`\"'“”‘「」『』#[]~.")
_DIGRAPHS = frozenset(("->", "=>", "--", "&&"))
_CONTRACTIONS = {"ll": "will", "d": "would", "ve": "have", "re": "are", "m": "am"}
_TAKES_IS = frozenset("it that there here what who he she".split())
_IRREGULAR_NEGATIVES = {
    "can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "dont": "do",
    "didnt": "did", "doesnt": "does", "isnt": "is", "cant": "can", "wont": "will",
}  # fmt: skip
_BEFORE_A_VERB = cues.OURSELVES | cues.MODAL | cues.FUTURE
_NOT_IN_A_NOUN = (cues.VERB | cues.INFLECTED) & ~cues.DROP
_AFTER_NO_SPEECH = cues.HELPER | cues.NOW | cues.BY_MEANS
_SURVIVES_INFLECTION = cues.VERB | cues.EXCHANGE | cues.SUCCEED | cues.DERIVE | cues.WEIGH
_ENDINGS = (("ed", cues.PAST), ("ing", cues.GERUND), ("es", cues.THIRD_PERSON))


def _build_lexicon() -> dict[str, int]:
    lexicon: dict[str, int] = {}
    for module in (actions, grammar, opinions, questions, topics):
        for cue, phrases in module.PHRASES.items():
            group = dict.fromkeys(phrases.split(), cue)
            for shared in group.keys() & lexicon.keys():
                group[shared] |= lexicon[shared]
            lexicon |= group
    return lexicon


_LEXICON = _build_lexicon()
_VERB_STEMS = frozenset(
    phrase.partition("_")[0] for phrases in actions.PHRASES.values() for phrase in phrases.split()
)


class Word:
    """A word, set phrase or punctuation mark, with its place in the sentence."""

    __slots__ = ("cues", "end", "is_name", "start", "text")

    def __init__(self, text: str, start: int, end: int, cues: int = 0) -> None:
        self.text = text
        self.start = start
        self.end = end
        self.cues = cues
        self.is_name = False  # capitalised, and no short acronym

    def has(self, wanted: int) -> bool:
        return bool(self.cues & wanted)

    @property
    def is_unknown(self) -> bool:
        """True if the vocabulary says nothing about it."""
        return not self.cues & ~(cues.INFLECTED | cues.ACT)

    @property
    def is_chinese(self) -> bool:
        return is_cjk(self.text[0])


def cues_of(words: list[Word]) -> int:
    """Every cue that any of `words` carries."""
    found = 0
    for word in words:
        found |= word.cues
    return found


def first(words: list[Word], wanted: int) -> int:
    """The index of the first word with a wanted cue, or `len(words)`."""
    return next((at for at, word in enumerate(words) if word.cues & wanted), len(words))


def after_last(words: list[Word], wanted: int) -> list[Word]:
    """What follows the last word with a wanted cue: everything, if there is none."""
    return words[len(words) - first(words[::-1], wanted) :]


def any_spelled(words: list[Word], *spellings: str) -> bool:
    return any(word.text in spellings for word in words)


def scan(sentence: str, terms: list[Span] | None = None) -> list[Word]:
    """The words of `sentence`. Whatever overlaps one of the sorted `terms` is one TERM word."""
    atoms = _mark_terms(_atoms(fold(sentence)), terms or [])
    words = []
    at = 0
    while at < len(atoms):
        word, length = _longest_phrase(atoms[at : at + _LONGEST_PHRASE])
        written = sentence[word.start : word.end]
        word.is_name = written[:1].isupper() and not written.isupper() and word.is_unknown
        words.append(word)
        at += length
    _settle_verbs(words)
    return words


def _atoms(text: str) -> list[Word]:
    """Single words, Chinese characters and marks. `src/app.ts` and `no-op` stay whole."""
    atoms = []
    start = 0
    while start < len(text):
        end = start + 1
        if is_word_char(text[start]):
            end = _end_of_word(text, end)
            atoms += [Word(part, start, end) for part in _spell_out(text[start:end])]
        elif not (text[start].isspace() or text[start] in _IGNORED):
            end += text[start : start + 2] in _DIGRAPHS
            atoms.append(Word(text[start:end], start, end))
        start = end
    return atoms


def _end_of_word(text: str, end: int) -> int:
    while end < len(text) and (
        is_word_char(text[end]) or (text[end] in _JOINERS and is_word_char(text[end + 1 : end + 2]))
    ):
        end += 1
    return end


def _spell_out(word: str) -> tuple[str, ...]:
    if word in _IRREGULAR_NEGATIVES:
        return _IRREGULAR_NEGATIVES[word], "not"
    if "'" not in word:
        return (word,)
    stem, _, suffix = word.partition("'")
    if suffix == "t" and len(stem) > 1:
        return stem[:-1], "not"
    if suffix == "s" and stem in _TAKES_IS:
        return stem, "is"
    return (stem, _CONTRACTIONS[suffix]) if suffix in _CONTRACTIONS else (word,)


def _mark_terms(atoms: list[Word], terms: list[Span]) -> list[Word]:
    marked: list[Word] = []
    pending = terms[::-1]
    for atom in atoms:
        while pending and pending[-1][1] <= atom.start:
            pending.pop()
        if not pending or atom.end <= pending[-1][0]:
            marked.append(atom)
        elif marked and marked[-1].cues and marked[-1].end > pending[-1][0]:
            marked[-1].end = atom.end
        else:
            marked.append(Word(atom.text, atom.start, atom.end, cues.TERM))
    return marked


def _longest_phrase(atoms: list[Word]) -> tuple[Word, int]:
    """The longest known phrase that `atoms` begin with, and how many of them it takes."""
    head = atoms[0]
    if head.cues:
        return head, 1
    separator = "" if head.is_chinese else "_"
    stem, form = _uninflect(head.text) if separator else (head.text, 0)
    best = None
    rest = ""
    for length, atom in enumerate(atoms, 1):
        if atom.cues:
            break
        if length > 1:
            rest += separator + atom.text
        found = _LEXICON.get(head.text + rest)
        if form and (as_verb := _LEXICON.get(stem + rest, 0) & _SURVIVES_INFLECTION):
            found = (found or 0) | as_verb | form
        if found is not None:
            best = Word(head.text + rest, head.start, atom.end, found), length
    return best or (Word(head.text, head.start, head.end, _guess(head.text)), 1)


def _uninflect(word: str) -> tuple[str, int]:
    """The base form of a known verb, and the cue of the form that it was in."""
    word = word.removeprefix("re-")
    if word in actions.IRREGULAR_PAST:
        return actions.IRREGULAR_PAST[word], cues.PAST
    if word.endswith("s") and word[:-1] in _VERB_STEMS:
        return word[:-1], cues.THIRD_PERSON
    for ending, form in _ENDINGS:
        if word.endswith(ending):
            root = word.removesuffix(ending)
            undoubled = root[:-1] if root[-1:] == root[-2:-1] else root
            for stem in (root + "e", root, undoubled, root.removesuffix("i") + "y"):
                if stem in _VERB_STEMS:
                    return stem, form
    return word, 0


def _guess(word: str) -> int:
    """What the shape of an unknown word gives away."""
    if len(word) == 4 and word.isdigit() and "1990" <= word <= "2039":
        return cues.FORMERLY
    if len(word) < 5 or not word.isalpha():
        return 0
    if word.endswith("ly") and not word.endswith("ply"):
        return cues.FILLER
    return cues.PAST if word.endswith("ed") else cues.GERUND if word.endswith("ing") else 0


def _settle_verbs(words: list[Word]) -> None:
    """Position overrules the lexicon: "the build" has no verb, and "I will zap it" has one."""
    before = cues.STOP
    for at, word in enumerate(words):
        after = cues_of(words[at + 1 : at + 2])
        if word.has(cues.SAY) and word.has(cues.THIRD_PERSON) and after & _AFTER_NO_SPEECH:
            # "Crash reports are sent" has no verb of saying, and "it logs through X" no speaker.
            word.cues = cues.HANDLE | cues.THIRD_PERSON if after & cues.BY_MEANS else 0
        elif before & cues.ARTICLE and not before & cues.PRONOUN and not word.is_chinese:
            word.cues &= ~_NOT_IN_A_NOUN
        elif word.is_unknown and _stands_as_verb(before, word, after):
            word.cues |= cues.ACT
        if not word.has(cues.ADVERB):
            before = word.cues


def _stands_as_verb(before: int, word: Word, after: int) -> bool:
    if word.is_chinese or not word.text.isalpha():
        return False
    inflected = word.has(cues.INFLECTED)
    if before & _BEFORE_A_VERB or (before & cues.HELPER and inflected):
        return True
    return bool((before & cues.LINK or inflected) and after & (cues.ARTICLE | cues.PRONOUN))
