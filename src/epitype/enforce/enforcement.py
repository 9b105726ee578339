"""Where a rule bites and on which hosts. Nothing is called enforced that cannot be stopped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from epitype import checks
from epitype.authority.record.decision import NewVersion
from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.checks.check import Check
from epitype.enforce import native_rules
from epitype.gates import survey
from epitype.hosts.setup import registry
from epitype.hosts.setup.base import OK, Setup
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

BLOCK, WARN, REMIND = "block", "warn", "remind"


class Bite(NamedTuple):
    level: str
    heading: str
    what: str
    hosts: str = ""

    def __str__(self) -> str:
        return f"{self.heading}: {self.what}" + f" ({self.hosts})" * bool(self.hosts)


def bites(scope: Scope, rule: Rule) -> list[Bite]:
    setups = registry.enforcing(scope.config, scope.project)
    hosts = tuple(setup.title for setup in setups if _runs_hooks(setup, scope))
    idle = ", ".join(setup.title for setup in setups if setup.title not in hosts)
    named = ", ".join(hosts) + f"{'; ' * bool(hosts)}not yet {idle}, see doctor" * bool(idle)
    heading = "Now blocked" if hosts else f"Blocked once {'the hooks run' if idle else 'installed'}"
    found: list[Bite] = []
    for check in map(checks.get, rule.checks):
        if not (what := check.phrase(rule, rule.entries(check.field))):
            continue
        if rule.warns:
            found.append(Bite(WARN, "Warned about, but not blocked", what, named))
        elif check.is_native:
            found += _native(scope, rule, check)
        else:
            found.append(Bite(BLOCK, heading, what, named))
    return found or [Bite(REMIND, "Nothing will be blocked", f"it only reminds, {_when(rule)}")]


def as_json(scope: Scope, rule: Rule) -> Json:
    found = bites(scope, rule)
    level = WARN if rule.warns else BLOCK if any(bite.level == BLOCK for bite in found) else REMIND
    return {"enforcement": level, "enforced": list(map(str, found))}


def after_recording(scope: Scope, done: NewVersion) -> list[str]:
    """Bring the hosts' own rules in step. Returns what the author of the rule should know."""
    matches = survey.of(scope, done.rule)
    return [*done.notes, *native_rules.keep_in_step(scope), *([str(matches)] if matches else [])]


def after_waiving(scope: Scope, waiver: Rule) -> list[str]:
    rule = Rulebook.load(scope).decisions[waiver.key]
    is_native = any(checks.get(field).is_native for field in rule.checks)
    return ["A waiver leaves the hosts' own rules for its commands as they are."] * is_native


def _runs_hooks(setup: Setup, scope: Scope) -> bool:
    """False while the host's settings switch them off, or it has yet to trust them."""
    try:
        return all(found.level == OK for found in setup.diagnose(scope.project))
    except (OSError, EpitypeError):
        return False


def _native(scope: Scope, rule: Rule, check: Check) -> Iterator[Bite]:
    apply = launch.command(scope.config, "native-rules", "--apply")
    hosts_by_fate: dict[tuple[str, str, tuple[str, ...]], list[str]] = defaultdict(list)
    for host, standing in native_rules.standing(scope, rule, check.field).items():
        loaded = (REMIND, standing.obstacle.rstrip(".")) if standing.obstacle else None
        for fate, patterns in (
            (loaded or (BLOCK, "Now blocked by the host's own rules"), standing.now),
            ((REMIND, f"Not blocked until you run `{apply}`"), standing.after_apply),
            ((REMIND, "Only a reminder, as the host has no such rule"), standing.cannot_express),
        ):
            if patterns:
                hosts_by_fate[*fate, tuple(patterns)].append(host)
    for (grade, heading, entries), hosts in hosts_by_fate.items():
        yield Bite(grade, heading, check.phrase(rule, list(entries)), ", ".join(hosts))


def _when(rule: Rule) -> str:
    moments = [f"a write to {glob}" for glob in rule.paths] + rule.entries("when_command")
    return f"at {', '.join(moments)}" if moments else "at session start and with related prompts"
