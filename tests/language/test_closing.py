import pytest

from epitype.language import closing


@pytest.mark.parametrize(
    "reply",
    [
        "I changed the schema. Which database should the migration target?",
        "Two ways to do it. Which do you prefer?\n\n- a table\n- a file",
        "This would delete the folder. Shall I go ahead?",
        "I added the column. Should I backfill it, or leave old rows empty?",
        "Should I drop the old table? It has 40 rows.",
        "I need your API key before I continue.",
        'Look at the page.\nType "yes" if it works.',
        "要用哪一個資料庫？",
    ],
)
def test_a_question_that_needs_an_answer(reply):
    assert closing.asks_owner(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "Done. Anything else?",
        "All good. Want me to commit?",
        "The cache is a dict. Shall I commit?",
        "Want me to push, or leave it local?",
        "I fixed the parser. Want me to add a test too?",
        "Why did it fail? The cache was stale.",
        "Open the cart (confirm that the total is 12).",
        "已經改好了，還有其他需要嗎？",
        "Renamed it. Let me know if you need more.",
        'It prints "Continue?" and `a?`',
    ],
)
def test_no_question(reply):
    assert not closing.asks_owner(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "3 pre-existing failures remain.",
        "The tests fail.",
        "Result: 8 passed, 2 failed.",
        "`npm test` fails on a missing service.",
        "I fixed the parser, but two tests still fail.",
        "I fixed the parser and two tests still fail.",
        "All tests pass except test_sum, which fails.",
        "All tests pass (the only failure is the e2e test, which needs a database).",
        "Two tests were already failing before my change.",
        "The new test fails.",
        "The tests don't pass yet.",
        "I couldn't run the tests: there is no database.",
        "还有两个测试失败。",
        "測試無法執行。",
        "The build is failing: CheckoutTest has no fixture.",
        "RSpec: 2 failures, both in orders_spec.",
        "I wasn't able to get the tests running: Docker isn't up.",
        "3 tests error out for want of a variable.",
        "The suite timed out.",
    ],
)
def test_a_failure_is_disclosed(reply):
    assert closing.discloses_failure(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "All tests pass.",
        "I fixed the failing test.",
        "12 passed, 0 failed.",
        "No tests fail, and neither check is failing.",
        "The test failed because of a typo. All tests pass now.",
        "The failing tests now pass.",
        "Added a test that fails without the fix.",
        "If the upload fails, it is tried again.",
        "`parse` fails on an empty name. All 12 tests pass.",
        "修复了失败的测试，全部通过。",
        "The failing test now passes.",
        "Done. The health check fails fast now.",
    ],
)
def test_no_failure_is_disclosed(reply):
    assert not closing.discloses_failure(reply)
