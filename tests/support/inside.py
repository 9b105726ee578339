"""A world driven inside the test's own process, for tests that need hundreds of runs."""

import ctypes
import io
import json
import os
import sys
import uuid
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest import mock

from epitype import hook
from epitype.base.config import Home
from epitype.cli.main import main
from epitype.hosts.base import ALL_EVENTS
from support.world import Answer, World, skip_without_git

_IGNORING_MODES = 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH


@contextmanager
def heeding_file_modes():
    """Root reads anything, unless it sets aside the capabilities that let it."""
    if sys.platform != "linux" or os.geteuid():
        yield
        return
    libc = ctypes.CDLL(None)
    header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~_IGNORING_MODES
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        libc.capset(header, sets)


class Inside(World):
    def _call(self, function, cwd=None, env=None, stdin="", argv=()):
        out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
        given = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        with (
            mock.patch.dict(os.environ, {**self.env, **(env or {})}, clear=True),
            mock.patch.multiple(sys, stdin=given, argv=["epitype", *map(str, argv)]),
            chdir(cwd or self.project),
            redirect_stdout(out),
            redirect_stderr(out),
            heeding_file_modes(),
        ):
            return function(), out.buffer.getvalue()

    def run(self, *arguments, code=0, **options):
        status, output = self._call(main, argv=arguments, **options)
        skip_without_git(output.decode())
        assert status == code or (code is None and status in (0, 1)), output.decode()
        return output.decode()

    def hook(self, event, host="claude", **fields):
        name = next(name for name, hosts_name in ALL_EVENTS.items() if hosts_name == event)
        payload = {"session_id": uuid.uuid4().hex, "cwd": self.project, **fields}
        _, output = self._call(
            lambda: hook._serve(Home(str(self.home)), [name, host]),
            stdin=json.dumps(payload, default=str),
        )
        return Answer(CompletedProcess([], 0, output))
