import random
import re

import pytest

from epitype.language import prose
from epitype.language.disputes import disputes_block
from epitype.language.script import fold
from epitype.language.terms import Term


def test_sentences():
    text = '1. Use a.b, e.g. here. He said "go." Why?\n好。對！'
    found = [text[start:end] for start, end in prose.sentences(text)]
    assert found == ["1. Use a.b, e.g. here.", 'He said "go."', "Why?", "好。", "對！"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a\n```py\nx\n```\nb", [("py", "x\n")]),
        ("````md\n```\nx\n```\n````", [("md", "```\nx\n```\n")]),
        ("  ~~~ {.sh}\n  x\n  ~~~", [("sh", "  x\n")]),
        ("see: ```\nx```\nb", [("", "x")]),
        ("```\nopen", [("", "open")]),
        ("```x``` and thanks~~~\nwrap it in ``` marks please\nb", []),
    ],
)
def test_fences(text, found):
    assert [(each.label, text[slice(*each.body)]) for each in prose.fences(text)] == found


def test_sentences_lose_nothing_and_masks_move_nothing():
    pieces = [*'"「」>\n .?。`1', "```", "~~~", "e.g. ", "word", "\x1e"]
    chance = random.Random(0)
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=12))
        kept = "".join(text[start:end] for start, end in prose.sentences(text))
        assert "".join(kept.split()) == "".join(text.split())
        assert len(prose.mask_code(text)) == len(text)


def test_own_prose_leaves_out_code_and_quotations():
    reply = 'Use `a b` now.\n> theirs\n```\ncode\n```\nIt said "great idea" twice.'
    assert prose.own_prose(reply) == "Use … now.\n…\n…\nIt said … twice."


def test_what_is_left_out_does_not_count_as_prose():
    assert not re.search(r"\A[^一-鿿]{30,}\Z", prose.own_prose("```\n" + "x = 1\n" * 50 + "```"))


@pytest.mark.parametrize(
    ("prompt", "disputes"),
    [
        ("that's a false positive, go ahead", True),
        ("No, false alarm, can you carry on?", True),
        ("That shouldn't have been blocked.", True),
        ("誤判", True),
        ("这是误报，继续", True),
        ("that's not a false positive", False),
        ("is that a false positive", False),
        ("false positive?", False),
        ('he wrote "false positive" there', False),
        ("fix the false positive in the spam filter", False),
        ("這不是誤判", False),
        ("是誤判嗎", False),
    ],
)
def test_disputing_a_block(prompt, disputes):
    assert disputes_block(prompt) == disputes


def test_both_scripts_are_one():
    assert fold("軟刪除、程式崩潰 İ") == fold(fold("软删除、程式崩溃 İ"))
    assert Term("軟刪除").find("用软删除") == Term("软删除").find("用軟刪除") == [(1, 4)]
    assert not Term("[们这]").find("我們這")
