"""JSON for hooks. The `json` package imports `re`, which costs more than a hook's own work,
so this drives the same C scanner and encoder directly and leaves every failure to `json`."""

from __future__ import annotations

from epitype.base.startup import Any
from epitype.base.text import well_formed

Json = dict[str, Any]


class _ScannerOptions:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_scan: Any = None


def loads(text: str) -> Any:
    """Parse `text`. Raises `ValueError`, also for nesting that is too deep."""
    global _scan
    try:
        if _scan is None:
            import _json

            _scan = _json.make_scanner(_ScannerOptions)  # type: ignore[arg-type]
        value, end = _scan(text, 0)
        if not text[end:].strip():
            return value
    except (ImportError, StopIteration, SystemError, TypeError, ValueError, RecursionError):
        pass
    import json

    try:
        return json.loads(text.rstrip())
    except RecursionError:
        raise ValueError("nested too deeply") from None


def dumps(value: object) -> str:
    """Compact, ASCII-only JSON."""
    try:
        import _json

        quote = _json.encode_basestring_ascii
        encode = _json.make_encoder(None, str, quote, None, ":", ",", False, False, True)
    except (ImportError, TypeError):
        import json

        return json.dumps(value, separators=(",", ":"), default=str)
    return "".join(encode(value, 0))


def for_host(document: str) -> bytes:
    """What `dumps` gave, without the lone surrogates for which a strict parser drops it all."""
    if "\\ud" not in document:
        return document.encode()
    import json

    return dumps(loads(well_formed(json.dumps(loads(document), ensure_ascii=False)))).encode()


def load_object(data: bytes | str) -> Json | None:
    """The object that `data` holds, or None if it holds anything else."""
    try:
        value = loads(data if isinstance(data, str) else data.decode("utf-8", "replace"))
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def text_at(mapping: object, *keys: str) -> str:
    """The first of `keys` that holds a string in `mapping`, or ""."""
    if isinstance(mapping, dict):
        for key in keys:
            if isinstance(value := mapping.get(key), str):
                return value
    return ""


def object_at(mapping: object, key: str) -> Json:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, dict) else {}


def list_at(mapping: object, key: str) -> list[Any]:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, list) else []
