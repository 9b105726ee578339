"""Ending a rule for good, waiving it for a while, or pausing them all."""

from __future__ import annotations

import math
import re
import time

from epitype.authority import attribution, quotes
from epitype.authority.attribution import Unattributed
from epitype.authority.record import store
from epitype.base import by_project, dates, launch
from epitype.base.errors import EpitypeError
from epitype.base.text import storable
from epitype.rules import pause, team
from epitype.rules.model import AI, OWNER, Decision, Rule, Scar, Waiver, normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault import edit
from epitype.vault.vaults import Scope, Vault

MAX_WAIVER_DAYS = 30

_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}


def retire(
    scope: Scope, key: str, vault: Vault | None = None, quote: str = "", by_agent: bool = False
) -> list[Rule]:
    """End the decision or scar called `key`, in `vault` or else where it governs from."""
    key = normal_key(key)
    for candidate in [vault] if vault else scope.vaults:
        if not candidate.exists or not _retirable(scope, candidate, key):
            continue
        with candidate.lock():
            live = _retirable(scope, candidate, key)
            for rule in live:
                if by_agent and rule.is_owners:
                    _vouch_for_release(scope, quote, rule, None, "retire", key)
            for rule in live:
                _end(candidate, rule, quote)
        if candidate.is_shared:
            team.note_own(scope, key)
        return live
    raise store.unknown_key(scope, key)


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
    by_agent: bool = False,
) -> Waiver:
    """Grant a time-limited exception to a decision, in this project only."""
    seconds = _duration(duration)
    store.check_texts(reason=reason or "-", quote=quote or "-")
    decision = Rulebook.load(scope).decisions.get(normal_key(key))
    if decision is None:
        raise store.unknown_key(scope, key)
    origin, giver = "", OWNER
    if by_agent and decision.is_owners:
        flags = [f"--path={path}" for path in paths]
        waiver = Waiver("", "", {"ends": time.time() + seconds})
        origin = _vouch_for_release(
            scope, quote, decision, waiver, "waive", decision.key, "--for", duration, *flags
        )
    elif by_agent:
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
    scope: Scope, duration: str | None, quote: str = "", by_agent: bool = False
) -> None:
    """Without a duration it lasts until `end_pause`; an agent's lasts a day at most."""
    now = time.time()
    ends = pause.UNTIL_RESUMED if duration is None else now + _duration(duration)
    if by_agent:
        ends, last = min(ends, now + attribution.AGENT_WAIVER_SECONDS), pause.ends(scope)
        try:  # words that were said before the last pause ended are used up
            attribution.vouch_for_request(scope, quote, quotes.pauses, min(last, now))
        except Unattributed as error:
            raise Unattributed(
                f"Only the owner can pause Epitype, and {error}. Quote a whole clause in which "
                "they did, or they can run, in their own terminal: "
                f"{launch.command(scope.config, 'pause')}"
            ) from None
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


def _vouch_for_release(
    scope: Scope, quote: str, rule: Rule, waiver: Rule | None, *command: str
) -> str:
    try:
        return attribution.vouch(scope, quote, rule, waiver).origin
    except Unattributed as error:
        raise Unattributed(
            f"Only the owner can {command[0]} `{rule.key}`, and {error}. Quote a whole clause in "
            "which they did, or they can run, in their own terminal: "
            f"{launch.command(scope.config, *command)}"
        ) from None
