"""Everything that install puts into a host's folder, and taking it out again."""

from __future__ import annotations

import os

from epitype.base import files, launch
from epitype.base.config import Config
from epitype.hosts.base import Host
from epitype.installer import hook_entries, mcp_entries, shims
from epitype.installer.documents import JsonFile
from epitype.installer.ledger import Ledger
from epitype.installer.mcp_entries import TomlFile
from epitype.installer.plan import Plan, read_or_none


def skill_path(folder: str) -> str:
    return os.path.join(folder, "skills", "epitype", "SKILL.md")


def extension_path(folder: str) -> str:
    return os.path.join(folder, "extensions", "epitype.js")


def install(plan: Plan, ledger: Ledger, config: Config, host: Host) -> None:
    home, folder = config.home, host.folder(config)
    with_tools = config.data["mcp"]
    approve = with_tools and config.data["approve_tools"]
    ledger.write_own_file(plan, skill_path(folder), shims.skill())
    if not host.hooks_file:
        ledger.write_own_file(plan, extension_path(folder), shims.pi_extension(home, with_tools))
        return
    hooks = JsonFile(os.path.join(folder, host.hooks_file))
    moved = hook_entries.register(hooks, home, host)
    if host.name == "claude":
        ledger.set_permissions(hooks, "allow", [mcp_entries.CLAUDE_PERMISSION] * approve)
        _set_claude_server(plan, ledger, config, folder, with_tools)
    else:
        _set_codex_server(plan, ledger, config, folder, with_tools, approve)
        _note_codex_trust(plan, config, hooks, moved)
    ledger.change_host_file(plan, hooks.path, hooks.rendered(), f"{host.title} hooks")


def _set_claude_server(
    plan: Plan, ledger: Ledger, config: Config, folder: str, wanted: bool
) -> None:
    path = mcp_entries.claude_file(config.home, folder)
    if not (wanted or path in ledger.originals):
        return
    document = JsonFile(path)
    if mcp_entries.set_claude(document, config.home, wanted):
        ledger.change_host_file(plan, path, document.rendered(), "Claude Code MCP server")
    elif wanted:
        plan.notes.append(
            f"{path} already has another MCP server called epitype; it was left alone."
        )


def _set_codex_server(
    plan: Plan, ledger: Ledger, config: Config, folder: str, wanted: bool, approve: bool
) -> None:
    path = os.path.join(folder, "config.toml")
    if not (wanted or path in ledger.originals):
        return
    document = TomlFile(path)
    if wanted and mcp_entries.is_foreign(document.server):
        plan.notes.append(
            f"{path} already has another MCP server called epitype; it was left alone."
        )
        return
    # An approval that the user set by hand is theirs to take away.
    by_hand = (
        document.server.get("default_tools_approval_mode") == "approve"
        and not ledger.approved_codex
    )
    ledger.approved_codex = approve and not by_hand
    data = (
        document.with_server(config.home, approve or by_hand)
        if wanted
        else document.without_server()
    )
    ledger.change_host_file(plan, path, data, "Codex MCP server")


def _note_codex_trust(plan: Plan, config: Config, hooks: JsonFile, moved: list[str]) -> None:
    if hooks.rendered() != hooks.original:
        again = " again" if b".epitype" in (hooks.original or b"") else ""
        plan.notes.append(
            f"Codex needs your approval{again} before it runs these hooks: "
            "start `codex` and choose "
            f'"Trust all and continue". Check with: {launch.command(config, "trust")}'
        )
    if hooks.has_bom:
        plan.notes.append(
            f"{hooks.path} starts with a BOM, so Codex ignores all of it. Save it without one."
        )
    _note_moved(plan, moved)


def _note_moved(plan: Plan, events: list[str]) -> None:
    if events:
        plan.notes.append(
            f"Your other Codex hooks for {', '.join(events)} move up a position, and Codex's trust "
            "goes by position. Start `codex` and approve them again."
        )


def uninstall(plan: Plan, ledger: Ledger, config: Config, folders: list[tuple[Host, str]]) -> None:
    """Each JSON file is opened once, since hooks and permissions can share one."""
    documents: dict[str, JsonFile] = {}

    def opened(path: str) -> JsonFile:
        return documents.get(path) or documents.setdefault(path, JsonFile(path))

    own_files = set(ledger.own_files)
    for host, folder in folders:
        own_files |= {skill_path(folder), extension_path(folder)}
        if host.hooks_file:
            moved = hook_entries.unregister(opened(os.path.join(folder, host.hooks_file)))
            _note_moved(plan, moved if host.name == "codex" else [])
        if host.name == "claude":
            servers = {
                mcp_entries.claude_file(config.home, folder),
                os.path.join(folder, ".claude.json"),
            }
            for path in sorted(filter(_mentions_us, servers)):
                mcp_entries.set_claude(opened(path), config.home, wanted=False)
        elif host.name == "codex" and _mentions_us(path := os.path.join(folder, "config.toml")):
            _take_back(plan, ledger, path, _restored_toml(ledger, TomlFile(path)))
    for path, kinds in ledger.permissions.items():
        for kind in list(kinds):
            ledger.set_permissions(opened(path), kind, [])
    for path, document in documents.items():
        if document.rendered() != document.original:
            _take_back(plan, ledger, path, ledger.restored(document))
    for path in sorted(own_files):
        ledger.write_own_file(plan, path, None)


def _mentions_us(path: str) -> bool:
    return "epitype" in (files.read_text_if_any(path) or "")


def _restored_toml(ledger: Ledger, document: TomlFile) -> bytes | None:
    data = document.without_server()
    if document.path not in ledger.originals or data is None:
        return data
    backup = ledger.originals[document.path]
    original = read_or_none(backup) if backup else None
    return (
        original
        if (original or b"").rstrip() == data.rstrip() and (original is not None or not backup)
        else data
    )


def _take_back(plan: Plan, ledger: Ledger, path: str, data: bytes | None) -> None:
    backup = ledger.originals.get(path)
    is_original = path in ledger.originals and data == (read_or_none(backup) if backup else None)
    if data != read_or_none(path):
        if not is_original:
            plan.back_up(path)
        plan.write(path, data, "as it was before" if is_original else "without Epitype's entries")
