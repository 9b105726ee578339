"""Ending a rule for good, waiving it for a while, or pausing them all."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Sequence

from epitype.authority import attribution, changes, quotes, waiting
from epitype.authority.attribution import Unattributed
from epitype.authority.record import store
from epitype.authority.waiting import Asker
from epitype.base import by_project, dates
from epitype.base.errors import EpitypeError
from epitype.base.text import storable
from epitype.rules import pause, team
from epitype.rules.model import AI, OWNER, Decision, Rule, Scar, Waiver, normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault import edit
from epitype.vault.vaults import Scope, Vault

MAX_WAIVER_DAYS = 30
USUAL_WAIVER = "2h"

_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}


def retire(
    scope: Scope, key: str, vault: Vault | None = None, quote: str = "", asker: Asker | None = None
) -> list[Rule]:
    """End the decision or scar called `key`, in `vault` or else where it governs from."""
    key = normal_key(key)
    for candidate in [vault] if vault else scope.vaults:
        if not candidate.exists or not _retirable(scope, candidate, key):
            continue
        with candidate.lock():
            live = _retirable(scope, candidate, key)
            for rule in live:
                if asker and rule.is_owners:
                    _vouch_for_retiring(scope, asker, quote, rule)
            for rule in live:
                _end(candidate, rule, quote)
        if candidate.is_shared:
            team.note_own(scope, key)
            store.end_fallbacks(scope, key)
        if asker:
            waiting.tell(scope, asker, key)
        return live
    raise store.unknown_key(scope, key)


def _vouch_for_retiring(scope: Scope, asker: Asker, quote: str, rule: Rule) -> None:
    try:
        attribution.vouch(scope, quote, rule, None)
    except Unattributed as error:
        how = ask_to_retire(scope, asker, rule)
        raise Unattributed(f"Only the owner can retire `{rule.key}`, and {error}. {how}") from None


def ask_to_retire(scope: Scope, asker: Asker, rule: Rule) -> str:
    """Keep the request for the owner's yes. Returns what to tell the agent."""
    shown = changes.of_retiring(rule, changes.place_of(scope.vault_at(rule.vault)))
    how = waiting.ask(scope, asker, waiting.RETIRE, rule.key, [shown], {"vault": rule.vault})
    return how + changes.by_hand(scope, "retire", rule.key)


def ask_to_waive(
    scope: Scope,
    asker: Asker,
    rule: Rule,
    duration: str = USUAL_WAIVER,
    paths: Sequence[str] = (),
    reason: str = "",
) -> str:
    """Likewise."""
    shown = changes.of_waiving(rule, duration, list(paths))
    arguments = {"duration": duration, "paths": list(paths), "reason": reason}
    how = waiting.ask(scope, asker, waiting.WAIVE, rule.key, [shown], arguments)
    flags = [] if duration == USUAL_WAIVER else ["--for", duration]
    return how + changes.by_hand(scope, "waive", rule.key, *flags, *(f"--path={p}" for p in paths))


def _end(vault: Vault, rule: Rule, quote: str = "") -> None:
    # Two clones that end one card must edit it identically. Git knows who did, and when.
    how = {"retired_at": dates.local_stamp(), "retired_quote": quote or None}
    store.end(vault, rule, {"status": "retired", **({} if vault.is_shared else how)})


def _retirable(scope: Scope, vault: Vault, key: str) -> list[Rule]:
    decisions = store.active(scope, vault, Decision, key)
    return [*decisions] or [*store.active(scope, vault, Scar, key)]


def waive(
    scope: Scope,
    key: str,
    duration: str,
    paths: list[str],
    reason: str = "",
    quote: str = "",
    asker: Asker | None = None,
    origin: str = "",
) -> Waiver:
    """Grant a time-limited exception to a decision, in this project only."""
    seconds = _duration(duration)
    store.check_texts(reason=reason or "-", quote=quote or "-")
    decision = Rulebook.load(scope).decisions.get(normal_key(key))
    if decision is None:
        raise store.unknown_key(scope, key)
    giver = OWNER
    if asker and decision.is_owners:
        waiver = Waiver("", "", {"ends": time.time() + seconds})
        try:
            origin = attribution.vouch(scope, quote, decision, waiver).origin
        except Unattributed as error:
            how = ask_to_waive(scope, asker, decision, duration, paths, reason)
            raise Unattributed(
                f"Only the owner can waive `{decision.key}`, and {error}. {how}"
            ) from None
    elif asker:
        giver, quote = AI, ""
    ends = dates.utc_stamp(math.ceil(time.time() + seconds))
    vault = scope.project_vault
    values: edit.Values = {
        "name": f"waiver-{edit.slug(decision.key)}",
        "description": f"Waives {decision.key} until {ends}.",
        "waives": decision.key,
        "waives_card": decision.rel,
        "granted_by": giver,
        "owner_quote": quote,
        "origin": origin,
        "captured_at": dates.utc_stamp(),
        "session_id": origin.split("/")[1] if origin else "terminal",
        "expires_at": ends,
        "recorded_at": dates.local_stamp(),
        "paths": store.from_root(scope, paths),
        "reason": reason,
        "verified": True,
        "project": store.project_field(scope, vault),
    }
    rel = "grants/" + edit.unique_file_name(f"waiver-{decision.key}")
    vault.create()
    with vault.lock():
        vault.write(
            rel,
            edit.render(values, storable(reason or quote or "Granted from a terminal.")).encode(),
        )
    if asker:
        waiting.tell(scope, asker, decision.key)
    return store.read_back(vault, rel, Waiver)


def end_waivers(scope: Scope, key: str) -> list[Waiver]:
    key, book = normal_key(key), Rulebook.load(scope)
    waivers = [waiver for waiver in book.waivers if waiver.key == key]
    if not (waivers or key in book.decisions):
        raise store.unknown_key(scope, key)
    for waiver in waivers:
        with (vault := book.vault_of(waiver)).lock():
            _end(vault, waiver)
    return waivers


def start_pause(
    scope: Scope, duration: str | None, quote: str = "", asker: Asker | None = None
) -> None:
    """Without a duration it lasts until `end_pause`; an agent's lasts a day at most."""
    now = time.time()
    ends = pause.UNTIL_RESUMED if duration is None else now + _duration(duration)
    if asker:
        ends, last = min(ends, now + attribution.AGENT_WAIVER_SECONDS), pause.ends(scope)
        try:  # words that were said before the last pause ended are used up
            attribution.vouch_for_request(scope, quote, quotes.pauses, min(last, now))
        except Unattributed as error:
            duration = duration or "1d"
            shown = [f"Pause every rule in this project for {duration}."]
            how = waiting.ask(scope, asker, waiting.PAUSE, "pause", shown, {"duration": duration})
            how += changes.by_hand(scope, "pause")
            raise Unattributed(f"Only the owner can pause Epitype, and {error}. {how}") from None
    pause.start(scope, ends)


def end_pause(scope: Scope) -> bool:
    """False if there was none."""
    if was_on := pause.is_on(scope):
        by_project.update(scope.home, pause.SUBJECT, scope.project, {"ends": time.time()})
    return was_on


def _duration(text: str) -> float:
    parts = re.findall(
        r"(\d+(?:\.\d+)?) *([smhdw])(?:ec|in|r|our|ay|eek|econd|inute)?s?\b",
        re.sub(r"(?<=[a-z])(?=\d)", " ", text.lower()),
    )
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    if text.strip().startswith("-") or not 0 < seconds <= MAX_WAIVER_DAYS * dates.DAY:
        raise EpitypeError(
            f"It cannot last {text!r}. Give a time such as 30m, "
            f"2h or 1d, up to {MAX_WAIVER_DAYS} days."
        )
    return seconds
