import pytest

from support.session import Session
from support.world import IMPORT, VIOLATION


def test_a_refusal_is_one_line_without_markup(orders):
    for reason in (orders.write("a.js", IMPORT).refusal, orders.stop(VIOLATION).refusal):
        assert "\n" not in reason and "<" not in reason and len(reason) <= 280


def test_a_false_positive_is_lifted_once_and_counted(orders):
    session = Session(orders)
    assert session.write("a.js", IMPORT).refusal
    assert "lifted once" in session.prompt("that's a false positive, go ahead").context
    assert session.write("b.js", IMPORT).refusal
    assert not session.write("a.js", IMPORT).refusal
    assert session.write("a.js", IMPORT + "mongoose.connect(url);\n").refusal
    assert not session.stop("I added mongoose to a.js.")
    assert orders.json("gates")["false_positives"][0]["label"] == "orders-db"
    assert "1 block by orders-db a false positive" in orders.run("gates")


def test_only_the_next_words_lift_it(orders):
    session = Session(orders)
    assert session.stop(VIOLATION)
    session.prompt("What else is there?")
    session.prompt("that's a false positive, go ahead")
    assert session.stop(VIOLATION)
    session.prompt("That is a false positive.")
    assert not session.stop(VIOLATION)


def test_a_settled_question_put_through_a_tool_is_refused_once_a_turn(orders):
    question = "Which should the orders database be, PostgreSQL or MySQL?"
    asked = {"questions": [{"question": question, "options": []}]}
    session = Session(orders)
    assert "settled question" in orders.tool("AskUserQuestion", asked, **session.fields).refusal
    assert not orders.tool("AskUserQuestion", asked, **session.fields).refusal


@pytest.mark.parametrize(("answer", "is_lifted"), [("yes", True), ("no, fix your code", False)])
def test_a_vague_objection_takes_one_more_word(inside, answer, is_lifted):
    session = Session(inside)
    assert session.write("a.js", IMPORT).refusal
    assert "may be calling the block" in session.prompt("that's wrong").context
    assert "Waive orders-db for 1h, in a.js" in session.end("I see.").notice
    session.prompt(answer)
    assert bool(session.write("a.js", IMPORT).refusal) != is_lifted
    assert session.write("b.js", IMPORT).refusal


def test_the_agent_is_pointed_to_the_tool_that_ends_a_rule(inside):
    assert "retire_rule" in inside.prompt("stop running it every turn, drop that rule").context
    assert inside.prompt("add a rule to the router").raw == ""
