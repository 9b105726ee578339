"""Epitype's folder in a home, and the settings stored there."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json

VERSION = 1
DREAM_MODES = ("piggyback", "nightly", "off")
DEFAULT_DREAM_AT = "03:30"
DEFAULT_DREAM_HOURS = 24.0

_TYPES: dict[str, tuple[type, str]] = {
    "version": (int, "a number"),
    "vaults": (list, "a list of paths"),
    "vault_projects": (dict, "an object"),
    "governance_vault": (str, "a path"),
    "projects_root": (str, "a path"),
    "hosts": (dict, "an object"),
    "dream": (dict, "an object"),
}


class Home:
    """Every path that Epitype owns in one home folder."""

    def __init__(self, root: str | None = None) -> None:
        own = os.path.abspath(os.path.expanduser("~"))
        root = root or os.environ.get("EPITYPE_HOME")
        self.root = os.path.abspath(os.path.expanduser(root)) if root else own
        self.is_own = self.root == own or os.path.realpath(self.root) == os.path.realpath(own)
        self.dir = os.path.join(self.root, ".epitype")
        self.config_path = self.from_environment("EPITYPE_CONFIG") or self.path("config.json")

    def path(self, *parts: str) -> str:
        return os.path.join(self.dir, *parts)

    def expand(self, path: str) -> str:
        if path == "~" or path.startswith(("~/", "~\\")):
            path = os.path.join(self.root, path[2:])
        return os.path.normpath(path)

    def from_environment(self, variable: str) -> str | None:
        """The path in `variable`. It never leads `--home` out of the home that was named."""
        value = os.environ.get(variable)
        path = os.path.abspath(self.expand(value)) if value else None
        if path and (self.is_own or files.relative_to(path, self.root) is not None):
            return path
        return None

    @property
    def hook_shim(self) -> str:
        return self.path("hooks", "epitype-hook" + _shim_suffix())

    @property
    def launcher(self) -> str:
        return self.path("hooks", "epitype" + _shim_suffix())


def _shim_suffix() -> str:
    return ".cmd" if os.name == "nt" else ""


class Config:
    """The stored settings. Keys that this version does not know are kept in `data`."""

    def __init__(self, home: Home, data: Json | None = None, fault: str = "") -> None:
        self.home = home
        self.installed = data is not None
        self.data: Json = data or {}
        self.fault = fault  # why the stored settings are not these

    @classmethod
    def load(cls, home: Home) -> Config:
        try:
            text = files.read_text(home.config_path)
        except FileNotFoundError:
            return cls(home)
        except OSError as error:
            raise EpitypeError(f"Cannot read {home.config_path}: {error}.") from None
        return cls(home, _parse(text, home.config_path))

    def path_at(self, key: str) -> str | None:
        value = self.data.get(key)
        return self.home.expand(value) if value and isinstance(value, str) else None

    @property
    def vaults(self) -> list[str]:
        return [self.home.expand(path) for path in self.data.get("vaults", ())]

    @property
    def vault_projects(self) -> dict[str, list[str]]:
        """Added vaults that apply only to certain projects."""
        limits = jsonio.object_at(self.data, "vault_projects")
        return {
            self.home.expand(vault): [self.home.expand(str(root)) for root in _listed(roots)]
            for vault, roots in limits.items()
        }

    @property
    def dream_mode(self) -> str:
        stored = jsonio.text_at(self.data.get("dream"), "mode")
        mode = (os.environ.get("EPITYPE_DREAM_MODE") or stored).strip().lower()
        return mode if mode in DREAM_MODES else "piggyback"

    @property
    def dream_at(self) -> str:
        return jsonio.text_at(self.data.get("dream"), "at") or DEFAULT_DREAM_AT

    @property
    def dream_interval_hours(self) -> float:
        return float(self.data.get("dream", {}).get("interval_hours", DEFAULT_DREAM_HOURS))


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _parse(text: str, path: str) -> Json:
    try:
        data = jsonio.loads(text)
    except ValueError as error:
        problem: str | None = f"it is not valid JSON ({error})" if text.strip() else "it is empty"
    else:
        problem = _problem_in(data)
    if problem:
        raise EpitypeError(
            f"Cannot use {path}: {problem}. Correct it, or delete it and install again."
        )
    assert isinstance(data, dict)
    return data


def _problem_in(data: object) -> str | None:
    if not isinstance(data, dict):
        return "it must hold a JSON object"
    for key in data:
        if key not in _TYPES and key.strip().lower() in _TYPES:
            return f'the key "{key}" must be spelled "{key.strip().lower()}"'
    for key, (kind, description) in _TYPES.items():
        if key in data and not isinstance(data[key], kind):
            return f'"{key}" must be {description}'
    if data.get("version", VERSION) > VERSION:
        return "a newer Epitype wrote it"
    if not all(isinstance(path, str) for path in data.get("vaults", ())):
        return '"vaults" must be a list of paths'
    dream = data.get("dream", {})
    if str(dream.get("mode", "off")).strip().lower() not in DREAM_MODES:
        return f'"dream.mode" must be one of {", ".join(DREAM_MODES)}'
    if not str(dream.get("interval_hours", 1)).replace(".", "", 1).isdecimal():
        return '"dream.interval_hours" must be a number'
    return None
