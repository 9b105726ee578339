"""Carrying out a request as the owner's, once they have said yes to it."""

from __future__ import annotations

from dataclasses import replace

from epitype.adopt import adoption
from epitype.authority import waiting
from epitype.authority.record import decision, release, share
from epitype.authority.record.request import Request
from epitype.base import launch
from epitype.base.jsonio import Json
from epitype.base.text import plural
from epitype.capture import review
from epitype.enforce import native_rules
from epitype.events import rule_news
from epitype.rules import pause
from epitype.rules.rulebook import Rulebook
from epitype.vault.card import Card
from epitype.vault.locations import VAULT_FOLDER
from epitype.vault.vaults import Scope


def carry_out(scope: Scope, request: Json, quote: str, origin: str) -> list[str]:
    """Returns what was done, with the way to undo it. `origin` is where `quote` was said."""
    kind, key, given = request["kind"], request["key"], request["arguments"]
    vault = scope.vault_at(given["vault"]) if given.get("vault") else None
    said = []
    if kind == waiting.RECORD:
        decision.record(
            scope, replace(Request(**given["asked"]), quote=quote, origin=origin), vault
        )
    elif kind == waiting.RETIRE:
        release.retire(scope, key, vault, quote)
        if left := Rulebook.load(scope).decisions.get(key):
            said = [f"That {key} is retired, but another of its key governs now: {left.path}"]
    elif kind == waiting.WAIVE:
        release.waive(scope, key, quote=quote, origin=origin, **given)
    elif kind == waiting.PAUSE:
        release.start_pause(scope, given["duration"])
        resume = launch.command(scope.config, "resume")
        said = [f"This project is {pause.describe(scope)}. To undo it: {resume}"]
    elif kind == waiting.VERIFY and vault:
        card = Card.read(vault.path, given["rel"])
        if given.get("asked"):
            review.make_decision(scope, vault, card, Request(**given["asked"]))
        else:
            said = [f"The note is kept: {review.keep(scope, vault, card)}"]
    elif kind == waiting.SHARE:
        share.share(scope, given["keys"])
        scope = Scope(scope.config, scope.project.start)
        said = [
            f"Shared {', '.join(given['keys'])}. Nothing is published until you commit "
            f"{VAULT_FOLDER}. To undo it, delete the new cards there."
        ]
    elif kind == waiting.ADOPT:
        done = adoption.confirmed(scope, given, quote, origin)
        scope, keys = done.scope, [rule.key for rule in (*done.recorded, *done.team)]
        retire = launch.command(scope.config, "retire", "KEY")
        said = [f"Took back the memory folder of {root}." for root in done.taken_back]
        if keys:
            said += [
                f"Adopted {plural(len(keys), 'rule')}: {', '.join(keys)}. To undo one: {retire}"
            ]
        said = said + done.notes or ["Nothing was left to adopt."]
    notes = native_rules.keep_in_step(scope)
    return (said or rule_news.lines(Rulebook.load(scope), [key])) + notes
