import pytest

from support import pi_rig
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


AGAIN = {"claude": ("--continue",), "codex": ("resume", "--last")}


@pytest.mark.parametrize("host", AGAIN, indirect=True)
def test_one_sentence_and_one_yes_turn_agents_md_into_rules_that_bite(world, host):
    put(world.project / "AGENTS.md", f"# Money\n\n{LINE}\nNever run `touch made`.\nAvoid `oldA`.\n")
    world.git("add", "-A")
    world.git("commit", "-m", "Start")
    world.git("worktree", "add", checkout := world.root / "worktree")
    with open(world.home / ".codex/config.toml", "a", encoding="utf-8") as config:
        config.write(f'\n[projects."{world.project}"]\ntrust_level = "trusted"\n')
    world.project = checkout
    script = [
        host.tool("list_rules"),
        host.tool("propose_rules", rules=[RULE]),
        host.tool("propose_rules", rules=[{**RULE, "paths": ["billing/**"]}], withdraw=["no-olda"]),
        host.write("billing/early.js", "parseFloat(total);\n"),
        DONE,
    ]
    run = host.run("turn my AGENTS.md into Epitype rules", script)

    assert "Only if the user asks to enforce AGENTS.md" in run.seen_by_model(0)
    assert "no-touch-made" in run.seen_by_model(1).rpartition("reader_proposals")[2]
    assert "stops its `must_pass` example" in run.seen_by_model(2)
    assert "AGENTS.md:3" in run.seen_by_model(3)
    assert (checkout / "billing/early.js").exists()

    script = [host.write("billing/late.js", "parseFloat(total);\n"), DONE]
    run = host.run("yes", script, *AGAIN[host.name])
    assert "Adopted 2 rules: money, no-touch-made" in run.seen_by_model(0)
    assert not (checkout / "billing/late.js").exists()

    host.run("go on", [host.shell("touch made"), host.write("a.js", "oldA();\n"), DONE])
    assert [(checkout / name).exists() for name in ("made", "a.js")] == [False, True]


def test_pi_takes_the_same_way(world, pi):
    put(world.project / "AGENTS.md", f"{LINE}\n")
    prompts = "turn my AGENTS.md into Epitype rules", "yes"
    commands = [{"type": "prompt", "message": each, "until": "agent_end"} for each in prompts]
    script = [pi.tool("propose_rules", rules=[{**RULE, "paths": ["billing/**"]}]), DONE]
    script += [pi.write("billing/a.js", "parseFloat(total);\n"), DONE]
    run = pi_rig.run_pi_rpc(pi.binary, world.home, world.project, commands, script)
    assert "Adopted 1 rule: money" in run.seen_by_model(2)
    assert not (world.project / "billing/a.js").exists()
