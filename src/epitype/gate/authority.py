"""Whether an agent may speak for the owner. Card writes, MCP and the CLI all ask `vouch`."""

from __future__ import annotations

import os
import time

from epitype import dates
from epitype.cards.rule import Rule
from epitype.errors import EpitypeError
from epitype.gate import choice, quotes
from epitype.gate.quotes import Source
from epitype.gate.reply.owner import asks_for
from epitype.gate.terms import Term, find_words
from epitype.text import Span
from epitype.vaults import Scope

_RELEASES = (
    "retire|waive|waiver|lift|relax|loosen|suspend|revoke|exception|exempt|just warn|only warn|"
    "up to you|解除|撤銷|撤销|作廢|作废|放寬|放宽|豁免|例外"
).split("|")
_PERMITS = (
    "allow|allowed|permit|fine|ok|okay|you may|you can|feel free|go ahead|"
    "允許|允许|可以|沒關係|没关系"
).split("|")
_ENDS_A_RULE = (
    "cancel|scrap|取消|drop|forget|remove|delete|end|ignore|skip|no "
    "longer|anymore|any more|不再|刪|删|拿掉"
).split("|")
_WORDS_FOR_A_RULE = (
    "rule|decision|ban|restriction|ruling|policy|規則|规则|決定|决定|規定|规定|限制|禁令".split("|")
)
_CONFIRMS = (
    "verify|verified|confirm|confirmed|promote|keep|remember|yes|correct|right|"
    "確認|确认|記住|记住|保留|對|对"
).split("|")
_COMMON_VERBS = frozenset("use uses used using always now keep go all every".split())
_FLUSH_SECONDS = 0.4


class Unattributed(EpitypeError):
    """The owner's words do not back a change. The message says why."""


def vouch(scope: Scope, quote: str, old: Rule | None, new: Rule | None) -> Source:
    """Where the owner said the words that turn `old` into `new`. Raises `Unattributed`.

    `old` is the owner's decision, or the unverified capture, that is affected, if any.
    `new` is None if `old` is retired, waived, loosened or (a capture) marked verified.
    """
    if not quote.strip():
        raise Unattributed("no quote of the owner's words was given")
    if not _supports(quote, old, new):
        raise Unattributed(
            "the quote does not name the choice, a rejected option or an alias"
            if old is None
            else "the quote does not ask for this change"
        )
    since = _decided_at(old) if old else 0.0
    source = quotes.find(scope, quote, since)
    if source is None:
        time.sleep(_FLUSH_SECONDS)  # a host writes its transcript a moment after the prompt
        source = quotes.find(scope, quote, max(since, time.time() - 60))
    if source:
        return source
    if next(quotes.project_transcripts(scope), None) is None:
        raise Unattributed("the quote cannot be verified, as this project has no transcript")
    when = " after the card was recorded" if old else ""
    raise Unattributed(f"the quote is not a whole clause that the owner said in this project{when}")


def loosens(old: Rule, new: Rule) -> bool:
    """Whether `new` lets something through that `old` stops."""
    narrower = bool(new.paths) and not (old.paths and set(old.paths) <= set(new.paths))
    return (
        not set(old.entries) <= set(new.entries)
        or not set(old.deny_commands) <= set(new.deny_commands)
        or not set(old.aliases) <= set(new.aliases)
        or not set(new.except_paths) <= set(old.except_paths)
        or narrower
        or (new.warns and not old.warns)
        or (bool(new.ends) and not 0 < old.ends <= new.ends)
        or not new.is_owners
    )


def _decided_at(rule: Rule) -> float:
    """A card that gives only a day was decided when its file was written, within that day."""
    if not rule.starts or dates.parse(dates.day_of(rule.starts)) == rule.starts:
        written = os.path.getmtime(rule.path) if os.path.exists(rule.path) else rule.starts
        return max(rule.starts, min(written, rule.starts + dates.DAY)) if rule.starts else written
    return rule.starts


def _supports(quote: str, old: Rule | None, new: Rule | None) -> bool:
    if old is None:
        return new is not None and _states(quote, new)
    if old.kind == "capture":
        repeats = len(_echoes(quote, old.text, _choice_of(old.text))) >= 2
        return repeats or (_has_any(quote, _CONFIRMS) and _states(quote, old))
    if new is None:
        return _releases(quote, old)
    lifted = [entry for entry in old.entries if entry not in new.entries]
    if any(
        (spans := Term(entry).find(quote)) and not choice.chooses(quote, spans) for entry in lifted
    ):
        return False
    if new.text == old.text:
        return _releases(quote, old) if loosens(old, new) else _states(quote, new)
    return _switches(quote, old, new) or _releases(quote, old)


def _states(quote: str, rule: Rule) -> bool:
    chosen = _choice_of(rule.text)
    names = [span for span in chosen if choice.looks_like_a_name(rule.text, span)]
    echoed = _echoes(quote, rule.text, chosen)
    if any(_contradicts(quote, said, rule, meant) for meant, said in echoed.items()):
        return False
    names_choice = (
        any(span in echoed for span in names) if names else 2 * len(echoed) >= len(chosen) > 0
    )
    return names_choice or _names_subject(quote, rule)


def _contradicts(quote: str, said: Span, rule: Rule, meant: Span) -> bool:
    """True for "don't use yarn" offered in support of "Use yarn"."""
    is_negative = any(choice.turns_down(rule.text, span) for _, span in choice.words_of(rule.text))
    is_pivotal = choice.looks_like_a_name(rule.text, meant) or len(_choice_of(rule.text)) <= 2
    return is_pivotal and not is_negative and choice.turns_down(quote, said)


def _switches(quote: str, old: Rule, new: Rule) -> bool:
    """The quote picks what is new in the ruling, or turns down what is newly rejected."""
    known = [word for word, _ in choice.words_of(" ".join([old.text, old.key, *old.aliases]))]
    rejected = [span for entry in old.entries for span in Term(entry).find(new.text)]
    fresh = [
        span
        for span in _choice_of(new.text)
        if any(start <= span[0] < end for start, end in rejected)
        or not any(choice.is_same_word(new.text[span[0] : span[1]], word) for word in known)
    ]
    names = [span for span in fresh if choice.looks_like_a_name(new.text, span)]
    echoed = list(_echoes(quote, new.text, names or fresh).values())
    if choice.chooses(quote, echoed):
        return True
    added = [entry for entry in new.entries if entry not in old.entries]
    spans = [span for entry in added for span in Term(entry).find(quote)]
    return not names and any(choice.turns_down(quote, span) for span in spans)


def _releases(quote: str, rule: Rule) -> bool:
    """The quote asks for or permits a rejected option, or ends the rule by name."""
    spans = sorted(span for entry in rule.entries for span in Term(entry).find(quote))
    if choice.chooses(quote, spans) and (asks_for(quote, spans) or _affirms(quote, _PERMITS)):
        return True
    cues = _RELEASES + (_ENDS_A_RULE if _has_any(quote, _WORDS_FOR_A_RULE) else [])
    names_rule = _names_subject(quote, rule) or _echoes(quote, rule.text, _choice_of(rule.text))
    return bool(names_rule) and _affirms(quote, cues)


def _affirms(quote: str, cues: list[str]) -> bool:
    """What follows a cue is the rule being ended, so only what leads up to it can negate it."""
    said = [span for cue in cues for span in find_words(cue, quote)]
    return any(not choice.turns_down(quote[: span[1]], span) for span in said)


def _names_subject(quote: str, rule: Rule) -> bool:
    labels = [rule.key.replace("-", " "), *rule.aliases, *rule.deny_commands]
    return _has_any(quote, labels) or any(Term(entry).find(quote) for entry in rule.entries)


def _choice_of(ruling: str) -> list[Span]:
    words = [span for word, span in choice.words_of(ruling) if word.lower() not in _COMMON_VERBS]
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


def _has_any(text: str, phrases: list[str]) -> bool:
    return any(find_words(phrase, text) for phrase in phrases)
