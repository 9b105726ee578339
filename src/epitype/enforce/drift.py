"""For doctor: whether the hosts' files and git's hooks have drifted from the cards, either way."""

from __future__ import annotations

from collections.abc import Iterator

from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.text import plural
from epitype.enforce.levels import Level
from epitype.enforce.native_rules import Wanted
from epitype.hosts.setup.base import FAIL, OK, WARN, Diagnosis
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.rule_file import RuleFile
from epitype.rules import cache
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope


def checks(scope: Scope) -> Iterator[Diagnosis]:
    """Nothing is written, not even a cache."""
    ledger = Ledger(scope.home)
    wanted = Wanted(scope, ledger, lambda each: Rulebook(each, list(map(cache.peek, each.vaults))))
    fix = f"Run: {launch.command(scope.config, 'native-rules', '--apply')}"
    for level in wanted.levels[:2]:
        for file in level.files:
            try:
                if not level.is_off_limits(file, ledger):
                    yield from _of_file(level, file, ledger, fix)
            except (OSError, EpitypeError) as error:
                yield Diagnosis(WARN, "native-rules", str(error))
    for hooks, names in wanted.hooks:
        idle = sorted(name for name in names if not hooks.runs(name))
        if missing := ", ".join(filter(hooks.is_free, idle)):
            severity = FAIL if hooks.common in ledger.repositories else WARN
            yield Diagnosis(severity, "git-hooks-missing", f"{hooks.common} lacks {missing}.", fix)
        elif running := ", ".join(sorted(names.difference(idle))):
            yield Diagnosis(OK, "git-hooks", f"{hooks.common}: {running}")
    for gap in wanted.gaps():
        yield Diagnosis(WARN, gap.code, f"{gap.message}.", gap.fix[0].upper() + gap.fix[1:])


def _of_file(level: Level, file: RuleFile, ledger: Ledger, fix: str) -> Iterator[Diagnosis]:
    rules = level.rules_for(file)
    if missing := [f"`{rule.pattern}`" for rule in rules if not file.holds(rule)]:
        was_written = file.path in ledger.written and level.name not in ledger.removed
        message = f"{file.path} has no native rule for {', '.join(missing)}."
        yield Diagnosis(FAIL if was_written else WARN, "native-rules-missing", message, fix)
    elif rules and (obstacle := file.obstacle()):
        yield Diagnosis(WARN, "native-rules-ignored", f"{file.path}: {obstacle}")
    elif not file.entries().issuperset(e for rule in rules for e in file.entries_for(rule)):
        yield Diagnosis(WARN, "outdated", f"{file.path} lacks some spellings of its rules.", fix)
    elif rules:
        yield Diagnosis(OK, "native-rules", f"{file.path}: {plural(len(rules), 'native rule')}")
    if stale := file.own_entries(ledger).difference(*map(file.entries_for, rules)):
        message = f"{file.path} still has what no rule asks for: {'; '.join(sorted(stale))}."
        yield Diagnosis(WARN, "native-rules-stale", message, fix)
