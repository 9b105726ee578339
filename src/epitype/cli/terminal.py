"""Asking the person at a terminal for one key, or for a line."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress

from epitype.base.text import clip

# An arrow or function key sends several characters, and the last may be an answer's letter.
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]?|O?.?)", re.DOTALL)
_REST_OF_ESCAPE_SECONDS = 0.05


def ask_line(label: str, default: str) -> str:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` line editing)
    try:
        return _ESCAPE.sub("", input(f"  {label} [{clip(default, 200)}]: ")).strip() or default
    except EOFError:
        raise KeyboardInterrupt from None


def ask_key(question: str, keys: str) -> str:
    """One keystroke out of `keys`; `q` at the end of input."""
    while True:
        key = _read_key(f"{question}? ").lower()
        print(key if key.isprintable() else "")
        if key in ("", "\x04"):
            return "q"
        if key in keys:
            return key


def _read_key(prompt: str) -> str:
    if sys.platform == "win32":
        import msvcrt

        print(prompt, end="", flush=True)
        while (key := msvcrt.getwch()) in "\0\xe0":
            msvcrt.getwch()  # the second half of an arrow or function key
        if key == "\x03":
            raise KeyboardInterrupt
        return key
    import select
    import termios
    import tty

    saved = termios.tcgetattr(0)
    try:
        tty.setcbreak(0)  # this also drops what was typed ahead, so a stray Enter confirms nothing
        print(prompt, end="", flush=True)
        while typed := os.read(0, 1024):
            while b"\x1b" in typed and select.select([0], [], [], _REST_OF_ESCAPE_SECONDS)[0]:
                if not (more := os.read(0, 1024)):
                    break
                typed += more
            if key := _ESCAPE.sub("", typed.decode(errors="replace"))[:1]:
                return key
        return ""
    finally:
        termios.tcsetattr(0, termios.TCSADRAIN, saved)
