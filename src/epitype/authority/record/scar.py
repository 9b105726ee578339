"""Recording the lesson of an incident."""

from __future__ import annotations

from epitype.authority.attribution import Unattributed
from epitype.authority.record import public, store
from epitype.authority.record.request import values_from
from epitype.base import dates
from epitype.base.errors import EpitypeError
from epitype.base.text import one_line, storable
from epitype.language import patterns
from epitype.rules import team
from epitype.rules.model import AI, OWNER, Scar, normal_key
from epitype.vault import edit
from epitype.vault.vaults import Scope, Vault


def record(
    scope: Scope,
    name: str,
    incident: str,
    advice: str,
    trigger: dict[str, str],
    deny_commands: list[str],
    vault: Vault | None = None,
    by_agent: bool = False,
) -> Scar:
    """Record a scar, replacing one of the same name."""
    store.check_texts(name=name, incident=incident, advice=advice)
    commands = values_from({"deny_commands": deny_commands})
    for pattern in trigger.values():
        if problem := patterns.regex_problem(pattern):
            raise EpitypeError(
                f"The regex {pattern!r} is unusable: {problem}. Escape literal punctuation."
            )
    vault = vault or _home_of(scope, normal_key(name))
    vault.create()
    with vault.lock():
        live = store.active(scope, vault, Scar, normal_key(name))
        if by_agent and any(rule.is_owners for rule in live):
            raise Unattributed(
                f"The owner recorded the scar `{name}`, "
                "so an agent cannot replace it. Use another name."
            )
        values: edit.Values = {
            "name": name.strip(),
            "description": one_line(advice),
            "type": "scar",
            "status": "active",
            "recorded_at": dates.local_stamp(),
            "recorded_by": AI if by_agent else OWNER,
            "incident": incident,
            "advice": advice,
            "trigger": {part: pattern for part, pattern in trigger.items() if pattern},
            **commands,
            "supersedes": [rule.rel for rule in live],
            "project": store.project_field(scope, vault),
        }
        rel = store.new_path(vault, "scars", name)
        vault.write(rel, public.render(scope, vault, values, storable(incident)).encode())
        for old in live:
            store.mark_superseded(vault, old, rel)
    if vault.is_shared:
        team.note_own(scope, normal_key(name))
    store.publish(scope, vault)
    return store.read_back(vault, rel, Scar)


def _home_of(scope: Scope, key: str) -> Vault:
    """A team's scar is replaced where it lives."""
    if scope.team and not team.is_off(scope) and store.active(scope, scope.team, Scar, key):
        return scope.team
    return scope.project_vault
