"""Whether Codex would run our hooks, worked out as Codex does. This never grants trust."""

from __future__ import annotations

import hashlib
import json
import os
import re
from dataclasses import dataclass

from epitype.base import files
from epitype.base.jsonio import Json, object_at
from epitype.base.projects import Project
from epitype.hosts.base import EVENTS
from epitype.hosts.codex.settings import TomlFile
from epitype.hosts.setup import hook_entries
from epitype.hosts.setup.base import Setup
from epitype.hosts.setup.documents import JsonFile, UnusableFile
from epitype.hosts.setup.hook_entries import Entry

TRUSTED, UNTRUSTED, DISABLED, MODIFIED, MISSING = (
    "TRUSTED",
    "UNTRUSTED",
    "DISABLED",
    "MODIFIED",
    "MISSING",
)
HOW_TO_APPROVE = (
    'Start `codex` and choose "Trust all and continue". '
    "For a DISABLED hook, remove its `enabled = false` from Codex's config.toml."
)
POLICY_FILE = (
    os.path.expandvars(r"%ProgramData%\OpenAI\Codex\requirements.toml")
    if os.name == "nt"
    else "/etc/codex/requirements.toml"
)

_HANDLER_TYPES = ("command", "prompt", "agent", "mcp_tool")
_DEFAULT_CONTEXT_LIMIT = 2_500


@dataclass(frozen=True)
class Report:
    states: dict[str, str]  # by event
    obstacles: list[str]  # what keeps Codex from loading any of them, each with its fix

    @property
    def running(self) -> int:
        return 0 if self.obstacles else list(self.states.values()).count(TRUSTED)


def snake_case(event: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", event).lower()


def trust_hash(event: str, group: Json, handler: Json) -> str:
    timeout = handler.get("timeout")
    hashed = {
        "type": "command",
        "command": (os.name == "nt" and handler.get("commandWindows")) or handler.get("command"),
        "timeout": max(1, timeout) if isinstance(timeout, int) else 600,
        "async": handler.get("async", False),
        **{
            key: handler[key]
            for key in ("statusMessage", "onFailure")
            if handler.get(key) is not None
        },
    }
    limit = handler.get("additionalContextLimit")
    if limit not in (None, _DEFAULT_CONTEXT_LIMIT) and event not in ("Stop", "PreCompact"):
        hashed["additionalContextLimit"] = limit
    identity: Json = {"event_name": snake_case(event), "hooks": [hashed]}
    if group.get("matcher") is not None and event not in ("Stop", "UserPromptSubmit"):
        identity["matcher"] = group["matcher"]
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def check(setup: Setup, project: Project) -> Report:
    """`project` is where Codex would be started: a trusted one can switch hooks off."""
    folder = os.path.realpath(setup.folder) if setup.is_named_by_variable else setup.folder
    declared_in = os.path.join(folder, "hooks.json")
    states = dict.fromkeys(EVENTS.values(), MISSING)
    try:
        hooks, settings = JsonFile(declared_in), TomlFile(setup.path("config.toml"))
        switch = _forbidden_by_policy() or _switched_off(settings, project)
    except UnusableFile as error:
        return Report(states, [f"{error.diagnosis}. Correct the file."])
    recorded = object_at(settings.data.get("hooks"), "state")
    for entry in hook_entries.entries(hooks.data):
        if entry.is_ours and entry.event in states:
            key = (
                f"{declared_in}:{snake_case(entry.event)}:{entry.group_index}:{entry.handler_index}"
            )
            states[entry.event] = DISABLED if switch else _state(entry, object_at(recorded, key))
    dropped = [
        f"Codex ignores all of {hooks.path}: {cause}. Correct that."
        for cause in _why_dropped(hooks)
    ]
    return Report(states, dropped + switch)


def _state(entry: Entry, recorded: Json) -> str:
    if recorded.get("enabled") is False:
        return DISABLED
    if "trusted_hash" not in recorded:
        return UNTRUSTED
    return (
        TRUSTED
        if recorded["trusted_hash"] == trust_hash(entry.event, entry.group, entry.handler)
        else MODIFIED
    )


def _why_dropped(hooks: JsonFile) -> list[str]:
    causes = [
        f'it has the top-level key "{key}"'
        for key in hooks.data
        if key not in ("hooks", "description")
    ]
    if hooks.has_bom or files.decode(hooks.original or b"")[1] != "utf-8":
        causes.append("it starts with a BOM or is not UTF-8")
    for entry in hook_entries.entries(hooks.data):
        if type(entry.handler.get("timeout")) not in (int, type(None)):
            causes.append(f"a {entry.event} hook's timeout is not a whole number")
        if entry.handler.get("type") not in _HANDLER_TYPES:
            causes.append(f"a {entry.event} hook has an unknown type")
    return causes


def _forbidden_by_policy() -> list[str]:
    policy = TomlFile(POLICY_FILE).data if os.access(POLICY_FILE, os.R_OK) else {}
    switches = {
        "allow_managed_hooks_only = true": policy.get("allow_managed_hooks_only") is True,
        "features.hooks = false": object_at(policy, "features").get("hooks") is False,
    }
    return [
        f"{POLICY_FILE} sets `{switch}`, so Codex runs none of our hooks. "
        "Ask your administrator to allow them."
        for switch, is_set in switches.items()
        if is_set
    ]


def _switched_off(settings: TomlFile, project: Project) -> list[str]:
    layers = [settings]
    if settings.trusts(project):
        layers[:0] = [
            TomlFile(os.path.join(each, ".codex", "config.toml"))
            for each in (project.start, project.checkout)
        ]
    for layer in layers:
        features = object_at(layer.data, "features")
        for name in ("hooks", "codex_hooks"):
            if name in features:
                return (
                    []
                    if features[name]
                    else [f"{layer.path} sets `features.{name} = false`. Remove that line."]
                )
    return []
