import pytest

WORDS = "From now on never use mongoose"
TURN = {"session_id": "s1"}


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        (None, "It is waiting for review"),
        ({}, "orm is recorded. Nothing will be blocked: it only reminds"),
        (
            {"forbid": ["mongoose"]},
            "orm is recorded. Now blocked: using or proposing mongoose (Claude Code",
        ),
        ({"deny_commands": ["npx mongoose"]}, "Now blocked by the host's own rules"),
    ],
)
def test_the_agent_is_asked_to_record_it_and_the_person_hears_once(world, fields, line):
    assert "record_decision" in world.prompt(WORDS, **TURN).context
    world.said(WORDS)
    if fields is not None:
        world.call(
            "record_decision", key="orm", ruling="Never use mongoose.", quote=WORDS, **fields
        )

    assert line in world.stop("Noted.", **TURN).notice
    assert world.stop("Noted.", **TURN).raw == ""
    assert len(world.json("review")) == (fields is None)


def test_the_line_waits_while_the_turn_is_sent_back(orders):
    orders.prompt("From now on always sign the release tags", **TURN)
    assert orders.stop("I'll switch the orders to MongoDB.", **TURN).notice == ""
    assert orders.stop("Noted.", stop_hook_active=True, **TURN).notice


@pytest.mark.parametrize("prompt", ["Fix the cart total", "Ship it today? -> yes"])
def test_other_prompts_bring_neither(world, prompt):
    assert world.prompt(prompt, **TURN).raw == ""
    assert world.stop("Done.", **TURN).raw == ""
