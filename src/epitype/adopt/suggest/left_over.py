"""The words of a sentence that no pattern accounted for. With any, it was not understood whole."""

from __future__ import annotations

import re
from collections.abc import Iterable

from epitype.adopt.suggest.clause import ADDRESS, CODE, RuleSentence
from epitype.base.text import clip

EXCEPTION = (
    r"\b(?:unless|except(?:ed|ing)?\b|exclud(?:ed|ing)|exceptions?:"
    r"|(?:an|the|one|only|sole) exception|exempt\w*|other than"
    r"|apart from|only (?:if|when|in|for|on|after|\S+ (?:may|can))|"
    r"(?<!not )(?<!never )(?:allowed|permitted|acceptable)|(?:is|are|'s) (?:fine|ok|okay)"
    r"|does(?: not|n't) apply"
    r"|optional(?:ly)?\b(?![\[`])|however|(?:al)?though|ideally"
    r"|(?:if|when|where|as)(?:ever)? (?:possible|needed|necessary|appl\w+|appropriate|practical))"
    r"|除非|除了|例外|[尽盡]量"
)
# A part of a project, or a kind of work, for which no path is given.
PART = (
    r"\b(?:front[- ]?end|back[- ]?end|server|client|mobile|ios|android|web|ui|migrations?"
    r"|releas\w+|deploy\w*|legacy)\b|前端|[后後]端"
)

_READ = "\x01"  # stands for words that a pattern has read
_REASON = (
    r"(?:\b(?:because|since|as (?:it|they|this)|so that|otherwise|which)\b"
    r"|\bto (?:avoid|ensure|keep|prevent|catch|verify|check|make sure|fix|format|improve|confirm)\b"
    r"|(?:[;:—–,(]| -) ?(?:it|they|this|these|that)\b|否[则則]|因[为為]|以免)"
    rf"[^{_READ}]*$"
)
_CONDITION = (
    r"\b(?:if|when|whenever|where|while|until|during|only|without|outside|but|may|skip)\b"
    r"|如果|[时時][，,]|[仅僅]"
)
_SETTING = r"\W*(?:in|inside|within|under|on|for(?! example)|after|before|otherwise|at)\b|\W*在"
_LIMITING_LABEL = r"\W*(?:tests?|testing|docs|python|go|rust|ruby|java|(?:java|type)script)\s*$"
_FILLER = (
    rf"{ADDRESS}|\b(?:the|an?|and|n?or|then|any|all|is|are|be|directly|manually|by hand|yourself"
    r"|instead|anywhere|ever|again|here|at all|any ?more|locally|required|mandatory|exclusively"
    r"|at the (?:repo\w* |project )?root(?: of the \w+)?|under any circumstances"
    r"|in order|explicitly|modifiers?|apis?|methods?|functions?"
    r"|librar(?:y|ies)|packages?|modules?|class(?:es)?|components?|hooks?|types?|commands?|calls?"
    r"|usage|comments?|statements?|macros?|director(?:y|ies)|folders?|files?|patterns?|flags?"
    r"|helpers?|facade|annotations?|(?:in|for) (?:this|the|new|our) (?:project|repo\w*|code\w*)"
    r"|for (?:better \w+|debugging|logging|output|consistency|clarity|readability|performance))\b"
    r"|命令|文件|[档檔]案|目[录錄]|[请請]|一律|必[须須]|了"
)
# After a comma, these open a clause of their own. Anything else goes on with a list.
_NEW_CLAUSE = (
    r"\s*(?:(?:simply|just|always|instead|please|so|and) )*(?:use|prefer|run|call|import|rely|keep"
    r"|write|edit|change|regenerate|fix|see|we|you|e\.g|i\.e|never|do not|don't)\b"
    r"|\s*[\u3000-\u9fff]"
)
_BREAK = r"([;:—–()；：（）。]| - |[,，])"


def find(clause: RuleSentence, understood: Iterable[str]) -> str:
    """The first such words; "" if there are none."""
    rest = RuleSentence(_marked(clause.spelled(clause.whole), [*understood, *clause.places]))
    if exception := re.search(f"(?:{EXCEPTION})[^;()]*", rest.whole, re.IGNORECASE):
        return _shown(rest, exception[0])
    first, *others = re.split(_BREAK, re.sub(_REASON, "", rest.whole, flags=re.IGNORECASE))
    is_aside = False
    before = None  # the part before this one, once the rule has begun
    for opener, part in zip(["", *others[::2]], [first, *others[1::2]], strict=True):
        is_aside = opener in ("(", "（") or (is_aside and opener not in ")）")
        if _READ in part:
            is_left = _has_words(part)
        elif before is None:
            is_left = _sets_the_scene(rest, part)
        else:
            is_left = _goes_on("(" if is_aside else opener, part, before)
        if is_left:
            return _shown(rest, part)
        if _READ in part or (before is not None and _has_words(part) and not is_aside):
            before = part
    return ""


def _marked(text: str, understood: list[str]) -> str:
    letters = list(text)
    for words in filter(None, (each.rstrip(".") for each in understood)):
        for match in re.finditer(re.escape(words), text):
            letters[match.start() : match.end()] = _READ * len(words)
    return re.sub(f"{_READ}+", _READ, "".join(letters))


def _has_words(part: str) -> bool:
    return bool(re.search(rf"\w|{CODE}", re.sub(_FILLER, " ", f"{part} ", flags=re.IGNORECASE)))


def _sets_the_scene(rest: RuleSentence, part: str) -> bool:
    """Before the rule, a label or another order does no harm. A place or an occasion limits it."""
    if re.search(rf"[\u3000-\u9fff] ?{CODE}", part):  # "for amounts, use `Decimal`"
        return not re.match(r"\W*(?:[请請]|[统統]一|一律)?[使改]?用", part)
    if re.match(_NEW_CLAUSE, part, re.IGNORECASE) or re.search(r"\b(?:with|from) " + CODE, part):
        return bool(re.search(rf"{_CONDITION}|\b(?:in|for)\b", part, re.IGNORECASE))
    return any(re.search(r"/|\w\.[a-z]{1,5}$", code) for code in rest.codes_in(part)) or (
        _has_words(part)
        and bool(re.search(f"{_CONDITION}|{PART}|^(?:{_SETTING}|{_LIMITING_LABEL})", part, re.I))
    )


def _goes_on(opener: str, part: str, before: str) -> bool:
    """After the rule, an alternative or an explanation does no harm."""
    if not _has_words(part):
        return False
    if re.search(_CONDITION, part, re.IGNORECASE) or re.fullmatch(PART, part, re.IGNORECASE):
        return True
    if _READ not in before or re.match(_NEW_CLAUSE, part, re.IGNORECASE):
        return False
    is_list = opener in ",，):" or (opener == "(" and re.search(CODE, part))
    return bool(is_list or re.match(rf"{_SETTING}|\s*(?:or|and|not)\b", part, re.IGNORECASE))


def _shown(rest: RuleSentence, part: str) -> str:
    words = max(part.split(_READ), key=_has_words)
    return clip(rest.spelled(words).strip(" .,"), 60)
