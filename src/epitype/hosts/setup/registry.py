"""The set-up of each host, found as `SETUP` in `hosts/NAME/setup.py`."""

from __future__ import annotations

import os

from epitype import hosts
from epitype.base import startup
from epitype.base.config import Config
from epitype.hosts.base import Host
from epitype.hosts.setup.base import Setup


def of(host: Host, config: Config, folder: str) -> Setup:
    kind: type[Setup] = startup.load(f"hosts.{host.name}.setup").SETUP
    return kind(host, config, folder)


def installed(config: Config) -> list[Setup]:
    """One for each profile of each host that install has recorded."""
    return [of(host, config, folder) for host in hosts.every() for folder in host.profiles(config)]


def present(config: Config) -> list[Setup]:
    """The profiles whose folders exist, installed or not."""
    return [
        of(host, config, folder)
        for host in hosts.every()
        for folder in host.profiles(config) or [host.detect_folder(config)]
        if os.path.isdir(folder)
    ]
