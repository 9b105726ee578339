"""The clauses of a quote that order a change to a rule, with no word left over.

Only these loosen a rule with no second word. "Our competitor uses SQLite" opens with something
else, and "use SQLite after the release" goes on to something else, so both wait for a yes.
"""

from __future__ import annotations

import re

from epitype.language import asserted, prose
from epitype.language.phrases import BREAK, Phrases, form_of
from epitype.search import tokens

_CLAUSE_END = r"(?i)([,;:()—–→\n]| -+>? | (?:and|but|so|then|because|since|as) )"
_LEAD_INS = Phrases(
    """lets, we, we are, we will, we should, we need to, we have, decided, i, i am, i have, i want,
    i would like, i would rather, want, going, to, you, can, may, should, are allowed, feel free,
    go ahead, it is, fine, ok, no, no longer, do not, need, have to, bother, just, now, wait,
    actually, anyway, instead, from now on, from here on, going forward, changed my mind,
    for now, for this, this time, this once, today, temporarily, the, our, all, new, that,
    for, time to, have my permission"""
)
_VERBS = frozenset(
    tokens.terms(
        """use switch move migrate port convert swap change replace go store keep put adopt make
        add install import edit modify touch run stop drop ditch remove delete get turn retire
        waive lift relax loosen suspend revoke forget end ignore skip cancel scrap kill disable
        pause override bypass allow permit unban limit narrow exempt never rewrite fix commit
        push say read write update create call pass"""
    )
)
_ENDINGS = Phrases(
    """rule, decision, ban, restriction, ruling, policy, requirement, is, are, it, now, fine, ok,
    allowed, permitted, banned, applies, no longer, any more, instead, again, too, after all,
    only |, from now on, from here on, going forward, for good, permanently, everywhere, here,
    thanks, today, for, in, of, the, this, our, all, project, repo, one, entirely, altogether,
    right now, right away, immediately, service, table, data, storage, database, db,
    without asking, me, first, freely, by hand, simplicity, speed, performance"""
)
_PUTTING_OFF = Phrases(
    "after, when, only when, only after, only with, soon, not yet, not until, tomorrow, next",
    "下个月 下周 下星期 明天 明年 等",
)
_OCCASIONS = Phrases("for, in, on, this, just, once |, until, while, temporarily")


def within(quote: str, about: str, is_for_a_while: bool) -> str:
    """`about` has the words of the rule, before and after. A waiver may also name its occasion."""
    known, kept = set(tokens.terms(about)), []
    for start, end in prose.sentences(quote):
        parts = re.split(_CLAUSE_END, quote[start:end])  # every other one is a clause
        forms = list(map(form_of, parts))
        if not any(map(_PUTTING_OFF.open, forms)):
            kept += [
                part
                for at, part in enumerate(parts)
                if at % 2 or _is_whole(forms[at], known, is_for_a_while)
            ]
            kept.append("\n")
    return "".join(kept)


def _is_whole(form: str, known: set[str], is_for_a_while: bool) -> bool:
    if not form.isascii():
        return True  # Chinese has no such order of words to go by
    words = _LEAD_INS.skip(asserted.REQUESTS.skip(asserted.FILLERS.skip(form))).split()[1:-1]
    named = [at for at, word in enumerate(words) if _is_among(word, known)]
    if words and 0 not in named and not _is_among(words[0], _VERBS):
        return False
    # In "add a ticket to use SQLite" and "keep in mind Shopify uses it", another thing is ordered.
    inner = words[1 : max(named, default=0)]
    between = (word for word in inner if tokens.terms(word) and not _ENDINGS.open(form_of(word)))
    if words[1:2] == ["a"] or sum(not _is_among(word, known | _VERBS) for word in between) > 1:
        return False
    rest = " ".join(["", BREAK, *words[max(named, default=0) + 1 :], BREAK, ""])
    while rest.strip(f" {BREAK}") and not (is_for_a_while and _OCCASIONS.open(rest)):
        if not (rest := _ENDINGS.after(rest)):
            return False
    return True


def _is_among(word: str, terms: set[str] | frozenset[str]) -> bool:
    """Also "postgres" for PostgreSQL."""
    return any(
        own == term or (min(len(own), len(term)) > 4 and (own in term or term in own))
        for own in tokens.terms(word)
        for term in terms
    )
