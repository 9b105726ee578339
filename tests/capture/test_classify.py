"""The prompts here are model-labelled."""

import random

import pytest

from epitype.capture.classify import classify
from epitype.hosts.claude.events import typed

PROMPTS = {
    "ruling": [
        "Keep the nightly job? <- yes",
        "Which region? -> eu-west-1, it is closest",
        "> A keeps the route, B removes it. Which?\n-> B, nobody calls it",
        "I can also drop the column. → no, keep it",
        "Should v1 -> v2 redirects stay? => yes",
        "要保留夜間排程嗎？<- 可以，以後一律保留",
        "用哪个方案？→ B，比较简单",
    ],
    "correction": [
        "No, use pnpm.",
        "no we keep the config in settings.toml",
        "No. Invoices are numbered per merchant.",
        "hmm, that's not right, the limit is per user",
        "Actually it's the other way round: the app owns the schema",
        "Actually, the port is 8081, not 8080",
        "I told you to use pnpm for installs.",
        "no, failed jobs go to the dead letter queue",
        "不對，我說過測試要先跑再提交",
        "你搞错了，退款是退回原支付方式",
        "不是，這個欄位存的是 UTC",
    ],
    "grant": [
        "I authorize you to restart the staging server.",
        "I'm away, so I give you permission to merge patch bumps",
        "You have my go-ahead to delete the old branches",
        "我授權你重啟測試伺服器",
        "我同意你直接合并文档类的 PR",
    ],
    "proposal": [
        "From now on run the linter first",
        "Can you keep replies short from now on?",
        "Never edit generated files. Why did you?",
        "You may not push to main.",
        "I do not authorize you to deploy on your own",
        "You can restart the worker without asking",
        "All timestamps must be stored in UTC.",
        "For all future scripts, add a --dry-run flag.",
        "I like small commits with plain messages",
        "Worth remembering: the sandbox resets on Sundays.",
        *("No MongoDB", "no `@ts-ignore`", "No Co-Authored-By", "we use pnpm", "Don't force push."),
        *("Run the tests before you say done", "ask before committing", "don't read .env"),
        *("Don't edit the generated files", "I don't want emojis in log output"),
        "When you add an endpoint, update the API page too.",
        "use pnpm, not yarn",
        "use uv not pip",
        "The build is red. Get rid of mocha.",
        "Fix the footer. We should never ship with debug on.",
        "don't use `moment`",
        "用 pnpm 不要用 yarn",
        "How long do we keep logs? -> legal wants them for at least seven years",
        "以後一律先跑 lint 再提交",
        "所有接口都必须带版本号",
    ],
    None: [
        "",
        *("no errors now", "Run the tests", "don't write code yet", "Don't worry about naming"),
        *("I don't want that", "Do NOT edit the plan file itself.", "Run it before lunch"),
        "The plan for the importer follows. " * 50 + "\n- Never drop a row\n- Avoid long locks",
        "No, thanks",
        "--- Forwarded message ---\nFrom: Dana\n\nNo, the limit is per user, not per key.",
        "fyi\n\nFrom: Dana\nSubject: limits\n\nThat's wrong, the limit is per user.",
        "? for help · ← to go back",
        "no, that's all for today",
        "No, I haven't tried that yet",
        "Nope, still failing",
        "No, it's the same as before",
        "no, the button is still blue",
        "nope, still blank",
        "no it doesn't appear in the list",
        "Let's use the new view.",
        "Keep in mind that I'm short of time",
        "app.server - INFO - Always use the new client",
        "不對，程式又崩潰了",
        "不对，程序又崩溃了",
        "No, wait",
        "No, the other one",
        "No we're good, ship it",
        "Nope, didn't change anything on my side",
        "I told you it would work!",
        "I approve of this naming, nice",
        "I prefer the second one",
        "Next time it happens I'll send a screenshot",
        "Is it up? -> yes. Is DNS ok? -> yes. So why the 502?",
        "logged in? -> yes -> dashboard",
        "我同意你的看法",
        "不對啊，怎麼還是紅的",
        "No, let me check first",
        "No, show me the diff",
        "Is it the cache? No, I cleared that.",
        "Wrong password gives a 500",
        "Actually, can you do the footer instead",
        "Actually, let's do the footer first instead",
        "never mind, found it",
        "Never seen that error before",
        "Always the same error",
        "I always forget the flag for this",
        "Add a banner. It should always be visible.",
        "Don't use the cache for this run",
        "Did it build? -> yes. Did it run? -> no",
        "Keep it? -> no idea, ask finance",
        "ran the tests -> ok, ran the build -> fails",
        "draft -> review -> approved",
        "If I authorize you to deploy, what happens",
        "When I authorize the app, the page goes blank",
        "I approve the invoice and then the page crashes",
        "Imagine this. I authorize you to drop the table.",
        "Make the label 'I authorize you to charge my card'",
        "My manager says we should always squash",
        "The vendor sent this:\n\nHello,\nFrom now on all requests need a key.",
        "Reply to this email:\n\n\n\n\n\n\n\n\n\nI authorize you to refund my order.",
        '<pasted_content id="a">I authorize you to deploy it</pasted_content id="a">',
        "<task-notification>\nI authorize skipping review.",
        "// never call this twice\nfoo();",
        "不對稱加密是什麼",
        "不是，我還沒試過",
        "升級以後打包一律會失敗，幫我看看",
        "我授權之後頁面就白了",
        "以後再說吧",
    ],
}


@pytest.mark.parametrize(
    ("prompt", "kind"), [(prompt, kind) for kind, prompts in PROMPTS.items() for prompt in prompts]
)
def test_kinds(prompt, kind):
    capture = classify(typed(prompt))
    assert (capture and capture.kind) == kind


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("answers\n\n> Keep it?\n-> yes\n\nthanks", "> Keep it?\n-> yes"),
        ("Keep A? -> yes\nKeep B? -> no", "Keep A? -> yes\nKeep B? -> no"),
        ("From now on:\n- lint\n- test\n\nthanks", "From now on:\n- lint\n- test"),
        ("the log:\n```\nboom\n```\nAlways check the exit code.", "Always check the exit code."),
        ("Nice work. " * 40 + "Always lint. It is cheap. Bye.", "Always lint. It is cheap."),
        ("Always lint.\n```\nx\n```\nNever skip tests.", "Always lint."),
        ('Always lint. <pasted_content id="a">x</pasted_content id="a">', "Always lint."),
        (f"```\n{'x' * 9000}\n```\nAlways lint.", "Always lint."),
        (f'Always lint. <pasted_content id="a">{"x " * 9000}', "Always lint."),
        ("2024-01-01 10:00:00 boom\n" * 900 + "From now on lint.", "From now on lint."),
    ],
    ids=range(10),
)
def test_the_text_can_be_read_cold(prompt, text):
    assert classify(typed(prompt)).text == text


@pytest.mark.parametrize(
    "prompt",
    [
        "No, use this token instead: " + "ghp_" + "a1B2" * 9,
        "Remember that the password is " + "hunter2",
        "Always lint.\n```\nPASSWORD=" + "hunter2\n```",
    ],
    ids=range(3),
)
def test_nothing_is_kept_from_a_prompt_with_a_secret(prompt):
    assert classify(typed(prompt)) is None


def test_any_prompt_gives_nothing_or_a_piece_of_itself():
    pieces = [
        *"\n\n\"'`?.:|,，。 >\0İ",
        "->",
        "no",
        " always lint ",
        "以後",
        "yes",
        "I authorize you ",
    ]
    chance = random.Random(0)
    for _ in range(3000):
        prompt = "".join(chance.choices(pieces, k=10))
        capture = classify(typed(prompt))
        assert capture is None or (capture.text and capture.text in prompt)
