"""Ready-made rules, taken by name."""

from __future__ import annotations

import os
import tomllib

from epitype.authority.record.request import Request
from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.runners import project

_TESTS = "{tests}"


def every() -> dict[str, Json]:
    return tomllib.loads(files.read_text(os.path.join(os.path.dirname(__file__), "presets.toml")))


def request_for(name: str, checkout: str) -> Request:
    if name not in (presets := every()):
        raise EpitypeError(
            f"No ready-made rule is called {name!r}. They are: {', '.join(presets)}."
        )
    text = jsonio.dumps(presets[name])
    if _TESTS in text:
        if not (command := project.test_command(checkout)):
            raise EpitypeError(
                "This project's test command could not be told from its files. Name it: decide "
                'tests-before-done "Run the tests before you say done." --require-run COMMAND'
            )
        text = text.replace(_TESTS, command)
    return Request.of({**jsonio.loads(text), "key": name})
