"""What a rule stops, and in which hosts. Nothing is called enforced that cannot be stopped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from epitype import checks
from epitype.authority.record.decision import NewVersion
from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.enforce import native_rules
from epitype.gates import survey
from epitype.hosts.setup import registry
from epitype.hosts.setup.base import OK, Setup
from epitype.rules import schema
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

BLOCK, WARN, REMIND = "block", "warn", "remind"


class Effect(NamedTuple):
    level: str
    heading: str
    what: str
    hosts: str = ""

    def __str__(self) -> str:
        return f"{self.heading}: {self.what}" + f" ({self.hosts})" * bool(self.hosts)


def effects(scope: Scope, rule: Rule) -> list[Effect]:
    setups = registry.enforcing(scope.config, scope.project)
    hosts = tuple(setup.title for setup in setups if _runs_hooks(setup, scope))
    idle = ", ".join(setup.title for setup in setups if setup.title not in hosts)
    named = ", ".join(hosts) + f"{'; ' * bool(hosts)}not yet {idle}, see doctor" * bool(idle)
    heading = "Now blocked" if hosts else f"Blocked once {'the hooks run' if idle else 'installed'}"
    found: list[Effect] = []
    for name in rule.checks:
        if not (what := schema.phrase(rule, name)):
            continue
        if name == "aliases":
            found.append(Effect(REMIND, "Settled", f"no {what}"))
        elif rule.warns:
            found.append(Effect(WARN, "Warned about, but not blocked", what, named))
        elif checks.is_native(name) and not native_rules.can_hold(rule):
            found.append(Effect(REMIND, "Only a reminder, as no host's rule sees a branch", what))
        elif checks.is_native(name):
            found += _native(scope, rule, name)
        else:
            found.append(Effect(BLOCK, heading, what, named))
    return found or [Effect(REMIND, "Nothing will be blocked", f"it only reminds, {_when(rule)}")]


def as_json(scope: Scope, rule: Rule) -> Json:
    found = effects(scope, rule)
    level = (
        WARN if rule.warns else BLOCK if any(effect.level == BLOCK for effect in found) else REMIND
    )
    return {"enforcement": level, "enforced": list(map(str, found))}


def after_recording(scope: Scope, done: NewVersion) -> list[str]:
    """Bring the hosts' own rules in step. Returns what the author of the rule should know."""
    matches = survey.of(scope, done.rule)
    return [*done.notes, *native_rules.keep_in_step(scope), *([str(matches)] if matches else [])]


def after_waiving(scope: Scope, waiver: Rule) -> list[str]:
    rule = Rulebook.load(scope).decisions[waiver.key]
    is_native = any(map(checks.is_native, rule.checks)) and native_rules.can_hold(rule)
    return (
        ["A waiver leaves the hosts' own rules for its commands as they are."] if is_native else []
    )


def _runs_hooks(setup: Setup, scope: Scope) -> bool:
    """False while the host's settings switch them off, or it has yet to trust them."""
    try:
        return all(found.level == OK for found in setup.diagnose(scope.project))
    except (OSError, EpitypeError):
        return False


def _native(scope: Scope, rule: Rule, name: str) -> Iterator[Effect]:
    apply = launch.command(scope.config, "native-rules", "--apply")
    hosts_by_fate: dict[tuple[str, str, tuple[str, ...]], list[str]] = defaultdict(list)
    for host, standing in native_rules.standing(scope, rule, name).items():
        loaded = (REMIND, standing.obstacle.rstrip(".")) if standing.obstacle else None
        for fate, patterns in (
            (loaded or (BLOCK, "Now blocked by the host's own rules"), standing.now),
            ((REMIND, f"Not blocked until you run `{apply}`"), standing.after_apply),
            ((REMIND, "Only a reminder, as the host has no such rule"), standing.cannot_express),
        ):
            if patterns:
                hosts_by_fate[*fate, tuple(patterns)].append(host)
    for (grade, heading, entries), hosts in hosts_by_fate.items():
        yield Effect(grade, heading, schema.phrase(rule, name, entries), ", ".join(hosts))


def _when(rule: Rule) -> str:
    moments = [f"a write to {glob}" for glob in rule.paths] + rule.entries("when_command")
    return f"at {', '.join(moments)}" if moments else "at session start and with related prompts"
