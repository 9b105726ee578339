"""`_GATE_LOG.jsonl`: what the gates did, kept in the deciding card's vault.

For a vault inside git, or one that cannot be written, it is kept in the home instead.
"""

from __future__ import annotations

import os

from epitype.base import dates, files, jsonio, outages, secret_scan
from epitype.base.jsonio import Json
from epitype.base.projects import find_checkout
from epitype.base.text import checksum
from epitype.gates.verdict import BLOCK, Verdict
from epitype.hosts.base import Event
from epitype.language import prose
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Vault

FILE_NAME = "_GATE_LOG.jsonl"
BLOCK_KINDS = ("deny", "stop_block", "write_block", "git_block")

DISPUTED = "false_positive"  # the owner called a block wrong
OUTCOME = "outcome"  # what came of the rule's latest `blocks` in a session
MENDED, STANDING = "mended", "standing"
_ROTATE_BYTES = 2 * 1024 * 1024
_EXCERPT_CHARS = 160


def judged(book: Rulebook, event: Event, gate: str, found: Verdict) -> None:
    """`gate` is `write`, `shell`, `stop`, `git`, or `host` for a command that it denied."""
    kind = f"{gate}_block" if found.outcome == BLOCK and gate != "shell" else f"{gate}_note"
    kind = "deny" if gate == "host" else kind
    record(
        book.vault_of(found.rule),
        event,
        "waiver_use" if found.waiver else kind,
        found.name_in_log,
        quotable(found, event.reply if gate == "stop" else ""),
        decision=found.rule.key,
        filename=found.rel.rpartition("/")[2],
        line=found.line,
        waiver=found.waiver.rel if found.waiver else "",
    )


def quotable(found: Verdict, reply: str) -> str:
    """No scanner knows every password, so of code and commands only the match is kept."""
    is_prose = reply and found.excerpt and not found.rel and found.excerpt in prose.mask_code(reply)
    return found.excerpt if is_prose else found.matched


def record(vault: Vault, event: Event, kind: str, rule: str, text: str, **subject: object) -> None:
    """`subject` is `decision` or `card_path`, and `filename` and `line` for a write."""
    row = {
        "timestamp": dates.utc_stamp(zone="+00:00"),
        "kind": kind,
        "rule": rule,
        **subject,
        "session_id": event.session_id,
        "host": event.host.name,
        "excerpt": secret_scan.excerpt(text, _EXCERPT_CHARS),
        "version": 1,
    }
    line = jsonio.dumps({name: value for name, value in row.items() if value})
    with outages.tolerated(vault.home, f"logging to {vault.path}"):
        if not vault.exists:
            vault.create()
        path = os.path.join(_folder_for(vault), FILE_NAME)
        files.append_line(path, line)
        if files.size_of(path) > _ROTATE_BYTES:
            _rotate(vault, path)


def _folder_for(vault: Vault) -> str:
    if vault.is_writable and not _is_in_git(vault):
        return vault.path
    folder = vault.spare_log_dir
    if not os.path.exists(ignore := os.path.join(folder, ".gitignore")):
        files.make_private_folder(folder)
        files.write_atomic(ignore, b"*\n", durable=False)
    strays = _logs_in(vault.path) if vault.is_writable else []  # before git can stage them
    strays += _logs_in(vault.state_dir_by_path) if vault.state_dir_by_path != folder else []
    for path in strays:
        data = files.read_bytes(path)
        name = f"{FILE_NAME}.{checksum(files.decode(data)[0]):x}"
        files.write_atomic(os.path.join(folder, name), data)
        files.remove(path)
    return folder


def _is_in_git(vault: Vault) -> bool:
    """An empty `.git` folder is no repository."""
    checkout = find_checkout(os.path.realpath(vault.path))
    marker = os.path.join(checkout or "", ".git")
    return bool(checkout and (os.path.isfile(marker) or files.names_in(marker)))


def _rotate(vault: Vault, path: str) -> None:
    """The older half is dropped, except for its blocks: a flood of notes must not hide them."""
    try:
        with vault.lock("log", wait=0):
            if files.size_of(path) <= _ROTATE_BYTES:
                return
            older = (files.read_text_if_any(path + ".1") or "").split("\n")
            kinds = [f'"{kind}"' for kind in (*BLOCK_KINDS, DISPUTED, OUTCOME)]
            if kept := "\n".join(line for line in older if any(map(line.__contains__, kinds))):
                files.append_line(path + ".blocks", kept, rotate_at=_ROTATE_BYTES)
            os.replace(path, path + ".1")
    except files.LockBusy:
        pass  # another hook is at it


def paths_of(vault: Vault) -> list[str]:
    """The log files that exist for a vault."""
    folders = dict.fromkeys((vault.path, vault.state_dir_by_path, vault.spare_log_dir))
    return [path for folder in folders for path in _logs_in(folder)]


def _logs_in(folder: str) -> list[str]:
    """Oldest first."""
    names = sorted((n for n in files.names_in(folder) if n.startswith(FILE_NAME)), reverse=True)
    return [path for name in names if os.path.isfile(path := os.path.join(folder, name))]


def read(paths: list[str]) -> tuple[list[Json], int]:
    """The rows in time order, each with its `moment`, and the number of torn lines."""
    rows, torn = [], 0
    for path in paths:
        for line in filter(str.strip, files.read_text(path).split("\n")):
            row = jsonio.load_object(line)
            moment = dates.parse_or_none(jsonio.text_at(row, "timestamp"))
            if row and moment is not None and jsonio.text_at(row, "kind"):
                rows.append({**row, "moment": moment})
            else:
                torn += 1
    return sorted(rows, key=lambda row: row["moment"]), torn


def label_of(row: Json) -> str:
    return jsonio.text_at(row, "decision", "card_path", "card", "rule") or "(unknown)"
