"""`sqlite3` without its Python half, whose `datetime` adapters cost a hook a tenth of its time."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
elif "functools" in sys.modules:
    import _sqlite3 as sqlite3
else:
    # As it loads, the C half takes `lru_cache` from `functools`, which would bring in
    # `collections` and cost as much again. It is lent the C half of that for a moment.
    from _functools import _lru_cache_wrapper

    _lent = sys.modules["functools"] = type(sys)("functools")
    _lent.lru_cache = lambda size: lambda prepare: _lru_cache_wrapper(prepare, size, False, tuple)
    try:
        import _sqlite3 as sqlite3
    finally:
        del sys.modules["functools"]

__all__ = ["sqlite3"]
