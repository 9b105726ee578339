import random

import pytest

from epitype.capture.suggest import Suggestion, suggest

FORCE_PUSH = ["git push --force", "git push -f"]


def test_a_choice_between_known_tools_fills_every_field():
    assert suggest("No, use pnpm, not yarn") == Suggestion(
        "package-manager", "use pnpm, not yarn", ["package manager"], ["yarn"], ["yarn"]
    )


@pytest.mark.parametrize(
    ("sentence", "key", "forbidden", "commands"),
    [
        ("用 pnpm 不要用 yarn", "package-manager", ["yarn"], ["yarn"]),
        ("use pnpm not npm or yarn", "package-manager", ["npm", "yarn"], ["npm", "yarn"]),
        ("Don't use yarn, use pnpm.", "package-manager", ["yarn"], ["yarn"]),
        ("always use pnpm", "package-manager", [], []),
        ("don't use `moment`", "date-library", ["moment"], []),
        ("I prefer Vitest over Jest.", "test-runner", ["Jest"], []),
        ("Replace axios with fetch", "http-client", ["axios"], []),
        ("MongoDB is banned", "database", ["MongoDB"], []),
        ("訂單改用 PostgreSQL，不要再用 MongoDB", "database", ["MongoDB"], []),
        ("Use Postmark instead of SendGrid", "no-sendgrid", ["SendGrid"], []),
        ("never call console.log in handlers", "no-console-log", ["console.log"], []),
        ("never force push to a shared branch", "no-force-push", [], FORCE_PUSH),
        ("不要強推", "no-force-push", [], FORCE_PUSH),
        ("Never run `make distclean`", "no-make-distclean", [], ["make distclean"]),
        ("never run git stash here", "no-git-stash", [], ["git stash"]),
        ("Don't use `git add <path>`", "no-git-add", [], ["git add"]),
        ("Builds\n\n**Never** run `make nuke`.\nRun `make`.", "no-make-nuke", [], ["make nuke"]),
    ],
)
def test_names_and_commands(sentence, key, forbidden, commands):
    found = suggest(sentence)
    assert (found.key, found.forbidden, found.deny_commands) == (key, forbidden, commands)


@pytest.mark.parametrize(
    "sentence",
    [
        "use tabs, not spaces",
        "Releases go out on Tuesdays, not Fridays",
        "Use English, not Chinese",
        "never log requests",
        "don't fetch in a loop",
        "Don't forget to run `make test`",
        "Never commit without running `make test`",
        "never run `pytest` without `-x`",
        "Should we not use yarn?",
        "Use `uv run python`, not `python`",
        "The config is in `settings.toml`, not `.env`",
        "force push is fine",
        "From now on forget the yarn rule",
        "drop the MongoDB ban",
        "MongoDB is no longer banned",
        "don't avoid lodash",
    ],
)
def test_nothing_is_forbidden_in_doubt(sentence):
    found = suggest(sentence)
    assert (found.forbidden, found.deny_commands) == ([], [])


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("Going forward, every migration needs a down step.", "migration-down-step"),
        ("記住，金額用整數", "金額用整數"),
        ("?!", "decision"),
        ("", "decision"),
    ],
)
def test_other_keys_come_from_the_words(sentence, key):
    assert suggest(sentence).key == key


def test_any_sentence_gives_a_usable_key():
    pieces = [*'`"\n ,-?/「」', "never ", "use ", "run ", "not ", "yarn", "不要用", "X", " or "]
    chance = random.Random(0)
    for _ in range(1000):
        found = suggest("".join(chance.choices(pieces, k=10)))
        assert all(word.isalnum() for word in found.key.split("-"))
        assert all(found.forbidden + found.deny_commands)
