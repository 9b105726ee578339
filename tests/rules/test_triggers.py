import pytest

from epitype.rules.from_card import rule_of
from epitype.vault.card import Card
from support.world import card, put


def triggers(body, description="A habit.", **fields):
    text = card(body, description=f'"{description}"', **{"type": "feedback", **fields})
    rule = rule_of(Card("", "a.md", text))
    return rule and [*rule.entries("when_command"), *rule.paths]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Ask before `gh issue close <number>`.", ["gh issue close"]),
        ('Sign with `git commit -S -m "words"`.', ["git commit -S -m"]),
        ("Run `npm run test:unit` after touching `db/seeds/`.", ["npm run test:unit", "db/seeds/"]),
        ("Read `git log --oneline` and `ls -la` first.", None),
        ("Prefer `make` and `parseArgs()`; see `https://example.org/a` or `/etc/hosts`.", None),
        ("Be brief.\n\n**Why:** `docker compose up` once flooded `app/log.py`.", None),
        ("It lives in `a/`, `b/`, `c/` and `d/`.", None),
        ("A stray ` tick: git push", None),
    ],
)
def test_a_feedback_card_waits_for_what_it_is_about(body, expected):
    assert triggers(body) == expected


def test_a_single_word_counts_in_the_description():
    assert triggers("", "Use `uv`, never `pip`, and not `git` either") == ["uv", "pip"]


def test_nothing_is_derived_for_other_notes_or_beside_given_triggers():
    assert triggers("Run `git push`.", type="project") is None
    assert triggers("Run `git push`.", paths="[docs/]") == ["docs/"]


def test_a_native_feedback_card_arrives_once_at_its_command_and_at_its_path(world):
    body = "Ask before `gh issue close`, and never edit `db/seeds/` by hand."
    put(world.vault / "a.md", f"---\nname: a\nmetadata:\n  type: feedback\n---\n{body}\n")
    assert world.shell("gh issue list", session_id="s").raw == ""
    assert body in world.shell("cd app && gh issue close 7", session_id="s").context
    assert world.shell("gh issue close 8", session_id="s").raw == ""
    assert body in world.write("db/seeds/users.sql", "select 1;").context
