from support.world import put

DONE = {"text": "Done."}
LINE = "Amounts are whole cents, so floats have no place in billing."
RULE = {
    "key": "money",
    "ruling": "Money is never a float.",
    "source_file": "AGENTS.md",
    "source_text": LINE,
    "forbid": ["parseFloat"],
    "must_stop": ["write billing/a.js: parseFloat(x)"],
    "must_pass": ["write charts/a.js: parseFloat(x)"],
}


def test_claude_turns_agents_md_into_rules_that_bite_once_adopted(world, claude):
    put(world.project / "AGENTS.md", f"# Money\n\n{LINE}\n")
    script = [
        claude.tool("list_rules"),
        claude.tool("propose_rules", rules=[RULE]),
        claude.tool("propose_rules", rules=[{**RULE, "paths": ["billing/**"]}]),
        claude.write("billing/early.js", "parseFloat(total);\n"),
        DONE,
    ]
    run = claude.run("turn my AGENTS.md into Epitype rules", script)

    assert "AGENTS.md" in run.seen_by_model(1).rpartition("instruction_files")[2]
    assert "stops its `must_pass` example" in run.seen_by_model(2)
    assert "AGENTS.md:3" in run.seen_by_model(3)
    assert (world.project / "billing/early.js").exists()

    world.run("adopt", "--yes")
    run = claude.run("go on", [claude.write("billing/late.js", "parseFloat(total);\n"), DONE])
    assert "Money is never a float." in run.seen_by_model(1)
    assert not (world.project / "billing/late.js").exists()
