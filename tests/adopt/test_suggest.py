import random
import re

import pytest

from epitype.adopt.suggest import findings_in, suggest

FORCE_PUSH = ["git push --force", "git push -f", "git push * --force", "git push * -f"]


def test_a_choice_between_known_tools_fills_every_field():
    found = suggest("No, use pnpm, not yarn")
    assert (found.key, found.ruling) == ("package-manager", "use pnpm, not yarn")
    assert found.values == {
        "forbidden": ["yarn"],
        "deny_commands": ["yarn"],
        "aliases": ["package manager"],
    }


@pytest.mark.parametrize(
    ("sentence", "key", "forbidden", "commands"),
    [
        ("用 pnpm 不要用 yarn", "package-manager", ["yarn"], ["yarn"]),
        ("use pnpm not npm or yarn", "package-manager", ["npm", "yarn"], ["npm", "yarn"]),
        ("Don't use yarn, use pnpm.", "package-manager", ["yarn"], ["yarn"]),
        ("always use Vitest", "test-runner", [], []),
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
    assert (found.key, found.labels("forbidden"), found.labels("deny_commands")) == (
        key,
        forbidden,
        commands,
    )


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
    assert (found.labels("forbidden"), found.labels("deny_commands")) == ([], [])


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
        assert all(map(all, found.values.values()))


NO_DOCS = {"except_paths": ["*.md"]}
TESTS = ["*.test.*", "*.spec.*", "*_test.*", "test_*.py", "test/", "tests/", "__tests__/"]
TESTS += ["spec/", "*Tests/"]
PLAIN = {
    "Never call `eval()`.": {"forbid": ["eval("]},
    "Do not use old date helpers such as `parseDay`, `addDays` or `isLate`.": {
        "forbid": ["parseDay", "addDays", "isLate"]
    },
    "Prefer using `PlotView` to `OldPlot`.": {"forbid": ["OldPlot"]},
    "Never use `Clock.wait(ticks:)`; use `Clock.wait(for:)`.": {"forbid": ["Clock.wait(ticks:"]},
    'Prefer `split("a")` rather than `splitByText(on: "a")`.': {"forbid": ["splitByText"]},
    "Don't use `println!` in `src/core/`.": {"forbid": ["println!"], "paths": ["src/core/"]},
    "Never call `sleepFor()` in tests.": {"forbid": ["sleepFor("], "paths": TESTS},
    "Never call `getEnv()` outside `config/`.": {
        "forbid": ["getEnv("],
        "except_paths": ["config/"],
    },
    "Import it from `./http.ts` instead of `axios`.": {
        "forbid": ["axios"],
        "except_paths": ["http.ts"],
    },
    "Never run `terraform apply` or `make deploy`.": {
        "deny_commands": ["terraform apply", "make deploy"]
    },
    "Don't run `make seed` unless I ask.": {"ask_commands": ["make seed"]},
    "Never commit unless explicitly asked.": {"ask_commands": ["git commit"]},
    "Ask before running `helm upgrade`.": {"ask_commands": ["helm upgrade"]},
    "Never commit `.env`.": {"deny_commands": ["git add .env", "git add -f .env", "git add *.env"]},
    "No console.log in production code.": {"forbid": ["console.log"], "except_paths": TESTS},
    "If you change `.proto` files, run `make stubs`.": {
        "requires_run": ["make stubs"],
        "paths": ["*.proto"],
    },
    "Don't use `loadAll()`, because `loadAll().first()` is slow.": {"forbid": ["loadAll("]},
    "Ask me before pushing.": {"ask_commands": ["git push"]},
    "We use npm.": {"deny_commands": ["pnpm", "yarn", "bun install", "bun add"]},
    "Never edit files in `gen/` by hand.": {"protected": ["gen/"]},
    "`api/client.ts` is generated, so do not edit it.": {"protected": ["api/client.ts"]},
    "不要手动修改 `dist/`": {"protected": ["dist/"]},
    'Never say "great question".': {"forbidden_in_replies": ["great question"]},
    "No em dashes in commit messages.": {"forbidden_in_commits": ["—"]},
    "Keep the subject line under 60 characters.": {
        "forbidden_in_commits": [r"\A(?!Merge |Revert ).{61}"]
    },
    "Run `cargo fmt --all && cargo test` before you commit.": {
        "requires_run": ["cargo fmt", "cargo test"],
        "when_command": ["git commit"],
        **NO_DOCS,
    },
    "After editing Go files, run `go vet ./...`.": {"requires_run": ["go vet"], "paths": ["*.go"]},
    "Always run `python -m pytest -q` before finishing.": {
        "requires_run": ["python -m pytest"],
        **NO_DOCS,
    },
    "`make lint` must pass.": {
        "requires_run": ["make lint"],
        "when_command": ["git push", "gh pr create"],
        **NO_DOCS,
    },
    "Update `NEWS.md` before opening a PR.": {
        "requires_change": ["NEWS.md"],
        "when_command": ["gh pr create"],
    },
    "Never run: `make seed`, `make wipe`": {"deny_commands": ["make seed", "make wipe"]},
    "Don't force push.": {"deny_commands": FORCE_PUSH},
    "No MongoDB": {"forbid": ["MongoDB"]},
    "No `@ts-ignore`": {"forbid": ["@ts-ignore"]},
    "Don't say 'great question'": {"forbidden_in_replies": ["great question"]},
    "Run the tests before you say done": {"requires_tests": True},
    "Make sure the tests pass before committing or pushing.": {
        "requires_tests": True,
        "when_command": ["git commit", "git push"],
    },
    "Keep files under 400 lines in `src/`.": {
        "max_lines": 400,
        "paths": ["src/"],
        "except_paths": ["*.{md,json,lock,yaml,yml,toml,svg,snap,csv,txt,sum}"],
    },
    "Never commit on main.": {"deny_commands": ["git commit"], "when_branch": ["main", "master"]},
    "Never call `.force()` except in tests.": {"forbid": [".force("], "except_paths": TESTS},
    "Never call `dump()` (allowed only in `tools/`).": {
        "forbid": ["dump("],
        "except_paths": ["tools/"],
    },
    "Never use `Optional[T]`.": {"forbid_regex": [r"\bOptional\["], "paths": ["*.py"]},
    "Never use `Pair<A, B>`.": {"forbid": ["Pair<"]},
    "After changing `api/`, run `pnpm -C web run stubs`.": {
        "requires_run": ["pnpm *stubs"],
        "paths": ["api/"],
    },
    "Run `uv run python ci/audit.py all -v` before pushing.": {
        "requires_run": ["uv run python ci/audit.py all"],
        "when_command": ["git push"],
        **NO_DOCS,
    },
    "Always run `./tidy.sh`.": {"requires_run": ["./tidy.sh"], **NO_DOCS},
    "Run `./vet.sh` for changes in `lib/`.": {"requires_run": ["./vet.sh"], "paths": ["lib/"]},
    "Never open a pull request.": {"deny_commands": ["gh pr create"]},
    "Don't run `rake db`.": {
        "deny_commands": ["rake db", "rake db:*", "bin/rake db", "bin/rake db:*"]
    },
    "未經我的同意，不要推送。": {"ask_commands": ["git push"]},
    "修改 `db/` 前先讀 `db/NOTES.md`。": {"requires_read": ["db/NOTES.md"], "paths": ["db/"]},
    "No `logger.*` here.": {"forbid": ["logger."]},
    "Use `httpx`, not `requests`.": {"forbid": ["requests"]},
    "Use `logInfo` instead of `echoLine` for output.": {"forbid": ["echoLine"]},
    "Don't edit `.golden` files.": {"protected": ["*.golden"]},
    "Run the linter before pushing: `xo check src | tail`": {
        "requires_run": ["xo check src"],
        "when_command": ["git push"],
        **NO_DOCS,
    },
    "Read `docs/db.md` before changing `db/`.": {"requires_read": ["docs/db.md"], "paths": ["db/"]},
}


@pytest.mark.parametrize(("sentence", "fields"), PLAIN.items())
def test_a_plainly_worded_rule_of_any_kind_gives_its_fields(sentence, fields):
    assert [(each.fields, each.condition) for each in findings_in(sentence)] == [(fields, "")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Avoid `AnyBox` unless nothing else works.",
        "If the app syncs, never use `@Unique`.",
        "Do not use `ScanAll` to find one row.",
        "Never use `setTimer` for retries.",
        "Never call `loadAll()` (the slow one) in a loop.",
        "Use a struct instead of `map[string] any` when the keys are known.",
        "Never force push or rebase on a shared branch.",
        "Never force push to a shared branch.",
        "Run `make docs` after changing the public API.",
        "When you draw a chart, prefer using `PlotView` to `OldPlot`.",
        "Never rebase or force push.",
        "Don't use commit prefixes like `wip:`.",
        "Never edit generated files.",
        "Import siblings by a relative path (not `@kit`).",
        "金額一律用 `Money`，禁止 `Float64`",
        "Avoid `abortNow`, raw pointers, and long functions.",
        "Never run `git gc` / `--prune`.",
        "Tests: never use `fetchAll`.",
        "Backend: never use `fetchAll`.",
        "`app.toml` is short: no `retryLimit`.",
        "Use `make new NAME` instead of `make new --in jobs/SomeJob`.",
        "Avoid `check(reply).has('word')`.",
        "Use it instead of OldList.",
        "Keep the subject under 60 characters, or a little more if needed.",
        "Run `make lint` in `web/` before committing.",
        "Run `make test` and tell the team before pushing.",
        "Don't run `make seed` unless I ask or the database is empty.",
        "Run `make test` or `make quick` before committing.",
    ],
)
def test_a_condition_that_no_field_holds_is_reported(sentence):
    (finding,) = findings_in(sentence)
    assert finding.condition


@pytest.mark.parametrize(
    "sentence",
    [
        "Don't use TypeScript enums.",
        "The parser does not use `regexLib`.",
        "Workers never call `saveAll`.",
        "No need to run `make test` before committing.",
        "The hook will run `make lint` automatically before each commit.",
        "Run `make dev` to start the server.",
        "Never commit secrets.",
        "We do not use conventional commits.",
        "PR titles follow conventional commits.",
        "The check runs in `make build` — never `make watch`.",
        "Use npm or yarn.",
        "Never use JavaScript.",
        "Use `rg` instead of `grep`.",
        "`docs/`: the manual; do not edit the pages under `docs/fr`.",
        "Prefer pointing to `showHelp` over copying it.",
        "Names have no prefix (e.g., `m_count` is not allowed).",
        "Avoid Windows-only commands.",
        "Use Number.isNaN instead of global isNaN.",
        "Don't merge, force push.",
        "`pre-commit run`: Run the pre-commit hooks",
        "Run `make serve` before calling the API.",
        "Prefer `Add the cache for search` over `Added a cache to search`.",
    ],
)
def test_what_only_looks_like_a_rule_gives_nothing(sentence):
    assert findings_in(sentence) == []


def test_a_ban_on_pushing_is_not_offered_for_a_rule_about_committing():
    (commit,) = findings_in("Never commit directly to main.")
    assert commit.fields["deny_commands"] == ["git commit"]
    push, commit = findings_in("Never commit or push directly to main.")
    assert "git push origin main" in push.fields["deny_commands"]
    assert (push.condition, commit.condition) == ("", "")


def test_a_project_may_have_its_own_types_of_conventional_commit():
    (finding,) = findings_in("Commit messages and PR titles follow conventional commits.")
    (entry,) = finding.fields["forbidden_in_commits"]
    assert re.search(entry, "Bump the parser")
    assert not re.search(entry, "deps(parser): bump")


@pytest.mark.parametrize("aside", ["tests excepted", "excluding tests", "because only `x/` may"])
def test_an_exception_is_not_passed_over_as_an_explanation(aside):
    assert all(each.condition for each in findings_in(f"Never use `eval` ({aside})."))


@pytest.mark.parametrize("leave", ["fine in", "allowed in", "permitted only in"])
def test_where_a_thing_is_allowed_is_never_where_it_is_banned(leave):
    (found,) = findings_in(f"Never use `os.path` - {leave} `tools/`.")
    assert found.fields == {"forbid": ["os.path"], "except_paths": ["tools/"]}
