"""What a tool declares is what the server does."""

import json

from epitype.mcp.server import TOOLS
from support.world import episode, tool_call

LISTED = {name: tool.listing() for name, tool in TOOLS.items()}
QUERY = {"scope": "shared", "query": "kiln"}


def declared(tool, *path):
    schema = LISTED[tool]["inputSchema"]["properties"]
    for key in path:
        schema = schema[key]
    return schema


def errors(world, calls):
    replies = world.mcp(*(tool_call(*call) for call in calls))
    return [json.loads(reply["result"]["content"][0]["text"]).get("error", "") for reply in replies]


def test_only_the_tools_that_can_lose_text_are_destructive():
    destructive = {name for name, tool in LISTED.items() if tool["annotations"]["destructiveHint"]}
    assert destructive == {"memory_inscribe", "memory_revise", "memory_forget"}


def test_a_schema_is_closed_exactly_where_an_unknown_argument_is_refused(bare):
    calls = [
        (name, {"odd": 1, **dict.fromkeys(tool.required, "x")}) for name, tool in TOOLS.items()
    ]
    assert ["`odd`" in error for error in errors(bare, calls)] == [
        tool["inputSchema"].get("additionalProperties") is False for tool in LISTED.values()
    ]


def test_each_declared_limit_is_the_last_value_that_is_taken(bare):
    def calls(beyond):
        def edge(tool, *path):
            return declared(tool, *path) + (beyond if path[-1].startswith("max") else -beyond)

        one = episode("a", "likes", "b")
        names = [{"name": f"n{n}"} for n in range(edge("write_episode", "entities", "maxItems"))]
        length = edge("write_episode", "facts", "items", "properties", "fact", "maxLength")
        facts = one["facts"] * edge("write_episode", "facts", "maxItems")
        yield "memory_index", {"limit": edge("memory_index", "limit", "minimum")}
        for key, limit in (("top_k", "minimum"), ("top_k", "maximum"), ("as_of", "minimum")):
            yield "query_memory", {**QUERY, key: edge("query_memory", key, limit)}
        for limit in ("minItems", "maxItems"):
            yield "query_memory", {**QUERY, "about": ["a"] * edge("query_memory", "about", limit)}
        yield "write_episode", {**one, "entities": names, "facts": []}
        yield "write_episode", {**one, "facts": facts}
        yield "write_episode", episode("a", "likes", "b", "x" * length)

    assert errors(bare, calls(0)) == [""] * 9
    assert all(errors(bare, calls(1)))
