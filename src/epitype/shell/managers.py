"""Package managers: the files that they change, and the command that takes a package out."""

from __future__ import annotations

import os

from epitype.base import git
from epitype.base.projects import find_checkout
from epitype.shell.effects import Run

_NODE = "package.json"
_PYTHON = "pyproject.toml requirements*.txt"
# Each manager's manifests, the lock file that it makes, and its word for removing a package.
_MANAGERS = {
    "npm": (_NODE, "package-lock.json", "uninstall"),
    "pnpm": (_NODE, "pnpm-lock.yaml", "remove"),
    "yarn": (_NODE, "yarn.lock", "remove"),
    "bun": (_NODE, "bun.lock", "remove"),
    "npx": (_NODE, "", ""),
    "deno": ("deno.json package.json", "", "remove"),
    "uv": (_PYTHON, "uv.lock", "remove"),
    "poetry": (_PYTHON, "poetry.lock", "remove"),
    "pdm": (_PYTHON, "pdm.lock", "remove"),
    "pipenv": ("Pipfile", "Pipfile.lock", "uninstall"),
    "cargo": ("Cargo.toml", "", "remove"),
    "go": ("go.mod", "", "mod edit -droprequire"),
    "bundle": ("Gemfile", "", "remove"),
    "composer": ("composer.json", "", "remove"),
    "dotnet": ("*.csproj *.fsproj Directory.Packages.props", "", "remove package"),
    "dart": ("pubspec.yaml", "", "pub remove"),
    "flutter": ("pubspec.yaml", "", "pub remove"),
}
_MOST_MANIFESTS = 200


def files_changed_by(run: Run) -> list[str]:
    """Every manifest of the checkout, since a workspace's command may change any of them."""
    if run.program not in _MANAGERS:
        return []
    names, lock, _ = _MANAGERS[run.program]
    here = [run.path(name) for name in (*names.split(), lock) if name and "*" not in name]
    if checkout := find_checkout(run.cwd):
        wanted = [f":(glob)**/{name}" for name in names.split()]
        listed = git.listed(checkout, *wanted)
        here += [os.path.normpath(os.path.join(checkout, rel)) for rel in listed[:_MOST_MANIFESTS]]
    return here


def lock_file_of(program: str) -> str:
    return _MANAGERS.get(program, ("", "", ""))[1]


def undo_of(run: Run) -> list[str]:
    """The command that removes a package, then the packages that `run` names."""
    remove = _MANAGERS.get(run.program, ("", "", ""))[2]
    packages = [
        word[0] + word[1:].partition("@")[0] for word in run.operands[1:] if ":" not in word
    ]
    return [f"{run.program} {remove}", *packages] if remove else []
