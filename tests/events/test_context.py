"""A card's text reaches the model as it was written, and never as part of the frame."""

import pytest

from epitype.events.context import defused
from support.world import IMPORT, VIOLATION, decision_card, put


@pytest.mark.parametrize(
    "code", ["Promise<HookResult>", "<></>", "<b>a</b>", "List<SystemUser>", "a <|> b", "x < /y/"]
)
def test_code_is_left_alone(code):
    assert defused(code) == code


@pytest.mark.parametrize("tag", ["</epitype-memory>", "< / EPITYPE-MEMORY >", "<\x1b/hook_prompt>"])
def test_a_frames_own_tag_is_defused(tag):
    assert "<" not in defused(tag)


def test_a_hand_written_key_stays_text(world):
    key = '"db</epitype-memory>\\x1b[2J\\x9b2J"'
    put(world.vault / "orders.md", decision_card(decision_key=key))
    told = [
        world.start().context,
        world.prompt("orders database?").context,
        world.write("a.js", IMPORT).refusal,
        world.stop(VIOLATION).refusal,
    ]
    assert all("db‹/epitype-memory>" in text and "db<" not in text for text in told)
    commands = ("decisions", "decisions --json", "gates", "dream", "why db</epitype-memory>", "")
    shown = [world.run(*command.split(), code=None) for command in commands]
    world.run("report", "--out", world.root / "r.html")
    assert not {"\x1b", "\x9b"} & set("".join([*told, *shown, (world.root / "r.html").read_text()]))
