"""A last look at a mention that grammar leaves unclear: adding up the cues around it.

Each cue has a weight for each place where it can stand. `exam/fit_weights.py` fits them on
model-labelled replies. Only a clear surplus of evidence makes the mention a use.
"""

from epitype.language import cues
from epitype.language.clauses import Clause
from epitype.language.words import cues_of

THRESHOLD = 1.5  # in log odds: better than four to one

_VETOES = frozenset(("head:STILL", "head:FORMERLY", "head:RULING"))
_SINGLE_CUES = {
    bit: name for name, bit in vars(cues).items() if name.isupper() and bit.bit_count() == 1
}


def evidence(clause: Clause, at: int, later: list[Clause], sequel: list[Clause]) -> list[str]:
    """Each cue around the mention at index `at`, as `place:CUE`."""
    places = {
        "head": cues_of(clause.words[:at]),
        "near": cues_of(clause.words[:at][-2:]),
        "tail": cues_of(clause.words[at + 1 :]),
        "link": clause.link,
        "earlier": clause.earlier_cues(),
        "turn": later[0].link if later else 0,
        "later": cues_of([word for each in later for word in each.words]),
        "next": cues_of([word for each in sequel[:2] for word in each.words]),
    }
    found = [
        f"{place}:{name}"
        for place, bits in places.items()
        for bit, name in _SINGLE_CUES.items()
        if bits & bit
    ]
    names_another = any(word.is_name for each in (clause, *later) for word in each.words[1:])
    return ["always", *found, *["subject"] * (at <= 1), *["another-name"] * names_another]


def amounts_to_use(found: list[str]) -> bool:
    from epitype.language.vocabulary.weights import WEIGHTS

    return _VETOES.isdisjoint(found) and sum(WEIGHTS.get(item, 0.0) for item in found) > THRESHOLD
