"""Importing this makes our other modules cheaper to load, which is most of a hook's time.

Python searches for a module, lists its folder and works out where its bytecode lies. Ours lie in
a known place, so their bytecode is read straight from there. If it is missing or older than its
source, Python's own import takes over, and writes it afresh.
"""

from __future__ import annotations

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import MAGIC_NUMBER

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_HEADER_BYTES = 16
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class _Bytecode:
    """Both the finder and the loader."""

    @classmethod
    def find_spec(
        cls, name: str, _path: object = None, _target: object = None
    ) -> ModuleSpec | None:
        if not name.startswith("epitype."):
            return None
        stem = _ROOT + name.replace(".", os.sep)
        for is_package in (False, True):
            try:
                code = _read(f"{stem}{os.sep}__init__" if is_package else stem)
            except OSError:
                continue
            if code is None:
                break
            spec = ModuleSpec(name, cls, loader_state=code)  # type: ignore[arg-type]
            spec.origin = f"{stem}{os.sep}__init__.py" if is_package else stem + ".py"
            spec.submodule_search_locations = [stem] if is_package else None
            return spec
        return None

    @staticmethod
    def create_module(_spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: object) -> None:
        names = vars(module)
        names["__file__"] = names["__spec__"].origin
        exec(marshal.loads(names["__spec__"].loader_state), names)


def _read(stem: str) -> bytes | None:
    """The bytecode of `stem`.py, if its header says that it was made from that file as it is."""
    source = os.stat(stem + ".py")
    folder, _, name = stem.rpartition(os.sep)
    descriptor = os.open(f"{folder}{os.sep}__pycache__{os.sep}{name}{_SUFFIX}", _READ)
    try:
        data = os.read(descriptor, os.fstat(descriptor).st_size)
    finally:
        os.close(descriptor)
    stamp = (int(source.st_mtime) & 0xFFFFFFFF | source.st_size << 32).to_bytes(8, "little")
    return data[_HEADER_BYTES:] if data[:_HEADER_BYTES] == MAGIC_NUMBER + bytes(4) + stamp else None


sys.meta_path.insert(0, _Bytecode)
