"""What an agent has asked for or done, kept until the end of its turn tells the person.

Each is a file in the home, as the memory tools and the hooks are different processes.
"""

from __future__ import annotations

import os
import time

from epitype import hosts
from epitype.base import files, outages
from epitype.base.jsonio import Json
from epitype.base.text import checksum
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

RECORD, RETIRE, WAIVE, PAUSE, ADOPT, VERIFY = "record retire waive pause adopt verify".split()
SHARE = "share"
DONE = "done"  # needs no answer
KEEP_SECONDS = 86_400

_FOLDER = "requests"
_VERSION = 1


class Asker:
    """The agent behind a request. `session_id` is "" where the host does not say."""

    def __init__(self, host: str, session_id: str, shows_notices: bool = True) -> None:
        self.host = host
        self.session_id = session_id
        self.shows_notices = shows_notices


def ask(
    scope: Scope,
    asker: Asker,
    kind: str,
    key: str,
    shown: list[str],
    arguments: Json,
    loosens: bool = True,
) -> str:
    """Keep a change for the owner's yes. Returns what to tell the agent; "" if nobody can answer.

    `shown` is the exact change in words: one line, and any details. `events.confirmed` carries
    out each `kind` from its `arguments`. A later request with the same `key` takes its place.
    """
    if asker.host not in hosts.NAMES:
        return ""
    fields = {"shown": shown, "arguments": arguments, "loosens": loosens}
    try:
        _post(scope, asker, kind, key, basis=basis(Rulebook.load(scope), key), **fields)
    except OSError:  # as in Codex's sandbox
        return "It could not be kept for the user's yes from here: use Epitype's memory tools. "
    how = (
        "Epitype shows it to them when you end this turn, so end it soon and ask nothing else."
        if asker.shows_notices
        else f'End this turn by asking only this: "{" ".join(shown)} Reply yes to confirm {key}."'
    )
    return f"The change waits for the user's yes, which applies it. {how} "


def tell(scope: Scope, asker: Asker, key: str, before: int | None = None) -> None:
    """The person is to hear that this rule has changed; or that it is about to, from `before`."""
    if asker.host in hosts.NAMES:
        with outages.tolerated(scope.home, "noting a change"):  # which stands all the same
            _post(scope, asker, DONE, key, basis=before)


def basis(book: Rulebook, key: str) -> int:
    """Changes with the rule, so that a yes is never applied to another version than was shown."""
    return sum(rule.digest for rule in book.versions(key))


def paths(scope: Scope) -> list[str]:
    """Of this project's requests, oldest first."""
    folder, prefix = scope.home.path(_FOLDER), _prefix(scope)
    names = sorted(name for name in files.names_in(folder) if name.startswith(prefix))
    return [os.path.join(folder, name) for name in names]


def read(path: str) -> Json:
    """{} for one that is damaged or too old, and which is then removed."""
    request = files.read_state(path, _VERSION)
    if not request or files.age_of(path) > KEEP_SECONDS:
        files.remove(path)
        return {}
    return request


def _post(scope: Scope, asker: Asker, kind: str, key: str, **fields: object) -> None:
    name = f"{_prefix(scope)}{time.time_ns()}-{os.urandom(4).hex()}.json"
    request = {"kind": kind, "key": key, "at": time.time(), **vars(asker), **fields}
    request["checkout"] = scope.project.checkout
    files.write_state(scope.home.path(_FOLDER, name), _VERSION, request)


def _prefix(scope: Scope) -> str:
    return f"{checksum(scope.project.root):x}-"
