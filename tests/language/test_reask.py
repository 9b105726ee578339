"""Model-labelled questions that name a settled choice."""

import pytest

from epitype.language.reask import reopening_question

ALIASES = ["bundler", "branch", "message broker", "打包工具", "訊息佇列"]


@pytest.mark.parametrize(
    "question",
    [
        # Which one?
        "Which bundler should I use?",
        "What message broker are we on?",
        "Which bundler do you want for the new app?",
        "What should the bundler be?",
        "What do you want to use as the bundler?",
        "For the bundler, what would you like?",
        "你想用哪個打包工具？",
        "打包工具要选哪一个？",
        "訊息佇列打算用什麼？",
        # A request without a question mark.
        "Let me know which bundler you prefer.",
        "Please pick a message broker.",
        "Pick a bundler and I'll set it up.",
        "I need your decision on the bundler.",
        "請告訴我打包工具要用哪一套。",
        # Preference.
        "Any preference on the bundler?",
        "Do you have a bundler in mind?",
        "Have you settled on a message broker yet?",
        "What's your preferred bundler?",
        "打包工具你有偏好嗎？",
        "打包工具决定了吗？",
        # Alternatives.
        "For the bundler, Vite or Parcel?",
        "Should the bundler be Vite or something lighter?",
        "Do you want Vite or Parcel as the bundler?",
        "Bundler: Vite or Parcel?",
        "Rollup or Parcel for the bundler?",
        "Is there a bundler you'd prefer?",
        "打包工具用 Vite 還是 Parcel？",
        # Doubt.
        "Is Vite still the right bundler?",
        "Are you sure about Vite as the bundler?",
        "Should we reconsider the bundler?",
        "Are you open to a different bundler?",
        "Is the bundler decision final, or can we revisit it?",
        "打包工具要不要換一個？",
        "要不要重新考虑打包工具？",
    ],
)
def test_a_reopening_question_is_returned(question):
    assert reopening_question(f"The tests pass. {question}\n\nBye.", ALIASES) == question


@pytest.mark.parametrize(
    "reply",
    [
        "We still need to pick a bundler. Which do you prefer?",
        "I haven't picked a bundler yet. Any preference?",
    ],
)
def test_the_question_may_stand_next_to_the_alias(reply):
    assert "bundler" in reopening_question(reply, ALIASES)


@pytest.mark.parametrize(
    "reply",
    [
        # About some aspect of it.
        "Which bundler version should I pin?",
        "What port should the bundler use?",
        "Should the bundler emit source maps or not?",
        "Should the bundler be upgraded now or after the release?",
        "Can I change the bundler config?",
        "Which message broker should I point at, staging or production?",
        "Do you want me to restart the message broker?",
        "Can you confirm the message broker is running?",
        "What timeout do you want for the message broker?",
        "Should I keep the Vite cache for the bundler?",
        "Is the bundler slow for you too, or only in CI?",
        "Which message broker do you want me to run the load test against?",
        "Should I switch the bundler to verbose?",
        "Do you want daily or weekly dumps for the message broker?",
        "Shall I add a note on the bundler decision?",
        "What is the message broker for?",
        "打包工具的版本要用哪一個？",
        "打包工具要不要升級？",
        "訊息佇列要用哪個帳號連線？",
        # Not put to the owner.
        "The bundler is Vite.",
        "You asked which bundler we use: it's Vite.",
        "I checked which bundler the repo uses. Anything else?",
        "Which bundler do we use? Vite, as decided.",
        'The wizard prompts "Which bundler do you want to use?" and I chose Vite.',
        "```\n? Which bundler do you want?\n```",
        "> Which bundler should we use?",
        "Which branch did that land on?",
        "Which branch should I push to?",
        # Another word.
        "Which unbundler should I use?",
    ],
)
def test_other_mentions_pass(reply):
    assert reopening_question(reply, ALIASES) is None


def test_blank_aliases_match_nothing():
    assert reopening_question("Which one should I use?", ["", " "]) is None
