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
