"""The checks that only read: vaults, indexes, the dream and recorded outages."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator

from epitype.base import launch, outages
from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, text_at
from epitype.base.text import plural
from epitype.dream import schedule
from epitype.gates.journal import Journal
from epitype.hosts.setup.base import FAIL, OK, WARN, Diagnosis
from epitype.installer import nightly
from epitype.lint import vault_lint
from epitype.rules import cache, gaps
from epitype.rules.rulebook import Rulebook
from epitype.search import index
from epitype.vault import locations, scan, usage, vaults
from epitype.vault.vaults import Scope, Vault

_SHOWN_FINDINGS = 5
_LOW_DISK_BYTES = 1024 * 1024
_FILE_FAULTS = ("binary-file", "too-large", "not-utf-8")
# For each kind of outage: how bad it is, and what to do. Some need nothing once they are known.
_OUTAGES = {
    "shim-failure": (FAIL, "Install again, or use `relocate --to DIR` if the checkout moved."),
    "deadline": (FAIL, "Look for a very large memory folder, write or reply, or a slow disk."),
    "lock-contention": (FAIL, "Close whatever holds the index or lock open."),
    "unwritable-vault": (FAIL, "Free some disk space, or make the folder writable."),
    "bad-config": (FAIL, "Correct the config."),
    "hook-error": (FAIL, "This is a bug in Epitype; please report it."),
    "mcp-error": (FAIL, "This is a bug in Epitype; please report it."),
    "bad-input": (WARN, "If it recurs, the host's hook format has changed."),
    "read-error": (WARN, "The file is tried again at every hook."),
    "oversized": (WARN, "Text past the limit is not checked."),
    index.NO_FTS: (FAIL, index.NO_FTS_FIX),
    index.CORRUPT: (WARN, "It was rebuilt from the files."),
    index.FOREIGN: (WARN, "It was rebuilt from the files."),
}


def checks(scope: Scope) -> list[Diagnosis]:
    config = scope.config
    missing = _gaps(scope)
    found = [Diagnosis(FAIL, gap.code, f"{gap.message}.", _sentence(gap.fix)) for gap in missing]
    for gap in gaps.awaiting(scope):  # one with a key is about rules that may be the person's own
        level = FAIL if gap.key else WARN
        found.append(Diagnosis(level, gap.code, f"{gap.message}.", _sentence(gap.fix)))
    said = {(gap.code, gap.path) for gap in missing}
    for vault in vaults.known(config):
        found += _vault(config, vault, said) if vault.exists else ()
    return [
        *found,
        *_shared_folders(config),
        *_dream(config),
        *_sessions(config),
        *_outages(config),
    ]


def _sessions(config: Config) -> Iterator[Diagnosis]:
    folder = config.home.path("sessions")
    if os.path.isdir(folder) and (error := Journal(os.path.join(folder, "doctor")).write_error()):
        message = f"Nothing can be written to {folder} ({error}), so no shell edit is judged."
        yield Diagnosis(
            FAIL, "sessions-unwritable", message, "Make it writable, or free some space."
        )


def _gaps(here: Scope) -> list[gaps.Gap]:
    """Here, and in every other vault that is known."""
    local = {vault.path for vault in here.vaults}
    others = [v for v in vaults.known(here.config) if v.path not in local and not v.is_kept_by_host]
    users = usage.met(here.home)  # two projects that share a folder each have their own rules
    scopes = [here] + [
        Scope(here.config, root).narrowed_to([vault])
        for vault in others
        for root in users.get(vault.path) or [here.project.start]
    ]
    books = (Rulebook(each, list(map(cache.peek, each.vaults))) for each in scopes)
    return list({gap.message: gap for book in books for gap in gaps.of(book)}.values())


def _sentence(clause: str) -> str:
    """A command at its end gets no full stop, so that it can be copied."""
    return (
        clause[:1].upper()
        + clause[1:]
        + ("." if ": " not in clause or clause.endswith("`") else "")
    )


def _vault(config: Config, vault: Vault, said: set[tuple[str, str]]) -> Iterator[Diagnosis]:
    if not vault.is_writable and not vault.is_kept_by_host:
        message = f"The memory folder {vault.path} is read-only, so nothing can be recorded there."
        yield Diagnosis(
            WARN, "read-only-vault", message, "Make it writable, unless that is intended."
        )
    elif shutil.disk_usage(vault.path).free < _LOW_DISK_BYTES:
        yield Diagnosis(
            FAIL, "disk-full", f"The disk that holds {vault.path} is full.", "Free some space."
        )
    cards = list(scan.read_cards(vault.path))
    state = index.inspect(vault)
    is_sound = state in (index.CURRENT, index.STALE) or (state == index.MISSING and not cards)
    if state == index.NO_FTS:
        yield Diagnosis(FAIL, state, str(index.IndexFault(vault, state)), index.NO_FTS_FIX)
    elif is_sound:
        yield Diagnosis(OK, "vault", f"{vault.path}: {plural(len(cards), 'file')}")
    else:
        build = launch.command(config, "search", "build", vault.path)
        fix = "Close the process that holds it." if state == index.LOCKED else f"Run: {build}"
        level = WARN if state == index.MISSING and vault.path not in config.vaults else FAIL
        yield Diagnosis(level, state, str(index.IndexFault(vault, state)), fix)
    findings = [] if vault.is_kept_by_host else vault_lint.check(vault.path, cards)
    findings = [
        found
        for found in findings
        if (found.level == FAIL or found.code in _FILE_FAULTS)
        and (found.code, found.path) not in said
    ]
    for found in findings[:_SHOWN_FINDINGS]:
        kind = "Malformed file" if found.level == FAIL and found.code != "conflict" else "File"
        yield Diagnosis(
            found.level,
            found.code,
            f"{kind} {found.path}:{found.line}: {found.message}.",
            _sentence(found.fix),
        )
    if more := findings[_SHOWN_FINDINGS:]:
        level = FAIL if any(found.level == FAIL for found in more) else WARN
        yield Diagnosis(
            level,
            "more-findings",
            f"{len(more)} more in {vault.path}.",
            f"Run: {launch.command(config, 'cards', vault.path)}",
        )
    if vault.role == vaults.PROJECT and vault_lint.is_listed_whole(vault.path):
        ended = vault_lint.ended_cards(cards)
        if any(card.rel in ended and card.get("description") == card.description for card in cards):
            message = (
                f"{vault.path} has no MEMORY.md, "
                "so the host lists its replaced rules for the model too."
            )
            yield Diagnosis(
                WARN, "no-memory-index", message, "Create a MEMORY.md there; an empty one will do."
            )
    for path in _symlinks(vault.path):
        yield Diagnosis(
            WARN,
            "symlink-skipped",
            f"{path} is a symlink, which is not followed.",
            "Move the files in, or add their folder with `vaults --add`.",
        )


def _symlinks(vault: str) -> list[str]:
    return [
        entry.path
        for folder, stamp in scan.walk(vault)[1].items()
        if stamp
        for entry in os.scandir(os.path.join(vault, folder))
        if entry.is_symlink() and entry.name[0] not in "._" and entry.name != "MEMORY.md"
    ][:_SHOWN_FINDINGS]


def _shared_folders(config: Config) -> Iterator[Diagnosis]:
    for path, roots in usage.met(config.home).items():
        if len(roots) > 1 and locations.project_slug(path):
            message = (
                f"{' and '.join(roots)} share the memory folder {path}, "
                "so each sees the other's native notes."
            )
            yield Diagnosis(
                WARN,
                "shared-folder",
                message,
                "Rename one project's folder, or give it its own autoMemoryDirectory.",
            )


def _dream(config: Config) -> Iterator[Diagnosis]:
    state = schedule.read_state(vaults.governance_vault(config))
    mode = f"nightly at {config.dream_at}" if config.dream_mode == "nightly" else config.dream_mode
    yield Diagnosis(
        OK,
        "dream",
        f"Upkeep (dream): {mode}; last completed: {text_at(state, 'completed_at') or 'never'}",
    )
    if state.get("complete") is False:
        yield Diagnosis(
            WARN,
            "dream-incomplete",
            "The last upkeep did not finish every section.",
            f"Run: {launch.command(config, 'dream')}",
        )
    try:
        missing = config.dream_mode == "nightly" and not nightly.is_registered()
    except EpitypeError:
        missing = True
    if missing:
        yield Diagnosis(
            FAIL,
            "dream-unscheduled",
            "The nightly task is not registered.",
            f"Run: {launch.command(config, 'install', '--dream', 'nightly')}",
        )


def _outages(config: Config) -> Iterator[Diagnosis]:
    clear = f"Then clear this with: {launch.command(config, 'doctor', '--clear')}"
    by_kind: dict[str, list[Json]] = {}
    for row in outages.read(config.home):
        by_kind.setdefault(str(row["kind"]), []).append(row)
    for kind, rows in by_kind.items():
        level, fix = _OUTAGES.get(kind, (WARN, ""))
        last = rows[-1]
        yield Diagnosis(
            level,
            kind,
            f"Recorded failure, {plural(len(rows), 'time')}, "
            f"last at {last.get('timestamp')}: {last.get('detail')}",
            f"{fix} {clear}",
        )
