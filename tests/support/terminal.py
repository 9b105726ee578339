"""A command on a real terminal."""

import os
import select
import subprocess
import sys

import pytest

# Makes the terminal the controlling one, so that Ctrl-C is a signal.
# A test run in the background has that signal ignored, and would pass this on.
_LOGIN = (
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); os.login_tty(0); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    def __init__(self, world, *arguments):
        if not hasattr(os, "openpty"):
            pytest.skip("POSIX only: a pseudo-terminal")
        self._master, slave = os.openpty()
        command = [sys.executable, "-c", _LOGIN, *world.program, *map(str, arguments)]
        self._process = subprocess.Popen(command, stdin=slave, cwd=world.project, env=world.env)
        os.close(slave)
        self._unread = b""

    def expect(self, text):
        """All that was printed up to and including `text`."""
        while text.encode() not in self._unread:
            assert select.select([self._master], [], [], 30)[0], self._unread
            try:
                self._unread += os.read(self._master, 4096)
            except OSError:
                raise AssertionError(f"{text!r} never came: {self._unread!r}") from None
        seen, _, self._unread = self._unread.partition(text.encode())
        return seen.decode() + text

    def answer(self, prompt, keys):
        seen = self.expect(prompt)
        os.write(self._master, keys.encode())
        return seen

    def exit_code(self):
        code = self._process.wait(30)
        os.close(self._master)
        return code
