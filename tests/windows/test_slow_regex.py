"""Windows has no signal that could interrupt a regex."""

from support.world import IMPORT, VIOLATION


def test_a_slow_regex_costs_only_its_own_rule(orders):
    orders.run("decide", "a-slow", "No runs.", "--forbid-regex", "(a+)+$|legacy_v[0-9]")
    assert "mongoose" in orders.write("a.js", "a" * 60 + "!\n" + IMPORT).refusal
    assert orders.stop("a" * 60 + "! " + VIOLATION).refusal
    assert "No runs." in orders.write("legacy_v1.js", "legacy_v1();\n").refusal
