import json
import shutil
import subprocess

import pytest

from support.world import DATA, ORDERS, tool_call

PING = {"id": "last", "method": "ping"}


def test_codexs_handshake_is_answered_and_the_server_exits(world):
    discover, initialize, listing, unknown = world.mcp(
        *json.loads((DATA / "payloads/codex/mcp_client_messages.json").read_text())
    )
    assert "2026-07-28" in discover["result"]["supportedVersions"]
    assert initialize["result"]["protocolVersion"] == "2025-06-18"
    assert len(initialize["result"]["instructions"].encode()) < 1000
    read_only = {
        tool["name"] for tool in listing["result"]["tools"] if tool["annotations"]["readOnlyHint"]
    }
    assert read_only == {
        "search_memory",
        "list_rules",
        "list_blocks",
        "query_memory",
        "get_audit_log",
        "memory_index",
        "memory_recall",
    }
    assert unknown["error"]["code"] == -32602


def test_it_survives_malformed_and_oversized_messages(world):
    bad = [
        "{",
        "7",
        "[]",
        '{"id": {}, "method": "ping"}',
        "[" * 100_000,
        '"' + "x" * 9_000_000 + '"',
    ]
    replies = world.mcp(*bad, PING)
    assert [reply["error"]["code"] for reply in replies[:-1]] == [
        -32700,
        -32600,
        -32600,
        -32600,
        -32700,
        -32600,
    ]
    assert replies[-1] == {"jsonrpc": "2.0", "id": "last", "result": {}}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"key": "k"}, "`ruling`"),
        ({"key": "k", "ruling": "r", "forbid": "x"}, "`forbid`"),
        ({"key": "k", "ruling": "r", "by": "x"}, "`by`"),
    ],
)
def test_a_bad_argument_is_named(world, arguments, named):
    (reply,) = world.mcp(tool_call("record_decision", arguments))
    assert reply["result"]["isError"] and named in reply["result"]["content"][0]["text"]


def test_search_memory(orders):
    assert [
        each["description"] for each in orders.call("search_memory", query="orders")["results"]
    ] == [ORDERS[1]]


def test_a_client_without_a_handshake_is_served(bare):
    def meta(version):
        prefix = "io.modelcontextprotocol/"
        return {prefix + "protocolVersion": version, prefix + "clientInfo": {"name": "zed"}}

    listing, called, refused = bare.mcp(
        {"id": 1, "method": "tools/list", "params": {"_meta": meta("2026-07-28")}},
        tool_call("memory_index", {}, meta("2026-07-28")),
        tool_call("memory_index", {}, meta("2099-01-01")),
    )
    assert listing["result"].keys() >= {"resultType", "ttlMs", "cacheScope"}
    assert (called["result"]["resultType"], called["result"]["isError"]) == ("complete", False)
    assert refused["error"]["code"] == -32022
    assert "2026-07-28" in refused["error"]["data"]["supported"]


def test_the_project_folder_can_be_made_again_under_a_running_server(orders):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [*orders.program, "mcp"]
    with subprocess.Popen(command, cwd=orders.project, env=orders.env, **pipes) as server:
        print(json.dumps(PING), file=server.stdin, flush=True)
        server.stdout.readline()
        shutil.rmtree(orders.project)
        orders.new_project("shop")
        reply, _ = server.communicate(json.dumps(tool_call("search_memory", {"query": "orders"})))
    assert ORDERS[1] in reply
