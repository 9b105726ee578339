"""How things stood when the files last followed the rules, so that a hook can see that they do."""

from __future__ import annotations

import os

from epitype import __version__, checks
from epitype.base import files, jsonio, launch
from epitype.base.config import Home
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable
from epitype.base.text import checksum
from epitype.enforce import git_rules
from epitype.rules import pause
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

_VERSION = 1


def folder(home: Home) -> str:
    return home.path("in_step")


def is_behind(book: Rulebook, is_start: bool) -> bool:
    """Where no rule ever needed a file, this costs one look for a file that is not there."""
    if not (noted := _read(book.scope)):
        return has_had_rules(book)
    if noted.get("digest") != _digest(book) or (is_start and noted.get("has_failed")):
        return True
    stamps = jsonio.object_at(noted, "stamps")
    return is_start and any(_stamp(path) != stamp for path, stamp in stamps.items())


def has_had_rules(book: Rulebook) -> bool:
    return any(map(_needs_files, book.rules))


def note(book: Rulebook, watched: Iterable[str], untold: list[str], has_failed: bool) -> None:
    """`untold` is what cannot be enforced. It is said at the next session start, once."""
    before = _read(book.scope)
    is_told = before.get("gaps") == untold and before.get("is_told") is True
    state: Json = {"digest": _digest(book), "stamps": {path: _stamp(path) for path in watched}}
    state |= {"gaps": untold, "is_told": is_told, "has_failed": has_failed}
    state["inherited"] = git_rules.variables_set(book)
    files.write_state(_path(book.scope), _VERSION, state)


def inherited(scope: Scope) -> list[str]:
    """The variables that the host itself was started with. The agent did not set them."""
    return jsonio.list_at(_read(scope), "inherited")


def forget(scope: Scope) -> None:
    files.remove(_path(scope))


def take_gaps(scope: Scope) -> list[str]:
    noted = _read(scope)
    if noted.get("is_told") or not noted.get("gaps"):
        return []
    files.write_state(_path(scope), _VERSION, noted | {"is_told": True})
    return jsonio.list_at(noted, "gaps")


def _needs_files(rule: Rule) -> bool:
    return any(checks.is_native(name) or git_rules.may_judge(rule, name) for name in rule.checks)


def _digest(book: Rulebook) -> int:
    rules = filter(_needs_files, (*book.decisions.values(), *book.scars))
    asked = [(rule.path, rule.digest, bool(book.waiver_for(rule))) for rule in rules]
    found = (os.path.join(each, "git") for each in os.get_exec_path() if asked)
    git = next(filter(None, (_stamp(path) or _stamp(f"{path}.exe") for path in found)), "")
    around = [git, git_rules.variables_set(book), launch.IMPORT_ROOT, __version__]
    return checksum(str([asked, pause.is_on(book.scope), around]))


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns}-{status.st_size}-{status.st_mode}"


def _path(scope: Scope) -> str:
    return os.path.join(folder(scope.home), f"{checksum(scope.project.checkout):x}.json")


def _read(scope: Scope) -> Json:
    return files.read_state(_path(scope), _VERSION)
