"""Importing this makes our other modules cheaper to load, which is most of a hook's time.

Python locks, searches for and describes every module that it imports. Ours lie in a known place
and a hook has one thread, so their bytecode is read straight from there. And a module runs only
once something is asked of it: `from epitype.gates import deeds` is free until `deeds` is used.
"""

import builtins
import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_HEADER_BYTES = 16
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_pythons_import = builtins.__import__


def _import(
    name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0
) -> "ModuleType":
    if name.partition(".")[0] != "epitype":
        return _pythons_import(name, globals, locals, fromlist, level)
    module = sys.modules.get(name) or _promise(name)
    for member in fromlist or ():
        if not hasattr(module, member):
            _promise(f"{name}.{member}")
    return module if fromlist else sys.modules["epitype"]


def _promise(name: str) -> "ModuleType":
    """A module that runs its code when a name is first missed in it."""

    def run_then_get(member: str) -> object:
        del names["__getattr__"]
        try:
            exec(_code_of(name, names), names)
        except BaseException:
            names["__getattr__"] = run_then_get  # half a module must not pass for a whole one
            raise
        return getattr(module, member)

    parent, _, last = name.rpartition(".")
    module = sys.modules[name] = type(sys)(name)
    names = vars(module)
    names["__getattr__"] = run_then_get
    setattr(sys.modules.get(parent) or _promise(parent), last, module)
    return module


def _code_of(name: str, names: "dict[str, Any]") -> "Any":
    stem = _ROOT + name.replace(".", os.sep)
    try:
        source = os.stat(stem + ".py")
    except FileNotFoundError:
        names["__path__"] = [stem]
        stem += os.sep + "__init__"
        source = os.stat(stem + ".py")
    names["__file__"] = stem + ".py"
    return _cached(stem, source) or SourceFileLoader(name, stem + ".py").get_code(name)


def _cached(stem: str, source: os.stat_result) -> "CodeType | None":
    """The bytecode of `stem`.py, if its header says that it was made from that file as it is."""
    folder, _, name = stem.rpartition(os.sep)
    try:
        descriptor = os.open(f"{folder}{os.sep}__pycache__{os.sep}{name}{_SUFFIX}", _READ)
    except OSError:
        return None
    try:
        data = os.read(descriptor, os.fstat(descriptor).st_size)
    finally:
        os.close(descriptor)
    stamp = (int(source.st_mtime) & 0xFFFFFFFF | source.st_size << 32).to_bytes(8, "little")
    is_fresh = data.startswith(MAGIC_NUMBER + bytes(4) + stamp)
    return marshal.loads(data[_HEADER_BYTES:]) if is_fresh else None


if sys.flags.no_site:  # as the shims start it; any other process keeps Python's own import
    builtins.__import__ = _import
