"""Whether a quote says what an agent claims that it says."""

from __future__ import annotations

from epitype.base.text import Span
from epitype.language import choice
from epitype.language.owner import asks_for
from epitype.language.terms import Term, find_words, has_any
from epitype.rules import checks
from epitype.rules.model import Rule

_ENDS = (
    "retire|waive|lift|relax|loosen|suspend|revoke|drop|forget|remove|delete|end|ignore|skip|cancel|"
    "scrap|disable|pause|override|bypass|turn off|switch off|rid of|no longer need|exception to|"
    "取消|解除|撤銷|撤销|作廢|作废|放寬|放宽|豁免|暫停|暂停|停用|刪|删|拿掉"
).split("|")
_ONLY_OF_RULES = "retire|waive|make an exception|豁免|破例".split("|")
_WORDS_FOR_A_RULE = (
    "rule|decision|ban|restriction|ruling|policy|規則|规则|決定|决定|規定|规定|限制|禁令".split("|")
)
_PERMITS = (
    "allow|allowed|permit|unban|no longer banned|is fine|are fine|is ok|is okay|ok to|okay to|"
    "fine to|you may|you can|feel free|go ahead|允許|允许|可以|沒關係|没关系"
).split("|")
_FOR_A_WHILE = (
    "once|for now|this time|today|temporarily|for this|pause|suspend|waive|exception|"
    "這次|这次|暫|暂|今天|破例"
).split("|")
_CHANGES = "from now on|going forward|instead|changed my mind|now|以後|以后|從現在|从现在|改".split(
    "|"
)
_CONFIRMS = "verify|confirm|confirmed|promote|keep|remember|確認|确认|記住|记住|保留".split("|")
_COMMON_WORDS = frozenset("use uses used using always now keep go all every".split())
_RESTATED = 0.75  # of a ruling's words


def states(quote: str, rule: Rule) -> bool:
    """The quote names the rule's choice, a rejected option or an alias, and does not oppose it."""
    chosen = _choice_of(rule.text)
    echoed = _echoes(quote, rule.text, chosen)
    if _opposes(quote, rule, echoed):
        return False
    names = [span for span in chosen if choice.looks_like_a_name(rule.text, span)]
    names_choice = (
        any(span in echoed for span in names) if names else 2 * len(echoed) >= len(chosen) > 0
    )
    return names_choice or _names_subject(quote, rule)


def switches(quote: str, old: Rule, new: Rule) -> bool:
    """The quote picks what is new in the ruling, or turns down what is newly rejected."""
    known = [word for word, _ in choice.words_of(" ".join([old.text, old.key, *old.aliases]))]
    rejected = _mentions(old, new.text)
    chosen = _choice_of(new.text)
    fresh = [
        span
        for span in chosen
        if any(start <= span[0] < end for start, end in rejected)
        or not any(choice.is_same_word(new.text[span[0] : span[1]], word) for word in known)
    ]
    names = [span for span in fresh if choice.looks_like_a_name(new.text, span)]
    echoed = _echoes(quote, new.text, chosen)
    said = [echoed[span] for span in names or fresh if span in echoed]
    if _opposes(quote, new, echoed):
        return False
    if choice.chooses(quote, said):
        return True
    if any(not choice.turns_down(quote, span) for span in said):
        return has_any(quote, _CHANGES) or len(echoed) >= _RESTATED * len(chosen) > 1
    added = [
        span
        for entry in new.entries("forbidden")
        if entry not in old.entries("forbidden")
        for span in Term(entry).find(quote)
    ]
    return not names and any(choice.turns_down(quote, span) for span in added)


def excuses(quote: str, rule: Rule) -> bool:
    """The quote asks for or permits a rejected option, or sets the rule aside by name."""
    spans = [span for span in _mentions(rule, quote) if not choice.turns_down(quote, span)]
    if spans and (
        _affirms(quote, _PERMITS) or (choice.chooses(quote, spans) and asks_for(quote, spans))
    ):
        return True
    is_about_rule = has_any(quote, _WORDS_FOR_A_RULE)
    chosen = [span for span in _choice_of(rule.text) if choice.looks_like_a_name(rule.text, span)]
    named = (
        _names_subject(quote, rule)
        or has_any(quote, [rule.key.replace("-", " ")])
        or _echoes(quote, rule.text, chosen)
    )
    return bool(named) and _affirms(quote, _ONLY_OF_RULES + (_ENDS if is_about_rule else []))


def ends(quote: str, rule: Rule) -> bool:
    """As `excuses`, but for good."""
    return excuses(quote, rule) and not has_any(quote, _FOR_A_WHILE)


def confirms(quote: str, capture: str) -> bool:
    words = _choice_of(capture)
    echoed = _echoes(quote, capture, words)
    return len(echoed) >= _RESTATED * len(words) > 1 or (
        bool(echoed) and _affirms(quote, _CONFIRMS)
    )


def _opposes(quote: str, rule: Rule, echoed: dict[Span, Span]) -> bool:
    """True if the quote turns down what the rule chooses, or chooses what it rejects."""
    for meant, said in echoed.items():
        if (
            choice.chooses(rule.text, [meant])
            and _is_object(rule.text, meant)
            and choice.turns_down(quote, said)
        ):
            return True
    mentions = _mentions(rule, quote)
    return choice.chooses(quote, mentions) and not any(
        choice.turns_down(quote, span) for span in mentions
    )


def _is_object(ruling: str, span: Span) -> bool:
    return choice.looks_like_a_name(ruling, span) or ruling[: span[0]].lower().endswith(
        ("use ", "uses ")
    )


def _affirms(quote: str, cues: list[str]) -> bool:
    """What follows a cue is the rule being ended, so only what leads up to it can negate it."""
    said = [span for cue in cues for span in find_words(cue, quote)]
    return any(not choice.turns_down(quote[: span[1]], span) for span in said)


def _names_subject(quote: str, rule: Rule) -> bool:
    labels = [label for each in checks.by_field(rule).values() for label in each]
    return has_any(quote, labels) or bool(_mentions(rule, quote))


def _mentions(rule: Rule, text: str) -> list[Span]:
    return sorted(span for entry in rule.entries("forbidden") for span in Term(entry).find(text))


def _choice_of(ruling: str) -> list[Span]:
    words = [
        span
        for word, span in choice.words_of(ruling)
        if word.lower() not in _COMMON_WORDS or choice.looks_like_a_name(ruling, span)
    ]
    return [span for span in words if not choice.turns_down(ruling, span)] or words


def _echoes(quote: str, ruling: str, spans: list[Span]) -> dict[Span, Span]:
    """For those words of the ruling that the quote repeats, where it does."""
    said = choice.words_of(quote)
    return {
        span: place
        for span in spans
        for word, place in said
        if choice.is_same_word(ruling[span[0] : span[1]], word)
    }
