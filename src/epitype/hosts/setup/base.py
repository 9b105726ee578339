"""The set-up protocol: what install, uninstall, doctor and `native-rules` ask of a host."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple

from epitype.base import launch
from epitype.base.config import Config
from epitype.base.jsonio import Json
from epitype.base.projects import Project
from epitype.hosts.base import Host
from epitype.hosts.setup import shims
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import RuleFile

OK, WARN, FAIL = "OK", "WARN", "FAIL"


class Diagnosis(NamedTuple):
    level: str
    code: str
    message: str
    fix: str = ""


class Setup:
    """Epitype in one profile of a host: the one whose config is in `folder`."""

    hooks_file = ""  # a file of the user's in `folder` that our hooks or server are added to
    published_blocks_file = ""  # where the package on PyPI kept its generated blocks
    memory_folders: tuple[str, ...] = ()  # the host's user-wide memories
    projects_folder = ""  # holds the host's memory of each project

    def __init__(self, host: Host, config: Config, folder: str) -> None:
        self.host = host
        self.config = config
        self.home = config.home
        self.folder = folder
        self.with_tools = bool(config.data.get("mcp"))
        self.approves_tools = self.with_tools and bool(config.data.get("approve_tools"))

    @property
    def title(self) -> str:
        has_several = len(self.host.profiles(self.config)) > 1
        return f"{self.host.title} in {self.folder}" if has_several else self.host.title

    @property
    def is_named_by_variable(self) -> bool:
        """Whether the host is sent to `folder`, or finds it by default."""
        named = self.host.named_folder(self.home)
        default = os.path.join(self.home.root, *self.host.default_folder.split("/"))
        return self.folder == named or self.folder != default

    @property
    def repair(self) -> str:
        return f"Run: {launch.command(self.config, 'install')}"

    @property
    def skill_path(self) -> str:
        return self.path("skills", "epitype", "SKILL.md")

    def path(self, *parts: str) -> str:
        return os.path.join(self.folder, *parts)

    def own_files(self) -> dict[str, bytes]:
        """The files that are wholly ours. Each holds the ledger's `OWNERSHIP_MARK`."""
        return {self.skill_path: shims.template("SKILL.md").encode()}

    def register(self, plan: Plan, ledger: Ledger) -> None:
        """Add our entries to the user's files."""

    def unregister(self, plan: Plan, ledger: Ledger) -> None:
        """Take them out again. What `ledger.opened` gave out is written by the ledger."""

    def handlers(self, event: str) -> list[Json]:
        """What the host would run of ours at an event: each a `command`, perhaps with `args`."""
        raise NotImplementedError

    def server(self) -> list[str] | None:
        """How the host would start our MCP server."""
        raise NotImplementedError

    def as_sent(self, payload: Json) -> Json:
        """One of doctor's sample events, as this host would send it."""
        return payload

    def outdated(self) -> Iterable[str]:
        """What an earlier version registered in the user's files that still works."""
        return ()

    def diagnose(self, project: Project) -> Iterable[Diagnosis]:
        """What would keep the host from running hooks that are registered and sound."""
        return ()

    def rule_file(self, project: Project | None) -> RuleFile | None:
        """Where the host takes command rules for a project, or with None for all of them."""
        return None
