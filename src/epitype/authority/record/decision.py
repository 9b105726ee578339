"""Recording a decision, or replacing the current one."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace

from epitype import checks
from epitype.authority import attribution, changes, waiting
from epitype.authority.attribution import Unattributed
from epitype.authority.record import public, release, store
from epitype.authority.record.request import UNCHANGED, Request
from epitype.authority.waiting import Asker
from epitype.base import dates, launch
from epitype.base.errors import EpitypeError, UsageError
from epitype.base.text import one_line, storable
from epitype.fields.lists import Globs
from epitype.gates import examples
from epitype.hosts.setup import registry
from epitype.rules import pause, schema, team
from epitype.rules.from_card import decision_of
from epitype.rules.model import AI, OWNER, Decision, normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault import edit, vaults
from epitype.vault.card import Card
from epitype.vault.vaults import Scope, Vault


@dataclass(frozen=True)
class NewVersion:
    rule: Decision
    replaced: list[Decision]
    lifted: list[str]  # bans that did not carry over
    notes: list[str]


def record(
    scope: Scope, asked: Request, vault: Vault | None = None, asker: Asker | None = None
) -> NewVersion:
    """Record a decision, replacing whatever is active for its key in that vault.

    With no ruling, the current one is amended where it lives, or a retired one is brought back.
    `asker` is None for the owner.
    """
    key, book = normal_key(asked.key), Rulebook.load(scope)
    amended: list[Decision] = []
    if asked.ruling == UNCHANGED:
        vault, current = _to_amend(book, key, vault)
        asked, amended = asked.amending(Card.read(current.vault, current.rel)), [current]
    asked = _from_root(scope, asked)
    asked.validate()
    vault = vault or _home_of(book, key)
    vault.create()
    with vault.lock():
        live = store.active(scope, vault, Decision, key)
        overridden = [book.decisions[key]] if key in book.decisions and vault.for_project else []
        earlier = live or overridden or amended
        given, (asked, lifted) = asked, asked.after(earlier)
        asked.check_conditions(given)
        asked = replace(asked, examples=_examples(preview(scope, asked), asked, earlier))
        wanted, doubt = asked, None
        if asker:
            owners = _owners_last_word(book, key, live)
            try:
                asked = _attributed(scope, asked, owners)
            except Unattributed as error:
                if error.wanted or (owners and owners.status == "active"):
                    raise _refusal(scope, vault, asker, asked, owners, error) from None
                asked, doubt = replace(asked, by=AI, quote="", warn=True), error
        rel = store.new_path(vault, "decisions", key)
        vault.write(rel, _decision_text(scope, vault, asked, live).encode())
        for old in live:
            store.mark_superseded(vault, old, rel)
    if vault.is_shared:
        team.note_own(scope, key, () if asked.by == AI else given.values.get("requires_run", ()))
        store.move_fallbacks(scope, live, Card.read(vault.path, rel))
    store.publish(scope, vault)
    rule, notes = store.read_back(vault, rel, Decision), []
    if asker and doubt:
        how = _ask(scope, vault, asker, wanted, None)
        notes = [f"Recorded as {AI}, which only warns: {doubt}. {how}"]
    elif asker:
        waiting.tell(scope, asker, key)
    return NewVersion(rule, live, lifted, notes + _caveats(scope, vault, rule))


def _to_amend(book: Rulebook, key: str, vault: Vault | None) -> tuple[Vault, Decision]:
    there = Rulebook.load(book.scope.narrowed_to([vault])) if vault else book
    retired = (rule for rule in there.versions(key) if rule.status == "retired")
    rule = there.decisions.get(key) or max(retired, key=lambda each: each.starts, default=None)
    if rule is None:
        raise UsageError(f"No rule here has the key `{key}` yet. Give its `ruling` as well.")
    return there.vault_of(rule), rule


def _from_root(scope: Scope, asked: Request) -> Request:
    values = {
        name: store.from_root(scope, value) if isinstance(schema.get(name), Globs) else value
        for name, value in asked.values.items()
    }
    return replace(asked, values=values)


def _examples(draft: Decision, asked: Request, earlier: list[Decision]) -> dict[str, list[str]]:
    """The given ones must hold. Earlier ones carry over for as long as they do."""
    found = {}
    for field in examples.FIELDS:
        for failure in examples.failures(draft, field, asked.examples.get(field, [])):
            raise EpitypeError(f"Nothing was recorded: {failure}. Correct one or the other.")
        old = [each for rule in earlier for each in Card.read(rule.vault, rule.rel).items(field)]
        kept = [each for each in old if not any(examples.failures(draft, field, [each]))]
        found[field] = asked.examples.get(field) or kept
    return found


def _owners_last_word(book: Rulebook, key: str, live: list[Decision]) -> Decision | None:
    """The owner's card that would be overruled; or else the one that they retired."""
    current = [rule for rule in (*live, book.decisions.get(key)) if rule and rule.is_owners]
    retired = [rule for rule in book.versions(key) if rule.is_owners and rule.status == "retired"]
    return max(current or retired, key=lambda rule: rule.starts, default=None)


def _caveats(scope: Scope, vault: Vault, rule: Decision) -> list[str]:
    """Where the new card does less, or more, than its author is likely to think."""
    config, notes = scope.config, []
    governing = [
        each.path for each in Rulebook.load(scope).decisions.values() if each.key == rule.key
    ]
    effect = "holds as well" if rule.path in governing else "takes precedence"
    for path in governing if vault in scope.vaults else ():
        if path != rule.path:
            notes.append(f"In this project {path} still {effect}.")
    if pause.is_on(scope):
        notes.append(f"This project is {pause.describe(scope)}, so no hook enforces it yet.")
    if not registry.enforcing(config, scope.project):
        command = registry.how_to_start(config, scope.project)
        notes.append(f"No host enforces this until you run: {command}")
    elif vault.role == vaults.TEAM and vault not in scope.vaults:
        notes.append(
            f"Hooks ignore the team's rules until you run: {launch.command(config, 'adopt')}"
        )
    elif (
        vault.role == vaults.ADDED and vault not in scope.vaults and vault.path not in config.vaults
    ):
        notes.append(
            "Hooks ignore this memory folder until you run: "
            f"{launch.command(config, 'vaults', '--add', vault.path, '--project', '.')}"
        )
    notes += [
        note
        for field in rule.checks
        for note in checks.get(field).caveats(rule.value(field), rule.text, scope.project.checkout)
    ]
    return notes + store.unmatched_paths(scope, rule.paths)


def _home_of(book: Rulebook, key: str) -> Vault:
    """A project's decision is replaced where it lives, which may be a team's vault."""
    conflicted = [group[0] for group in book.conflicts if group[0].key == key]
    for rule in (*conflicted, book.decisions.get(key)):
        if rule and (book.is_local(rule) or rule in conflicted):
            return book.vault_of(rule)
    return book.scope.project_vault


def _attributed(scope: Scope, asked: Request, owners: Decision | None) -> Request:
    """The decision as the owner's, if their words decide it alone. Raises `Unattributed`."""
    if asked.by == AI:
        raise Unattributed("no quote of the owner's words backs it")
    claimed = replace(asked, by=asked.by or OWNER)
    source = attribution.vouch(scope, asked.quote, owners, preview(scope, claimed))
    for term in asked.allow if owners else ():
        if (
            owners
            and term.lower() in map(str.lower, (*owners.rejected, *owners.entries("forbidden")))
            and term.lower() not in asked.quote.lower()
        ):
            raise Unattributed(f"the quote does not speak of {term}")
    return replace(claimed, origin=source.origin)


def _refusal(
    scope: Scope,
    vault: Vault,
    asker: Asker,
    asked: Request,
    owners: Decision | None,
    error: Unattributed,
) -> Unattributed:
    if not (owners and owners.status == "active"):
        return Unattributed("Nothing was recorded: the quote sets this rule aside.")
    if error.wanted == "retire":
        how = release.ask_to_retire(scope, asker, owners)
    elif error.wanted == "waive":
        how = release.ask_to_waive(scope, asker, owners)
    else:
        how = _ask(scope, vault, asker, asked, owners)
    return Unattributed(
        f"`{owners.key}` is the owner's decision and stays as it is: {error}. {how}"
    )


def _ask(scope: Scope, vault: Vault, asker: Asker, asked: Request, owners: Decision | None) -> str:
    """Keep the request for the owner's yes. Returns what to tell the agent."""
    asked = replace(asked, by=OWNER, quote="")
    draft = preview(scope, asked)
    shown = changes.of_recording(owners, draft, changes.place_of(vault))
    shown += "" if owners else " So far it is the agent's own, which only warns."
    loosens = owners is not None and not attribution.only_tightens(owners, draft)
    arguments = {"asked": asdict(asked), "vault": vault.path}
    how = waiting.ask(scope, asker, waiting.RECORD, draft.key, [shown], arguments, loosens)
    place = {vaults.PROJECT: [], vaults.GOVERNANCE: ["--global"]}.get(
        vault.role, ["--vault", vault.path]
    )
    return how + changes.by_hand(scope, *asked.as_arguments(), *place)


def preview(scope: Scope, asked: Request) -> Decision:
    """The rule that `asked` would give, unwritten."""
    vault = scope.project_vault
    draft = decision_of(Card(vault.path, "draft.md", _decision_text(scope, vault, asked, [])))
    assert draft is not None
    return draft


def _decision_text(scope: Scope, vault: Vault, asked: Request, replaces: list[Decision]) -> str:
    by, recorded = asked.by or OWNER, dates.local_stamp()
    values: edit.Values = {
        "name": edit.slug(asked.key),
        "description": one_line(asked.ruling),
        "decision_key": normal_key(asked.key),
        "status": "active",
        "current_decision_at": recorded[:10],
        "recorded_at": recorded,
        "decided_by": by,
        "owner_quote": asked.quote or (one_line(asked.ruling) if by == OWNER else ""),
        "origin": asked.origin,
        **{name: asked.values.get(name) or None for name in schema.NAMES},
        "enforcement": "warn" if asked.warn or by == AI else "block",
        **asked.examples,
        **asked.more,
        "supersedes": [rule.rel for rule in replaces],
        "project": store.project_field(scope, vault),
    }
    return public.render(scope, vault, values, storable(asked.ruling))
