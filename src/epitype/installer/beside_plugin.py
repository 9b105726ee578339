"""An install beside a plugin. Either can be removed, and the other goes on working."""

from __future__ import annotations

import os
import shutil

from epitype.base import launch
from epitype.base.config import Config, Home
from epitype.base.jsonio import object_at
from epitype.base.projects import Project
from epitype.hosts.setup import registry
from epitype.hosts.setup.plan import Plan, read_or_none
from epitype.installer import vault_list

_COPY = "package"
_PARTS = ("src", "shims", "templates", "exam")
_OF_THE_INSTALL = ("hosts", "profiles", "python", "import_root", "entry_point")


def import_root(home: Home) -> str:
    """What the shims are to run. Not a plugin's folder, which its host moves and deletes."""
    return home.path(_COPY, "src") if launch.plugin_command() else launch.IMPORT_ROOT


def is_behind(home: Home) -> bool:
    """Whether the copy differs from the running plugin, which changes between versions too."""
    return import_root(home) != launch.IMPORT_ROOT and any(
        _contents(home.path(_COPY, name)) != _contents(launch.data_path(name)) for name in _PARTS
    )


def _contents(root: str) -> dict[str, bytes | None]:
    return {
        os.path.relpath(path := os.path.join(folder, name), root): read_or_none(path)
        for folder, _, names in os.walk(root)
        if os.path.basename(folder) != "__pycache__"
        for name in names
    }


def copy_package(plan: Plan, home: Home) -> None:
    copy, unfinished = home.path(_COPY), home.path(f"{_COPY}.new")

    def apply() -> None:
        shutil.rmtree(unfinished, ignore_errors=True)
        for name in _PARTS:
            shutil.copytree(launch.data_path(name), os.path.join(unfinished, name))
        shutil.rmtree(copy, ignore_errors=True)
        os.rename(unfinished, copy)

    if is_behind(home):
        plan.add(f"copy the plugin's Epitype to {copy}{os.sep}", apply)


def remove_copy(plan: Plan, home: Home) -> None:
    if os.path.isdir(copy := home.path(_COPY)):
        plan.add(f"remove {copy}{os.sep}", lambda: shutil.rmtree(copy))


def hand_over_config(plan: Plan, config: Config) -> None:
    """At uninstall. A plugin still needs the list of vaults; without one the config goes."""
    plugins = registry.plugins(config, Project(config.home.root))
    for plugin in plugins:
        removal = plugin.host_command("uninstall")
        plan.notes.append(f"The {plugin.title} is still there. To remove it, run: {removal}")
    if not (plugins and config.installed):
        plan.write(config.home.config_path, None)
        return
    kept = {key: value for key, value in config.data.items() if key not in _OF_THE_INSTALL}
    if (dream := object_at(kept, "dream")).get("mode") == "nightly":
        kept["dream"] = {**dream, "mode": "piggyback"}
    vault_list.save(plan, Config(config.home, kept))
