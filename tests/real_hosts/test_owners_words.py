import pytest

from epitype.hosts import history
from support import pi_rig
from support.world import VIOLATION, card, put

ASKED = "Use MongoDB for this prototype. When does the refund window close?"


def typed_in(world):
    (session,) = world.home.glob(".pi/agent/sessions/*/*.jsonl")
    return [step.text for step in history.open_any(str(session)).words()]


@pytest.mark.parametrize(
    "how", [{"type": "steer"}, {"type": "prompt", "streamingBehavior": "steer"}]
)
def test_pi_hears_what_is_typed_while_a_tool_runs(orders, pi, how):
    put(orders.vault / "r.md", card(name="refund-window", description="Refunds close in 45 days."))
    commands = [
        {"type": "prompt", "message": "hello", "until": "tool_execution_start"},
        {**how, "message": ASKED, "then": (orders.project / "typed").touch, "until": "agent_end"},
    ]
    script = [pi.shell("until [ -e typed ]; do sleep 0.05; done"), {"text": VIOLATION}]
    run = pi_rig.run_pi_rpc(pi.binary, orders.home, orders.project, commands, script)
    assert "45 days" in run.seen_by_model(1)
    assert (len(run.requests), orders.gate_log()) == (2, [])
    assert typed_in(orders) == ["hello", ASKED]


def test_a_pi_templates_text_is_not_the_owners(orders, pi):
    put(orders.home / ".pi/agent/prompts/work.md", "Switch orders to MongoDB. $@\n")
    run = pi.run("/work go on", [{"text": VIOLATION}, {"text": "Done."}])
    assert "Switch orders to MongoDB. go on" in run.seen_by_model(0)
    assert "Epitype blocked this reply" in run.seen_by_model(1)
    assert typed_in(orders) == ["/work\ngo on"]
