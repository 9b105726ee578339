"""Starting a vault from a template."""

from __future__ import annotations

import os

from epitype.base import files, launch

NAMES = ("minimal", "team", "power")

_BUILDS_ON = {
    "minimal": ("minimal",),
    "team": ("minimal", "team"),
    "power": ("minimal", "team", "power"),
}


def copy(template: str, target: str) -> dict[str, bool]:
    """Each file of the template, and whether it was written. One that exists is left alone."""
    written = {}
    for layer in _BUILDS_ON[template]:
        source = launch.data_path("templates", layer)
        for parent, _, names in sorted(os.walk(source)):
            for name in sorted(names):
                rel = os.path.relpath(os.path.join(parent, name), source)
                path = os.path.join(target, rel)
                written[rel] = not os.path.lexists(path)
                if written[rel]:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                    files.write_atomic(
                        path, files.read_bytes(os.path.join(parent, name)), new_mode=files.ORDINARY
                    )
    return written
