"""Whether an agent may speak for the owner. Card writes, MCP and the CLI all ask `vouch`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from epitype.authority import orders, quotes, sources
from epitype.authority.sources import Source
from epitype.base import dates
from epitype.base.errors import EpitypeError
from epitype.fields.field import Field
from epitype.language import asserted
from epitype.language.terms import has_any
from epitype.rules import schema
from epitype.rules.model import Decision, Rule, Waiver
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

AGENT_WAIVER_SECONDS = dates.DAY

_FLUSH_SECONDS = 0.4
_SINCE_RECORDED = " since that was recorded"


class Unattributed(EpitypeError):
    """The owner's words do not back a change. The message says why."""

    wanted = ""  # the command that the words do ask for, if it is `retire` or `waive`


def vouch(scope: Scope, quote: str, old: Rule | None, new: Rule | None) -> Source:
    """Where the owner said the words that turn `old` into `new`. Raises `Unattributed`.

    `old` is the owner's rule that is affected, if any. `new` is a decision or a waiver; or None
    if `old` is retired.
    """
    try:
        return _vouch(scope, quote, old, new)
    except Unattributed as error:
        error.wanted = _wanted(asserted.plain(quote), old, new)
        raise


def _wanted(quote: str, old: Rule | None, new: Rule | None) -> str:
    """So that a refusal never proposes to keep a rule that the owner has just set aside."""
    rule = old or new
    is_kept = old is not None and (new is None or not loosens(old, new))
    ruling = new.text if old and new and new.text != old.text else ""
    for words in (quote, ruling):
        if rule and (quotes.withdraws(words, rule) or (is_kept and quotes.excuses(words, rule))):
            return "retire" if quotes.ends(words, rule) else "waive"
    return "" if new else "retire"


def _vouch(scope: Scope, quote: str, old: Rule | None, new: Rule | None) -> Source:
    if old and isinstance(new, Decision) and only_tightens(old, new) and old.quote == new.quote:
        old = None  # the words that made it still cover it
    since = _ended_or_decided_at(old) if old else 0.0
    if old and since > time.time() and os.path.exists(old.path):
        since = os.path.getctime(old.path)  # another clock ran ahead: this is when the card came
    if isinstance(new, Waiver):
        since = max(since, time.time() - AGENT_WAIVER_SECONDS)
        if new.ends > time.time() + AGENT_WAIVER_SECONDS + 60:
            raise Unattributed("a waiver that an agent records lasts a day at most")
    source = _find(scope, quote, since, _SINCE_RECORDED if old else "")
    if not supports(source.plain, old, new):
        raise Unattributed(
            "the quote does not state the choice, a rejected option or an alias"
            if old is None
            else "the quote does not ask for this change"
        )
    return source


def vouch_for_capture(scope: Scope, quote: str, capture: Card) -> Source:
    """A capture governs nothing, but marking it verified takes the same authority."""
    # The captured prompt reaches the transcript a moment later, and must not vouch for itself.
    since = (dates.parse_or_none(capture.get("captured_at")) or 0.0) + 2
    source = _find(scope, quote, since, _SINCE_RECORDED)
    if not quotes.confirms(source.plain, capture.summary):
        raise Unattributed("the quote does not confirm it")
    return source


def vouch_for_request(
    scope: Scope, quote: str, asks: Callable[[str], bool], since: float = 0.0
) -> Source:
    """For what changes no rule's content. The owner must have asked for it within a day."""
    source = _find(scope, quote, max(since, time.time() - dates.DAY), " for this occasion")
    if not asks(source.plain):
        raise Unattributed("the quote does not ask for this")
    return source


def _find(scope: Scope, quote: str, since: float, when: str) -> Source:
    if not quote.strip():
        raise Unattributed("no quote of the owner's words was given")
    source = sources.find(scope, quote, since)
    if source is None:
        time.sleep(_FLUSH_SECONDS)  # a host writes its transcript a moment after the prompt
        source = sources.find(scope, quote, max(since, time.time() - 60))
    if source:
        return source
    if next(sources.project_transcripts(scope), None) is None:
        raise Unattributed("the quote cannot be verified, as this project has no transcript")
    raise Unattributed(
        f"the quote is not a plain, whole clause of the owner's in this project{when}"
    )


def supports(quote: str, old: Rule | None, new: Rule | None) -> bool:
    """Whether plain words ask for the change. What could loosen a rule takes a direct order."""
    if not _supports(quote, old, new):
        return False
    if old is None or old.status == "retired" or (new and only_tightens(old, new)):
        return True
    about = " ".join(quotes.wording(rule, quote) for rule in (old, new) if rule)
    return _supports(orders.within(quote, about, isinstance(new, Waiver)), old, new)


def _supports(quote: str, old: Rule | None, new: Rule | None) -> bool:
    if old is None or old.status == "retired":
        is_back = old and new and old.text == new.text and quotes.revives(quote, old)
        return new is not None and (is_back or quotes.states(quote, new))
    if new is None:
        return quotes.ends(quote, old)
    if isinstance(new, Waiver):
        return quotes.excuses(quote, old)
    if _weakens(old, new) or (new.text == old.text and loosens(old, new)):
        return quotes.ends(quote, old)
    if new.text == old.text:
        return quotes.states(quote, new)
    if quotes.withdraws(quote, old) and not loosens(old, new):
        return False
    return quotes.switches(quote, old, new) and (
        all(_is_spoken_of(quote, field, old, new) for field in _loosened(old, new))
        or quotes.ends(quote, old)
    )


def _is_spoken_of(quote: str, field: Field[Any], old: Rule, new: Rule) -> bool:
    """A change of mind about one thing must not quietly end a rule about another."""
    before, after = (set(field.labels(schema.value_in(rule, field.name))) for rule in (old, new))
    return field.follows_ruling or has_any(quote, list(before ^ after))


def only_tightens(old: Rule, new: Rule) -> bool:
    return old.status == "active" and new.text == old.text and not loosens(old, new)


def loosens(old: Rule, new: Rule) -> bool:
    """Whether `new` lets something through that `old` stops."""
    return _weakens(old, new) or bool(_loosened(old, new))


def _loosened(old: Rule, new: Rule) -> list[Field[Any]]:
    return [
        field
        for field in schema.every()
        if field.loosens(schema.value_in(old, field.name), schema.value_in(new, field.name))
    ]


def _weakens(old: Rule, new: Rule) -> bool:
    """Whether `new` holds for less long or less firmly, whatever it chooses."""
    return (
        (new.warns and not old.warns)
        or (bool(new.ends) and not 0 < old.ends <= new.ends)
        or not new.is_owners
    )


def _ended_or_decided_at(rule: Rule) -> float:
    written = os.path.getmtime(rule.path) if os.path.exists(rule.path) else rule.starts
    if rule.status == "retired" or not rule.starts:
        return written
    # A card that gives only a day was decided when its file was written, within that day.
    has_only_a_day = dates.parse(dates.day_of(rule.starts)) == rule.starts
    return (
        max(rule.starts, min(written, rule.starts + dates.DAY)) if has_only_a_day else rule.starts
    )
