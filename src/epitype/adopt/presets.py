"""Ready-made rules, taken by name."""

from __future__ import annotations

import os
import tomllib

from epitype.authority.record.request import Request
from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json

_TESTS = "{tests}"
_NODE_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run"}
# A file, text that it holds, and the test command that this implies. The first that fits counts.
_TEST_COMMANDS = (
    ("Makefile", "\ntest:", "make test"),
    ("justfile", "\ntest", "just test"),
    ("Cargo.toml", "", "cargo test"),
    ("go.mod", "", "go test"),
    ("gradlew", "", "./gradlew test"),
    ("pom.xml", "", "mvn test"),
    ("mix.exs", "", "mix test"),
    ("Package.swift", "", "swift test"),
    ("Gemfile", "rspec", "rspec"),
    ("pytest.ini", "", "pytest"),
    *((name, "pytest", "pytest") for name in ("pyproject.toml", "setup.cfg", "requirements.txt")),
)


def every() -> dict[str, Json]:
    return tomllib.loads(files.read_text(os.path.join(os.path.dirname(__file__), "presets.toml")))


def request_for(name: str, checkout: str) -> Request:
    if name not in (presets := every()):
        raise EpitypeError(
            f"No ready-made rule is called {name!r}. They are: {', '.join(presets)}."
        )
    text = jsonio.dumps(presets[name])
    if _TESTS in text:
        text = text.replace(_TESTS, test_command(checkout))
    return Request.of({**jsonio.loads(text), "key": name})


def test_command(checkout: str) -> str:
    def read(name: str) -> str | None:
        return files.read_text_if_any(os.path.join(checkout, name), 1 << 20)

    scripts = jsonio.object_at(jsonio.load_object(read("package.json") or "{}"), "scripts")
    if "no test specified" not in (jsonio.text_at(scripts, "test") or "no test specified"):
        managers = (manager for lock, manager in _NODE_LOCKS.items() if read(lock) is not None)
        return f"{next(managers, 'npm')} test"
    for name, mark, command in _TEST_COMMANDS:
        if (text := read(name)) is not None and mark in f"\n{text}":
            return command
    raise EpitypeError(
        "This project's test command could not be told from its files. Name it: "
        'decide tests-before-done "Run the tests before you say done." --require-run COMMAND'
    )
