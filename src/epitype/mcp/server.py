"""JSON-RPC over stdio, one message a line. Requests are answered in order until stdin closes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from epitype import __version__, hosts
from epitype.base import jsonio, outages
from epitype.base.config import Config, Home
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, object_at, text_at
from epitype.base.text import storable
from epitype.hosts.setup.servers import INSTRUCTIONS
from epitype.mcp import decision_tools, fact_tools, outcome_tools, page_tools, rule_tools
from epitype.mcp.tool import Caller, Tool
from epitype.pages.store import Conflict
from epitype.vault.vaults import Scope

MAX_MESSAGE_BYTES = 8 * 1024 * 1024
TOOLS = {
    tool.name: tool
    for module in (decision_tools, rule_tools, outcome_tools, fact_tools, page_tools)
    for tool in module.TOOLS
}

_PROTOCOLS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_STATELESS = "2026-07-28"  # has no handshake: each request names its protocol and its client
_META = "io.modelcontextprotocol/"
_IDENTITY = {"name": "epitype", "version": __version__}
_OFFER = {"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS}
_UNCACHED = {"ttlMs": 0, "cacheScope": "private"}
_UNSUPPORTED_PROTOCOL = -32022
_PARSE_ERROR, _INVALID_REQUEST, _NO_SUCH_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602


class Server:
    def __init__(self, home: Home, host: str | None, is_idle: bool = False) -> None:
        """An idle server offers nothing. One that exited would be shown as failed."""
        self.tools = {} if is_idle else TOOLS
        self.offer = {**_OFFER, "instructions": ""} if is_idle else _OFFER
        self.home = home
        self.host = host
        self.folder = "."
        with suppress(OSError):
            self.folder = os.getcwd()

    def serve(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        for line in _lines(stdin):
            reply = self._reply_to_line(line)
            if reply:
                stdout.write(jsonio.dumps(reply).encode() + b"\n")
                stdout.flush()

    def _reply_to_line(self, line: bytes | None) -> Json | list[Json] | None:
        if line is None:
            return _error(
                None, _INVALID_REQUEST, f"A message may be {MAX_MESSAGE_BYTES >> 20} MiB at most."
            )
        try:
            message = jsonio.loads(line.decode("utf-8-sig"))
        except ValueError:
            return _error(None, _PARSE_ERROR, "The message is not valid JSON in UTF-8.")
        if isinstance(message, list) and message:
            return list(filter(None, map(self._reply_to, message)))
        return self._reply_to(message)

    def _reply_to(self, message: object) -> Json | None:
        if not isinstance(message, dict):
            return _error(None, _INVALID_REQUEST, "A message must be an object.")
        identity, method, params = (
            message.get("id"),
            text_at(message, "method"),
            object_at(message, "params"),
        )
        if "result" in message or "error" in message or (method and "id" not in message):
            return None  # a response, or a notification
        if not method or not isinstance(identity, (str, int)):
            known = identity if isinstance(identity, (str, int)) else None
            return _error(known, _INVALID_REQUEST, "A request needs a method and an id.")
        return self._answer(identity, method, params)

    def _answer(self, identity: str | int, method: str, params: Json) -> Json:
        meta = object_at(params, "_meta")
        protocol = text_at(meta, _META + "protocolVersion")
        if protocol not in ("", _STATELESS, *_PROTOCOLS):
            data = {"supported": [_STATELESS, *_PROTOCOLS], "requested": protocol[:80]}
            return _error(identity, _UNSUPPORTED_PROTOCOL, "Unsupported protocol version.", data)
        client = text_at(params.get("clientInfo") or meta.get(_META + "clientInfo"), "name").lower()
        family = client.split("-")[0]
        self.host = self.host or (family if family in hosts.NAMES else client[:40])
        result: Json
        if method == "initialize":
            asked = text_at(params, "protocolVersion")
            agreed = asked if asked in _PROTOCOLS else _PROTOCOLS[0]
            result = {"protocolVersion": agreed, "serverInfo": _IDENTITY, **self.offer}
        elif method == "server/discover":
            result = {"supportedVersions": [_STATELESS, *_PROTOCOLS], **self.offer, **_UNCACHED}
        elif method == "ping":
            result = {}
        elif method == "tools/list":
            result = {"tools": [tool.listing() for tool in self.tools.values()], **_UNCACHED}
        elif method != "tools/call":
            return _error(identity, _NO_SUCH_METHOD, f"Unknown method: {method[:80]}")
        elif (name := text_at(params, "name")) not in self.tools:
            return _error(identity, _INVALID_PARAMS, f"Unknown tool: {name[:80]}")
        else:
            result = self._call(self.tools[name], params)
        if protocol == _STATELESS or method == "server/discover":
            result |= {"resultType": "complete", "_meta": {_META + "serverInfo": _IDENTITY}}
        return {"jsonrpc": "2.0", "id": identity, "result": result}

    def _call(self, tool: Tool, params: Json) -> Json:
        arguments = {
            key: value for key, value in object_at(params, "arguments").items() if value is not None
        }
        failure: Json = {}
        try:
            if not tool.checks_itself:
                tool.check(arguments)
            return _content(tool.run(self._caller(object_at(params, "_meta")), arguments), False)
        except Conflict as conflict:
            current = conflict.current
            failure = {
                "error": str(conflict),
                "version": current.version if current else "new",
                "content": current.content if current else None,
            }
        except (EpitypeError, OSError) as error:
            failure = {"error": str(error)}
        except Exception as error:  # the one boundary: a bug must not end the session's server
            outages.record(self.home, "mcp-error", f"{tool.name}: {outages.describe(error)}")
            failure = {
                "error": f"Epitype failed inside {tool.name}. Its doctor command has the details."
            }
        return _content(failure, True)

    def _caller(self, meta: Json) -> Caller:
        with suppress(OSError):
            os.chdir(self.folder)  # it may have been deleted and made again, as by a fresh clone
        name = self.host or "mcp"
        origin = (hosts.get(name) if name in hosts.NAMES else hosts.memory_host()).origin(meta)
        scope = Scope(Config.load(self.home), origin.start_dir or self.folder)
        return Caller(scope, name, origin.session_id, origin.is_subagent, origin.shows_notices)


def _lines(stdin: BinaryIO) -> Iterator[bytes | None]:
    """Each line; None in place of one that is too long."""
    while line := stdin.readline(MAX_MESSAGE_BYTES + 1):
        if len(line) <= MAX_MESSAGE_BYTES:
            if line.strip():
                yield line
            continue
        while line and not line.endswith(b"\n"):
            line = stdin.readline(MAX_MESSAGE_BYTES)
        yield None


def _content(reply: Json, is_error: bool) -> Json:
    text = storable(json.dumps(reply, ensure_ascii=False))
    return {"content": [{"type": "text", "text": text}], "isError": is_error}


def _error(identity: str | int | None, code: int, message: str, data: Json | None = None) -> Json:
    error = {"code": code, "message": message, **({"data": data} if data else {})}
    return {"jsonrpc": "2.0", "id": identity, "error": error}
