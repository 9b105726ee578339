"""Epitype as a host's plugin. The host installs and removes it, so we only ever read it."""

from __future__ import annotations

from epitype.hosts.setup.base import FAIL, OK, Diagnosis, Setup


class Plugin(Setup):
    """A host with `has_plugin` has a `plugin.py`, whose `find` gives one of these."""

    is_enabled: bool

    @property
    def title(self) -> str:
        return f"{self.host.title} plugin"

    @property
    def stands_aside(self) -> bool:
        """An install in the same profile does the work, so that nothing runs twice."""
        return self.folder in self.host.profiles(self.config)

    def own_files(self) -> dict[str, bytes]:
        return {}

    def host_command(self, verb: str) -> str:
        """What a person runs to `install`, `enable` or `uninstall` it."""
        raise NotImplementedError

    @property
    def repair(self) -> str:
        return f"Run: {self.host_command('uninstall')} && {self.host_command('install')}"

    def standing(self) -> Diagnosis:
        if self.stands_aside:
            return Diagnosis(OK, "plugin", f"{self.title}: idle, as the install does its work")
        if self.is_enabled:
            return Diagnosis(OK, "plugin", f"{self.title}: enabled")
        fix = f"Run: {self.host_command('enable')}"
        return Diagnosis(FAIL, "plugin-disabled", f"The {self.title} is disabled here.", fix)
