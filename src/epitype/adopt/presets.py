"""Ready-made rules, taken by name."""

from __future__ import annotations

import os
import tomllib

from epitype.authority.record.request import Request
from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json


def every() -> dict[str, Json]:
    return tomllib.loads(files.read_text(os.path.join(os.path.dirname(__file__), "presets.toml")))


def request_for(name: str) -> Request:
    if name not in (presets := every()):
        raise EpitypeError(
            f"No ready-made rule is called {name!r}. They are: {', '.join(presets)}."
        )
    return Request.of({**presets[name], "key": name})
