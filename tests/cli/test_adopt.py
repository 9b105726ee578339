import json

import pytest

from support.inside import Inside
from support.terminal import Terminal
from support.world import IMPORT, card, decision_card, put, snapshot, symlink

AGENTS = """\
# Working here

- Never use `mongoose`.
- Do not edit
  `src/gen/` by hand.
- Don't push unless I ask.
- Prefer `type` over `interface`.
- Always write clear names.
"""
IN_A_HOST = {"CLAUDECODE": "1"}


@pytest.fixture
def project(world):
    put(world.project / "AGENTS.md", AGENTS)
    return world


def keys(world):
    return sorted(each["key"] for each in world.json("decisions")["decisions"])


def offered(world):
    return {each["key"]: each for each in world.json("adopt", code=None)["proposals"]}


def test_yes_enforces_what_is_safe_and_again_changes_nothing(project):
    put(project.project / "src/gen/api.ts", "export {};\n")
    screen = project.run("adopt", "--yes")

    assert "Found about 5 rules in AGENTS.md. 3 can be enforced now." in screen
    assert "AGENTS.md:4: Do not edit `src/gen/` by hand." in screen
    assert "1 place, such as src/gen/api.ts" in screen
    assert "Not a block, as `interface` is an everyday word." in screen
    assert "can read them:\n     AGENTS.md:8: Always write clear names." in screen
    assert project.write("db.js", IMPORT).refusal
    assert project.write("src/gen/api.ts", "").refusal
    assert not project.write("a.ts", "interface A {}\n").refusal
    settings = json.loads((project.project / ".claude/settings.local.json").read_text())
    assert "Bash(git push:*)" in settings["permissions"]["ask"]
    assert (project.project / "AGENTS.md").read_text() == AGENTS
    assert project.json("adopt", "--yes")["adopted"] == []
    assert keys(project) == ["ask-before-push", "orm", "protect-src-gen"]


def test_a_dry_run_and_a_pipe_change_nothing(project):
    before = snapshot(project.root)
    for flags in (["--yes", "--dry-run"], []):
        assert "Nothing was changed" in project.run("adopt", *flags)
    assert snapshot(project.root) == before


def test_what_was_declined_or_retired_stays_away_even_if_reworded(project):
    terminal = Terminal(project, "adopt")
    terminal.answer("[q]uit? ", "9\n")
    terminal.answer("from 1 to 4", "1 4\n")
    assert "Warned about, but not blocked" in terminal.expect("For the harder")
    assert terminal.exit_code() == 0
    assert keys(project) == ["no-interface", "orm"]

    project.run("retire", "orm")
    put(project.project / "CLAUDE.md", "Avoid `mongoose`. Never modify `src/gen/`.\n")
    assert offered(project) == {}


def test_a_declined_line_stays_away_when_it_is_read_differently(world):
    put(world.project / "AGENTS.md", "Never edit `out/`.\n")
    terminal = Terminal(world, "adopt")
    terminal.answer("[q]uit? ", "n\n")
    terminal.expect("For the harder")
    assert terminal.exit_code() == 0
    put(world.project / "out/a.js", "")  # so that it now means `/out/`
    assert offered(world) == {}


def test_a_person_can_promote_a_warning(project):
    terminal = Terminal(project, "adopt")
    terminal.answer("(4! to block)", "a 4!\n")
    assert "Warned about" not in terminal.expect("For the harder")
    assert terminal.exit_code() == 0
    assert len(keys(project)) == 4
    assert project.write("a.ts", "const a = interface(1);\n").refusal


def test_the_screen_has_no_regex(tmp_path):
    world = Inside(tmp_path)
    rules = "Use conventional commits", "Avoid `any`", "No emojis in code", "Never use `Optional`"
    put(world.project / "AGENTS.md", "".join(f"- {each}.\n" for each in rules))
    screen = world.run("adopt")
    assert "4 can be enforced now" in screen
    assert "not in the form `type: summary`" in screen
    assert "\\" not in screen.partition("Nothing was changed")[0]


@pytest.mark.parametrize(
    ("name", "text", "paths"),
    [
        (".github/instructions/a.instructions.md", '---\napplyTo: "**/*.rb"\n---\n', ["**/*.rb"]),
        (".cursor/rules/a.mdc", "---\nglobs: *.py\nalwaysApply: true\n---\n", []),
        (".github/workflows/AGENTS.md", "", [".github/workflows/**"]),
        ("web/.claude/rules/a.md", "", ["web/**"]),
        (".windsurf/rules/a.md", "", []),
        (".clinerules/a.md", "", []),
        ("AGENTS.md", "## The site (`web/`)\n", ["web/**"]),
        ("rules.txt", "", []),
    ],
)
def test_a_rule_holds_where_its_file_or_heading_says(tmp_path, name, text, paths):
    world = Inside(tmp_path)
    put(world.project / "CLAUDE.md", "See @rules.txt and @package.json\n")
    put(world.project / "package.json", "Never use `notProse`.\n")
    put(world.project / name, f"{text}Never use `oldThing`.\n")
    assert [(each["paths"], each["safe"]) for each in offered(world).values()] == [(paths, True)]


@pytest.mark.parametrize(
    "text",
    [
        "- Run `make vet` before committing.\n- Skip that for a change to the docs.",
        "Never use `oldThing`. Scripts are exempt.",
        "- For migrations:\n  - Never use `oldThing`.",
        "In `web/`:\n\n- Never use `oldThing`.",
        "The rules below apply only to the backend.\n\n- Never use `oldThing`.",
        "- Never use `oldThing`. Tests may.",
        "- Never use `oldThing`.\n- In `scripts/`, `oldThing` is fine.",
        "- Never edit `gen/`.\n- You may edit `gen/a.ts`.",
        "- Never use `oldThing` (does not apply to tests).",
        "- Never use `oldThing` (frontend).",
        "## Optional\n- Run `make vet` before committing.",
        "## Frontend\nRun `make vet` after any change.",
        "## Writing tests\nNever use `oldThing`.",
        "Before committing:\n- Run `make vet`\n- Run `make docs` if the API changed",
        "Before committing, run:\n```sh\nmake vet\nfor f in *; do x; done\n```",
    ],
)
def test_words_around_a_sentence_can_put_it_in_doubt(tmp_path, text):
    world = Inside(tmp_path)
    put(world.project / "AGENTS.md", text)
    assert {each["safe"] for each in offered(world).values()} == {False}


def test_rules_in_headings_lists_and_tables_are_read(tmp_path):
    world = Inside(tmp_path)
    put(world.project / "out/a.html", "")
    put(
        world.project / "AGENTS.md",
        "## Don't edit files under `out/`\n## Banned commands\n- `git gc` - slow\n## Rest\n"
        "- `man/`: generated. Don't edit directly.\n\n| Change | Check |\n|---|---|\n"
        "| `db/` | `make schema` |\n",
    )
    found = offered(world)
    assert [each["safe"] for each in found.values()] == [True] * 4
    assert found["protect-out"]["protected"] == ["/out/"]  # and not `src/out/`
    assert found["no-git-gc"]["deny_commands"] == ["git gc"]
    assert found["protect-man"]["remarks"] == [
        "`man/` in `protected` matches no file of this checkout."
    ]
    table = found["run-make-schema"]
    assert (table["paths"], table["source_text"]) == (["db/"], "| `db/` | `make schema` |")


def test_a_folders_own_step_is_due_after_its_markdown_too(tmp_path):
    world = Inside(tmp_path)
    put(world.project / "docs/AGENTS.md", "Run `make site` before committing.\n")
    (offer,) = offered(world).values()
    assert (offer["paths"], offer["except_paths"]) == (["docs/**"], [])


def test_a_command_of_a_nested_file_can_be_picked_with_the_rest(world):
    put(world.project / "web/AGENTS.md", "Never run `make x`. Never use `oldThing`.\n")
    terminal = Terminal(world, "adopt")
    terminal.answer("[q]uit? ", "1-2\n")
    terminal.expect("Adopted 2 rules")
    assert terminal.exit_code() == 0


def test_session_start_offers_it_once_in_a_project_without_rules(world):
    assert not world.start().notice
    put(world.project / "AGENTS.md", AGENTS)
    first = world.start()
    assert '"turn my AGENTS.md into Epitype rules"' in first.notice
    assert "propose_rules" in first.context
    assert not world.start().notice

    world.project = world.new_project("other")
    put(world.project / "CLAUDE.md", AGENTS)
    world.run("decide", "orm", "No Prisma.", "--forbid", "prisma")
    assert not world.start().notice


def test_the_owners_rule_of_the_same_key_is_not_replaced(project):
    project.run("decide", "orm", "No Prisma.", "--forbid", "prisma")
    project.run("adopt", "--yes")
    assert {"orm", "orm-2"} <= set(keys(project))


def test_each_file_counts_once_and_holds_where_it_says(world):
    root = world.project
    put(root / "AGENTS.md", "Never use `rootThing`. See @docs/style.md\n")
    symlink(root / "CLAUDE.md", "AGENTS.md")
    put(root / ".claude/CLAUDE.md", "@../AGENTS.md\n")
    put(root / "docs/style.md", "Never use `styleThing`.\n")
    put(root / "web/AGENTS.md", "Never use `webThing`. Never edit `out/a.js`. Never run `make x`.")
    put(root / "vendor/lib/AGENTS.md", "Never use `theirThing`.\n")
    put(root / ".cursor/rules/a.mdc", "---\nglobs: *.py, *.{c,h}\n---\nNever use `pyThing`.\n")
    put(world.vault / "feedback_a.md", card("Never use `cardThing`.", name="a", type="feedback"))

    found = offered(world)
    assert {key: (each["source"], each["paths"]) for key, each in found.items()} == {
        "no-rootthing": ("AGENTS.md:1", []),
        "no-stylething": ("docs/style.md:1", []),
        "no-webthing": ("web/AGENTS.md:1", ["web/**"]),
        "protect-out-a-js": ("web/AGENTS.md:1", ["web/**"]),
        "no-make-x": ("web/AGENTS.md:1", []),
        "no-pything": (".cursor/rules/a.mdc:4", ["*.py", "*.{c,h}"]),
        "no-cardthing": ("memory:feedback_a.md:6", []),
    }
    assert found["protect-out-a-js"]["protected"] == ["web/out/a.js"]
    assert [key for key, each in found.items() if not each["safe"]] == ["no-make-x"]
    assert world.json("adopt")["rules_found"] == 7


def test_what_would_hit_ordinary_work_is_no_block(world):
    rules = "Never use `shop`. Never use `Test`. Never run `git commit`."
    put(world.project / "AGENTS.md", f"{rules} Use pnpm. Never edit `lib/`.")
    put(world.project / "yarn.lock", "")
    for number in range(6):
        put(world.project / f"lib/{number}.js", "logIt(1);\n")

    assert {each["doubt"] for each in offered(world).values()} == {
        "shop is this project's own name",
        "`Test` is an everyday word",
        "it would refuse every `git commit`, even when you ask for one",
        "this checkout has a yarn.lock",
        "it covers most of this checkout",
    }
    assert world.json("adopt", "--yes")["adopted"] == []


@pytest.mark.parametrize(
    ("content", "message", "code"),
    [
        (b" \n", "AGENTS.md is empty", 0),
        (b"Never use `mongoose`.\n" + b"x" * 600_000, "AGENTS.md is over 512 KB", 1),
        (b"Never use `mongoose`.\n\0\0", "AGENTS.md is not text", 1),
        (None, "AGENTS.md cannot be read", 1),
    ],
    ids=["empty", "huge", "binary", "dangling"],
)
def test_an_unusable_file_is_named_and_gives_nothing(world, content, message, code):
    path = world.project / "AGENTS.md"
    symlink(path, "gone.md") if content is None else put(path, content)
    assert message in world.run("adopt", "--yes", code=code)
    assert keys(world) == []


def test_a_file_that_windows_saved_reads_the_same(project):
    plain = offered(project)
    put(project.project / "AGENTS.md", AGENTS.replace("\n", "\r\n").encode("utf-16"))
    assert offered(project) == plain


def test_an_agent_needs_the_owners_words(project):
    project.said("don't adopt the rules yet. The build is slow.")
    project.said("adopt all the rules", seconds_ago=7200, session="old")
    for quote in ("", "don't adopt the rules yet", "The build is slow", "adopt all the rules"):
        refusal = project.run("adopt", "--yes", "--quote", quote, env=IN_A_HOST, code=1)
        assert "Nothing was adopted" in refusal
    assert keys(project) == []

    words = "turn my AGENTS.md into Epitype rules"
    project.said(words)
    project.run("adopt", "--yes", "--quote", words, env=IN_A_HOST)
    assert words in project.run("why", "orm")


def test_the_status_points_here_and_tells_of_a_changed_line(project):
    assert "adopt" in project.run().splitlines()[-1]
    project.run("adopt", "--yes")
    put(project.project / "AGENTS.md", "A new first line.\n" + AGENTS)
    assert "changed or gone" not in project.run()

    put(project.project / "AGENTS.md", AGENTS.replace("mongoose", "prisma"))
    assert "changed or gone:\n  orm, from AGENTS.md\n" in project.run()
    project.run("decide", "orm")
    assert "changed or gone" not in project.run()


def test_yes_switches_on_the_teams_rules_and_makes_no_twin(project):
    team = project.project / ".epitype-vault"
    put(team / "orders.md", decision_card(requires_run="[make check]"))
    assert not project.write("db.js", IMPORT).refusal

    assert "It has the agent run: make check" in project.run("adopt", "--yes")
    assert "orders-db" in project.write("db.js", IMPORT).refusal
    assert "orm" not in keys(project)


def test_yes_takes_back_a_moved_projects_rules_without_twins(project):
    project.run("adopt", "--yes")
    project.start()
    project.project = project.project.rename(project.root / "store")

    done = project.json("adopt", "--yes")
    assert (done["taken_back"], done["adopted"]) == ([str(project.root / "shop")], [])
    assert keys(project) == ["ask-before-push", "orm", "protect-src-gen"]


def test_colour_codes_hide_no_rule(world):
    put(world.project / "AGENTS.md", "- \x1b[1;31mNever\x1b[0m use `lodash`.\n")
    assert "AGENTS.md:1: Never use `lodash`." in world.run("adopt")


def test_a_label_limits_only_the_items_under_it(tmp_path):
    world = Inside(tmp_path)
    text = "- For migrations:\n  - Never use `oldThing`.\n- Never use `otherThing`.\n"
    put(world.project / "AGENTS.md", text)
    assert [each["forbidden"] for each in offered(world).values() if each["safe"]] == [
        ["otherThing"]
    ]
