"""Once this is imported, a module of ours runs only when something is asked of it.

`from epitype.gates import log` is then free until `log` is used, so imports stay at the top of
each file. `importlib.util.LazyLoader` would cost a hook more to import than it saves.
"""

import builtins
import os
import sys
from _frozen_importlib_external import SourceFileLoader  # `importlib` would bring in `warnings`

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
_pythons_import = builtins.__import__


def _import(
    name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0
) -> "ModuleType":
    if name.partition(".")[0] != "epitype":
        return _pythons_import(name, globals, locals, fromlist, level)
    module = sys.modules.get(name) or _lazy_module(name)
    for member in fromlist or ():
        if not hasattr(module, member):
            _lazy_module(f"{name}.{member}")
    return module if fromlist else sys.modules["epitype"]


def _lazy_module(name: str) -> "ModuleType":
    """A module that runs its code when a name is first missed in it."""

    def run_then_get(member: str) -> object:
        del names["__getattr__"]
        try:
            exec(_code_of(module), names)
        except BaseException:
            names["__getattr__"] = run_then_get  # half a module must not pass for a whole one
            raise
        return getattr(module, member)

    parent, _, last = name.rpartition(".")
    module = sys.modules[name] = type(sys)(name)
    names = vars(module)
    names["__getattr__"] = run_then_get
    setattr(sys.modules.get(parent) or _lazy_module(parent), last, module)
    return module


def _code_of(module: "ModuleType") -> "Any":
    name = module.__name__
    stem = _ROOT + name.replace(".", os.sep)
    try:
        module.__file__ = stem + ".py"
        return SourceFileLoader(name, module.__file__).get_code(name)
    except FileNotFoundError:  # a package
        module.__path__, module.__file__ = [stem], stem + os.sep + "__init__.py"
        return SourceFileLoader(name, module.__file__).get_code(name)


if sys.flags.no_site:  # as the shims start it; any other process keeps Python's own import
    builtins.__import__ = _import
