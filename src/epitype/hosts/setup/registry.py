"""The set-up of each host, found as `SETUP` in `hosts/NAME/setup.py`."""

from __future__ import annotations

import os

from epitype import hosts
from epitype.base import launch, startup
from epitype.base.config import Config
from epitype.base.projects import Project
from epitype.hosts.base import Host
from epitype.hosts.setup.base import Setup
from epitype.hosts.setup.plugin import Plugin


def of(host: Host, config: Config, folder: str) -> Setup:
    kind: type[Setup] = startup.load(f"hosts.{host.name}.setup").SETUP
    return kind(host, config, folder)


def installed(config: Config) -> list[Setup]:
    """One for each profile of each host that install has recorded."""
    return [of(host, config, folder) for host in hosts.every() for folder in host.profiles(config)]


def plugins(config: Config, project: Project) -> list[Plugin]:
    """Epitype's plugins that the hosts have for this project, enabled or not."""
    modules = (startup.load(f"hosts.{h.name}.plugin") for h in hosts.every() if h.has_plugin)
    return [plugin for module in modules if (plugin := module.find(config, project))]


def enforcing(config: Config, project: Project) -> list[Setup]:
    """What runs the hooks in this project: the installs, and the plugins that have none beside."""
    at_work = [each for each in plugins(config, project) if each.is_enabled]
    return [*installed(config), *(each for each in at_work if not each.stands_aside)]


def how_to_start(config: Config, project: Project) -> str:
    """The command for someone whose hosts enforce nothing."""
    commands = (plugin.host_command("enable") for plugin in plugins(config, project))
    return next(commands, launch.command(config, "install"))


def present(config: Config) -> list[Setup]:
    """The profiles whose folders exist, installed or not."""
    return [
        of(host, config, folder)
        for host in hosts.every()
        for folder in host.profiles(config) or [host.detect_folder(config)]
        if os.path.isdir(folder)
    ]
