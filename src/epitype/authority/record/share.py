"""Moving a person's rules into the team's vault."""

from __future__ import annotations

import os
from typing import NamedTuple

from epitype.authority import attribution, changes, quotes, waiting
from epitype.authority.attribution import Unattributed
from epitype.authority.record import public, store
from epitype.authority.waiting import Asker
from epitype.base import dates, files, launch
from epitype.base.errors import EpitypeError
from epitype.gates import examples
from epitype.rules import schema, team
from epitype.rules.model import Rule, Scar, normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault import edit, locations
from epitype.vault.card import Card
from epitype.vault.vaults import GOVERNANCE, TEAM, Scope, Vault

# A host or a capture may have added fields that tell of a session, so only these are published.
_FIELDS = (
    *"""name description type decision_key status current_decision_at recorded_at decided_by
    recorded_by owner_quote incident advice enforcement valid_until
    expires_at""".split(),
    *schema.NAMES,
    *examples.FIELDS,
)
_SOURCE = ("source_file", "source_line", "source_checksums")  # of an adopted rule
_IGNORED = b"# What Epitype derives from these rules.\n_*\n.epitype/\n"


class Shared(NamedTuple):
    rule: Rule  # as the team has it
    source: Vault  # where it governed from until now


def share(
    scope: Scope, keys: list[str], quote: str = "", asker: Asker | None = None
) -> list[Shared]:
    """All of them or none. A user-wide rule is copied, since other projects still need it."""
    vault, book = _team_vault(scope), Rulebook.load(scope)
    rules = [_find(book, key) for key in dict.fromkeys(map(normal_key, keys))]
    texts = {rule: _text(scope, vault, rule) for rule in rules if rule.vault != vault.path}
    if asker and texts:
        _vouch(scope, asker, quote, texts)
    vault.create()
    team.accept(scope, ())
    scope = Scope(scope.config, scope.project.start)
    moved = {rule: _move(scope, book.vault_of(rule), rule, texts[rule]) for rule in texts}
    return [Shared(moved.get(rule, rule), book.vault_of(rule)) for rule in rules]


def own_keys(scope: Scope) -> list[str]:
    """Of the rules that the owner has for this project alone. An agent's own are left out."""
    book = Rulebook.load(scope)
    own = (rule for rule in (*book.decisions.values(), *book.scars) if not book.is_teams(rule))
    return sorted({rule.key for rule in own if book.is_local(rule) and rule.is_owners})


def _team_vault(scope: Scope) -> Vault:
    path = scope.team_path
    if not scope.project.in_git:
        raise EpitypeError("Rules are shared through git. Run this inside a repository.")
    if os.path.islink(path) or os.path.isfile(path):
        raise EpitypeError(f"{path} is not a plain folder. Move it out of the way.")
    if not locations.is_team_folder(scope.home, path) or (os.path.isdir(path) and not scope.team):
        raise EpitypeError(f"{path} is your own memory folder. Run this in a project's checkout.")
    if scope.team and team.is_off(scope) and scope.team.walk()[0]:
        raise EpitypeError(
            "This checkout has team rules that you have not switched on, and yours would join "
            f"them. First run: {launch.command(scope.config, 'adopt')}"
        )
    return scope.team or Vault(scope.home, path, TEAM)


def _find(book: Rulebook, key: str) -> Rule:
    scars = sorted((scar for scar in book.scars if scar.key == key), key=book.is_local)
    if rule := book.decisions.get(key) or (scars[-1] if scars else None):
        return rule
    raise store.unknown_key(book.scope, key)


def _vouch(scope: Scope, asker: Asker, quote: str, texts: dict[Rule, str]) -> None:
    rules, keys = list(texts), [rule.key for rule in texts]
    try:
        attribution.vouch_for_request(scope, quote, lambda said: quotes.shares(said, rules))
    except Unattributed as error:
        shown = [changes.of_sharing(r, Card("", "", texts[r]).get("owner_quote")) for r in rules]
        how = waiting.ask(scope, asker, waiting.SHARE, "share", shown, {"keys": keys})
        how += changes.by_hand(scope, "share", *keys)
        raise Unattributed(f"Only the owner can share a rule, and {error}. {how}") from None


def _text(scope: Scope, vault: Vault, rule: Rule) -> str:
    card = Card.read(rule.vault, rule.rel)
    fields = card.frontmatter.fields
    is_sourced_here = os.path.isfile(os.path.join(scope.project.checkout, card.get(_SOURCE[0])))
    published = _FIELDS + _SOURCE if is_sourced_here else _FIELDS
    values: edit.Values = {
        "name": card.name,
        **{name: field.value for name, field in fields.items() if name in published},
        "description": card.description,
        **({"owner_quote": card.description} if card.has(_SOURCE[0]) and rule.quote else {}),
        "status": "active",  # as it is here, though `share` may have retired the card before
        "trigger": {
            part: text for part in ("tool", "input") if (text := card.get(f"trigger.{part}"))
        },
        "supersedes": [old.rel for old in store.active(scope, vault, type(rule), rule.key)],
    }
    return public.render(scope, vault, values, card.body)


def _move(scope: Scope, source: Vault, rule: Rule, text: str) -> Rule:
    """The team's card comes first, so that a kill never leaves the rule out of force."""
    vault = scope.team
    assert vault is not None
    with vault.lock():
        if not os.path.lexists(ignore := os.path.join(vault.path, ".gitignore")):
            files.write_atomic(ignore, _IGNORED, new_mode=files.ORDINARY)
        earlier = store.active(scope, vault, type(rule), rule.key)
        rel = store.new_path(vault, "scars" if isinstance(rule, Scar) else "decisions", rule.key)
        vault.write(rel, text.encode())
        for old in earlier:
            store.mark_superseded(vault, old, rel)
    team.note_own(scope, rule.key, rule.entries("requires_run"))
    store.publish(scope, vault)
    if source.for_project or (rule.project and source.role == GOVERNANCE):
        with source.lock():
            shared = {"status": "retired", "shared_at": dates.local_stamp(), "shared_as": rel}
            store.end(source, rule, shared)
    return store.read_back(vault, rel, type(rule))
