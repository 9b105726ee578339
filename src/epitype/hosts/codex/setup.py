"""Codex: hooks in `hooks.json`, which need its trust, and the MCP server in `config.toml`."""

from __future__ import annotations

import os
from collections.abc import Iterator

from epitype import hosts
from epitype.base import launch
from epitype.base.jsonio import Json
from epitype.base.projects import Project
from epitype.hosts.base import EVENTS
from epitype.hosts.codex import trust
from epitype.hosts.codex.prefix_rules import PrefixRules
from epitype.hosts.codex.settings import TomlFile
from epitype.hosts.setup import servers, shims
from epitype.hosts.setup.base import FAIL, OK, WARN, Diagnosis
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.hook_entries import HooksFileSetup
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan

_APPROVAL = "default_tools_approval_mode"


class CodexSetup(HooksFileSetup):
    hooks_file = "hooks.json"
    published_blocks_file = "AGENTS.md"
    memory_folders = ("memories",)

    def register(self, plan: Plan, ledger: Ledger) -> None:
        hooks = JsonFile(self.hooks_path)
        moved = self.add_hooks(hooks)
        if self.with_tools or self.path("config.toml") in ledger.originals:
            self._set_server(plan, ledger, TomlFile(self.path("config.toml")))
        if hooks.rendered() != hooks.original:
            again = " again" if b".epitype" in (hooks.original or b"") else ""
            plan.notes.append(
                f"Codex needs your approval{again} before it runs these hooks: start `codex` and "
                f'choose "Trust all and continue". '
                f"Check with: {launch.command(self.config, 'trust')}"
            )
        if hooks.has_bom:
            plan.notes.append(
                f"{hooks.path} starts with a BOM, so Codex ignores all of it. Save it without one."
            )
        _note_moved(plan, moved)
        ledger.change_host_file(plan, hooks.path, hooks.rendered(), "Codex hooks")

    def _set_server(self, plan: Plan, ledger: Ledger, settings: TomlFile) -> None:
        if self.with_tools and servers.is_foreign(settings.server):
            plan.notes.append(servers.left_alone(settings.path))
            return
        # An approval that the user set by hand is theirs to take away.
        approved = ledger.state.setdefault("approved_in", {})
        is_ours = approved.get(settings.path, ledger.state.get("approved_codex"))
        by_hand = settings.server.get(_APPROVAL) == "approve" and not is_ours
        approved[settings.path] = self.approves_tools and not by_hand
        program, *arguments = shims.server_argv(self.home, "codex")
        values: Json = {"command": program, "args": arguments}
        values[_APPROVAL] = "approve" if self.approves_tools or by_hand else None
        # Codex filters a server's environment, and these say which profile it serves.
        if names := [h.folder_variable for h in hosts.every() if h.profiles(self.config)[1:]]:
            values["env_vars"] = list(dict.fromkeys([*settings.server.get("env_vars", ()), *names]))
        data = settings.with_server(values) if self.with_tools else settings.without_server()
        ledger.change_host_file(plan, settings.path, data, "Codex MCP server")

    def unregister(self, plan: Plan, ledger: Ledger) -> None:
        _note_moved(plan, self.remove_hooks(ledger.opened(self.hooks_path)))
        if servers.is_mentioned_in(path := self.path("config.toml")):
            data = TomlFile(path).without_server() or b""
            original = ledger.original_of(path)
            is_as_before = path in ledger.originals and (original or b"").rstrip() == data.rstrip()
            ledger.take_back(plan, path, original if is_as_before else data)

    def server(self) -> list[str] | None:
        return servers.our_argv(TomlFile(self.path("config.toml")).server)

    def as_sent(self, payload: Json) -> Json:
        if not (write := payload.get("tool_input")):
            return payload
        patch = f"*** Begin Patch\n*** Add File: {write['file_path']}\n+{write['content']}"
        call = {"tool_name": "apply_patch", "tool_input": {"command": patch + "*** End Patch\n"}}
        return {**payload, **call}

    def diagnose(self, project: Project) -> Iterator[Diagnosis]:
        report = trust.check(self, project)
        for obstacle in report.obstacles:
            message, _, fix = obstacle.rpartition(". ")
            yield Diagnosis(FAIL, "hooks-off", message + ".", fix)
        waiting = {
            event: state
            for event, state in report.states.items()
            if state not in (trust.TRUSTED, trust.MISSING)
        }
        if waiting and not report.obstacles:
            # Straight after install nothing is wrong yet: approval is simply the next step.
            level = WARN if set(waiting.values()) == {trust.UNTRUSTED} else FAIL
            states = ", ".join(f"{event} {state}" for event, state in waiting.items())
            message = f"{self.title} skips these hooks: {states}."
            yield Diagnosis(level, "codex-trust", message, trust.HOW_TO_APPROVE)
        elif report.running == len(EVENTS):
            yield Diagnosis(OK, "codex-trust", f"{self.title} trusts all five hooks")

    def rule_file(self, project: Project | None) -> PrefixRules | None:
        folder = os.path.join(project.checkout, ".codex") if project else self.folder
        profiles = map(os.path.realpath, [self.folder, *self.host.profiles(self.config)])
        if project and os.path.realpath(folder) in profiles:
            return None  # in the home folder, the project's rules would be everyone's
        path = os.path.join(folder, "rules", "epitype.rules")
        return PrefixRules(path, self.path("config.toml"), project)


def _note_moved(plan: Plan, events: list[str]) -> None:
    if events:
        plan.notes.append(
            f"Your other Codex hooks for {', '.join(events)} move up a position, and Codex's trust "
            "goes by position. Start `codex` and approve them again."
        )


SETUP = CodexSetup
