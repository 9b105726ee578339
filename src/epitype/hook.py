"""The way in for the hosts: one event on stdin, one JSON object or nothing on stdout.

A hook never fails its host. Whatever goes wrong is recorded, and the exit code is 0.
Git's hooks come in here too. Only their refusal has an exit code.
"""

from __future__ import annotations

import gc
import os
import sys

import epitype.base.lazy_imports  # noqa: F401  (first, so that it serves those below)
from epitype import hosts
from epitype.base import deadline, jsonio, outages, regex
from epitype.base.config import Config, Home
from epitype.base.deadline import DeadlineExceeded
from epitype.base.errors import EpitypeError
from epitype.events import dispatch, git_hook
from epitype.hosts.base import ALL_EVENTS
from epitype.vault import tidy

DEADLINE_SECONDS = 8.0  # the hosts are told 10
REGEX_SECONDS = 1.4
MAX_INPUT_BYTES = 64 * 1024 * 1024


def main(arguments: list[str]) -> None:
    """`arguments` are the home, the event and the host."""
    gc.disable()  # this process is too short-lived to gain from it
    # Doctor runs the registered commands against a throwaway home.
    home = Home(os.environ.get("EPITYPE_PROBE_HOME") or (arguments[0] if arguments else None))
    code = 0
    try:
        try:
            deadline.arm(DEADLINE_SECONDS, home.path(outages.DEADLINE_TRACE))
            regex.limit(REGEX_SECONDS)
            if arguments[1:2] == ["git"]:
                call = git_hook.GitCall(_load_config(home), arguments[2:])
                code = call.answer()
                call.log()
            else:
                _serve(home, arguments[1:])
        finally:
            deadline.disarm()
    except DeadlineExceeded as error:
        outages.record(home, "deadline", f"{' '.join(arguments[1:])}: {outages.describe(error)}")
    except EpitypeError as error:
        outages.record(home, "bad-input", str(error))
    except Exception as error:
        outages.record(home, "hook-error", f"{' '.join(arguments[1:])}: {outages.describe(error)}")
    finally:  # even if the record of an outage cannot be loaded
        os._exit(code)  # the interpreter's teardown would cost a tenth of the run


def _serve(home: Home, arguments: list[str]) -> None:
    if len(arguments) != 2 or arguments[0] not in ALL_EVENTS or arguments[1] not in hosts.NAMES:
        raise EpitypeError(f"The hook was called with {arguments}, not with an event and a host.")
    data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        outages.record(home, "oversized", f"{arguments[0]}: input over 64 MiB was not checked")
        return
    payload = jsonio.load_object(data.removeprefix(b"\xef\xbb\xbf"))
    del data  # a large prompt should not be held twice
    if payload is None:
        raise EpitypeError(f"The {arguments[0]} hook's input was not a JSON object.")
    config = _load_config(home)
    output, session = dispatch.respond(config, arguments[1], arguments[0], payload)
    if output:
        sys.stdout.buffer.write(jsonio.for_host(output))
        sys.stdout.buffer.flush()
    session.finish()  # only now has anything been shown
    with outages.tolerated(home, "tidying"):
        tidy.run_if_due(config)


def _load_config(home: Home) -> Config:
    try:
        return Config.load(home)
    except EpitypeError as error:
        outages.record(home, "bad-config", str(error))
        return Config(home, fault=str(error))  # the default vaults still govern
