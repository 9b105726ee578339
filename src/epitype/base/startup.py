"""Stand-ins for the parts of the standard library that cost a hook more than its own work.

On a floor of about 25 ms, `dataclasses` costs 15, `subprocess` 9, and `re`, `typing` and
`collections` several each. A hook imports those only once a rule is about to fire. `jsonio`,
`sqlite` and `deadline` do the same for `json`, `sqlite3` and `signal`.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from typing import Any, Generic, Protocol, TypeVar
else:
    # The same classes: `os` has loaded this module already.
    from _collections_abc import Callable, Iterable, Iterator, Mapping, Sequence

    Any = Protocol = object

    def TypeVar(name, **_):
        return name

    class Generic:
        def __class_getitem__(cls, _):
            return cls


__all__ = [
    "TYPE_CHECKING",
    "Any",
    "Callable",
    "Generic",
    "Iterable",
    "Iterator",
    "Mapping",
    "Protocol",
    "Sequence",
    "TypeVar",
]


def load(module: str) -> Any:
    """Import one of our modules by name, for a registry that pays only for what is asked for."""
    __import__(name := f"epitype.{module}")
    return sys.modules[name]
