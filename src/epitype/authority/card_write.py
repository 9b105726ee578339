"""The write gate inside a vault: cards stay well formed, and authority stays the owner's."""

from __future__ import annotations

import time

from epitype.authority import attribution, waiting
from epitype.authority.attribution import Unattributed
from epitype.base import launch
from epitype.lint import card_lint
from epitype.rules import cache, precedence
from epitype.rules.from_card import rule_of
from epitype.rules.model import OWNER, Decision, Rule, Scar, Waiver
from epitype.rules.rulebook import Rulebook
from epitype.vault import scan
from epitype.vault.card import Card
from epitype.vault.lint import FAIL
from epitype.vault.vaults import Scope, Vault

# For each file that one tool call touches: the card before and after, None where there is none.
Changes = dict[str, tuple[Card | None, Card | None]]


def refusal(scope: Scope, vault: Vault, changes: Changes) -> tuple[str, str] | None:
    """The file and the reason, if these changes must be refused."""
    for rel, (before, after) in changes.items():
        reason = after and (_malformed(after) or _self_verified(scope, before, after))
        if reason:
            return rel, reason
    old = [
        rule
        for rule in cache.rules_in(cache.load(vault, thorough=False))
        if scope.admits(vault, rule.project)
    ]
    written = [
        rule
        for rel, (_, after) in changes.items()
        if after
        and scan.is_card_path(rel)
        and (rule := rule_of(after))
        and scope.admits(vault, rule.project)
    ]
    new = [rule for rule in old if rule.rel not in changes] + written
    touched = {(type(rule), rule.key): rule.rel for rule in old + written if rule.rel in changes}
    for (kind, key), rel in touched.items():
        was, will_be = (
            [rule for rule in each if (type(rule), rule.key) == (kind, key)] for each in (old, new)
        )
        try:
            if kind is Decision and (reason := _check_decision(scope, was, will_be, changes)):
                return rel, reason
            if kind is Scar:
                _check_scar(scope, was, will_be, changes)
            if kind is Waiver:
                _check_waiver(scope, [rule for rule in will_be if rule.rel in changes])
        except Unattributed as error:
            return rel, _without_authority(scope, kind, key, error)
    return None


def tell(book: Rulebook, asker: waiting.Asker, changes: Changes) -> None:
    """Have the person told of the decisions and waivers among these changes, yet to be written."""
    for rule in (rule_of(card) for pair in changes.values() for card in pair if card):
        if isinstance(rule, Decision):
            waiting.tell(book.scope, asker, rule.key, waiting.basis(book, rule.key))
        elif isinstance(rule, Waiver):
            waiting.tell(book.scope, asker, rule.key)


def _malformed(card: Card) -> str | None:
    if not scan.is_card_path(card.rel):
        return None
    failures = [found for found in card_lint.check(card) if found.level == FAIL]
    if not failures or (card.kind not in ("decision", "scar") and card.frontmatter.closing >= 0):
        return None
    lines = [f"- line {found.line}: {found.message}. Fix: {found.fix}." for found in failures[:8]]
    return "\n".join(["it would leave the card malformed.", *lines])


def _self_verified(scope: Scope, before: Card | None, after: Card) -> str | None:
    was_unverified = (
        not before.is_verified if before else after.word("provenance") == "auto-captured"
    )
    is_capture = any(
        card and card.word("provenance") == "auto-captured" for card in (before, after)
    )
    if not (is_capture and was_unverified and after.is_verified):
        return None
    try:
        attribution.vouch_for_capture(scope, after.get("owner_quote"), before or after)
    except Unattributed as error:
        return (
            f"only the owner can verify a capture, and {error} (`owner_quote`). "
            f"Leave it unverified; the owner can run: {launch.command(scope.config, 'review')}"
        )
    return None


def _check_decision(
    scope: Scope, was: list[Rule], will_be: list[Rule], changes: Changes
) -> str | None:
    now = time.time()
    before, after = precedence.in_effect(was, now), precedence.in_effect(will_be, now)
    if len(after) > max(1, len(before)):
        return _second_card(after, changes)
    for rule in will_be:
        if rule.rel in changes and (reason := _check_status(rule, will_be, changes)):
            return reason
    owners = max(
        (rule for rule in before if rule.is_owners), key=lambda rule: rule.starts, default=None
    )
    # A card dated ahead takes over by itself later, so it needs its authority now.
    claims = [
        rule
        for rule in will_be
        if rule.rel in changes and rule.status == "active" and not rule.unverified
    ]
    for rule in claims:
        _check_claim(scope, rule, next((old for old in was if old.rel == rule.rel), None), owners)
    kept = {rule.rel for rule in after}
    ended = [rule for rule in before if rule.is_owners and rule.rel not in kept]
    if ended and not any(rule.rel in kept and rule.is_owners for rule in claims):
        edited = changes.get(ended[0].rel, (None, None))[1]
        attribution.vouch(scope, edited.get("retired_quote") if edited else "", owners, None)
    return None


def _second_card(live: list[Rule], changes: Changes) -> str:
    other = next((rule for rule in live if rule.rel not in changes), live[0])
    if other.is_owners and not all(rule.is_owners for rule in live):
        return (
            f"`{other.key}` is the owner's decision ({other.path}), and an ai-autonomous card "
            "can neither replace it nor be a second active card beside it. Ask the owner."
        )
    return (
        f"it would make a second active card for `{other.key}` beside {other.path}, and neither "
        f"would govern. To replace that card, add `supersedes: [{other.rel}]` to the new one."
    )


def _check_status(rule: Rule, group: list[Rule], changes: Changes) -> str | None:
    card = changes[rule.rel][1]
    named = rule.rel in precedence.replaced_by(group, time.time())
    if card and rule.status == "superseded" and not (card.get("superseded_by") or named):
        return "a superseded decision needs `superseded_by`. Write its successor first."
    if rule.status == "active" and not (rule.is_owners or rule.warns):
        return "an ai-autonomous decision only warns. Remove `enforcement: block`."
    return None


def _check_claim(scope: Scope, rule: Rule, earlier: Rule | None, owners: Rule | None) -> None:
    if earlier and earlier.status == "active" and not earlier.unverified and earlier.is_owners:
        same_words = (earlier.text, earlier.quote, earlier.by, earlier.starts) == (
            rule.text,
            rule.quote,
            rule.by,
            rule.starts,
        )
        # Anyone may add to what a question is called.
        changed = {
            name
            for name in (*rule.checks, "when_command")
            if rule.value(name) != earlier.value(name)
        }
        same_bans = changed <= {"aliases"} and earlier.warns == rule.warns
        if same_words and same_bans and not attribution.loosens(earlier, rule):
            return
        if rule.not_before > time.time():
            raise Unattributed("dating the card ahead would suspend it")
    if rule.is_owners:
        attribution.vouch(scope, rule.quote, owners, rule)
    elif earlier and earlier.is_owners and owners:
        raise Unattributed("an ai-autonomous card never replaces the owner's")


def _check_scar(scope: Scope, was: list[Rule], will_be: list[Rule], changes: Changes) -> None:
    now = time.time()
    left = precedence.current(will_be, now)
    for scar in precedence.current(was, now):
        if scar.by == OWNER and not any(
            set(scar.entries("deny_commands")) <= set(each.entries("deny_commands"))
            for each in left
        ):
            edited = changes.get(scar.rel, (None, None))[1]
            attribution.vouch(scope, edited.get("retired_quote") if edited else "", scar, None)


def _check_waiver(scope: Scope, waivers: list[Rule]) -> None:
    for waiver in waivers:
        decision = Rulebook.load(scope, thorough=False).decisions.get(waiver.key)
        if waiver.in_effect(time.time()) and (decision is None or decision.is_owners):
            attribution.vouch(scope, waiver.quote, decision, waiver)


def _without_authority(scope: Scope, kind: type[Rule], key: str, error: Unattributed) -> str:
    if kind is not Decision:
        verb = "waive" if kind is Waiver else "retire"
        return (
            f"only the owner can {verb} `{key}`, and {error}. To ask them, call "
            f"{'waive_decision' if kind is Waiver else 'retire_rule'}. The owner can run: "
            f"{launch.command(scope.config, verb, key)}"
        )
    command = [error.wanted, key] if error.wanted else ["decide", key, "RULING"]
    return (
        f"only the owner's own words can make, change or end the owner's decision `{key}`, and "
        f"{error}. Put a whole clause of theirs in `owner_quote` (`retired_quote` to end it); to "
        "replace a card, write the successor first, with `supersedes`. A decision of your own is "
        "`decided_by: ai-autonomous`. To ask for the owner's yes, call record_decision or "
        "retire_rule. Or they can run, in their own terminal: "
        + launch.command(scope.config, *command)
    )
