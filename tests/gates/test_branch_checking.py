"""`check` of a range is a gate that a team can trust, by itself and as a GitHub action."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.inside import Inside
from support.world import IMPORT, REPO, card, decision_card, posix_only, put, symlink

FOLDER = ".epitype-vault"
CARD = f"{FOLDER}/orders.md"
ACTION = REPO / ".github/actions/check"
IN_ACTIONS = {"GITHUB_ACTIONS": "true"}


def commit(world, texts=(), message="Change"):
    for name, text in dict(texts).items():
        put(world.project / name, text)
    world.git("add", "-A")
    world.git("commit", "-qm", message, "--allow-empty")
    return world.git("rev-parse", "HEAD").strip()


def rule(key, **fields):
    return {
        f"{FOLDER}/{key}.md": decision_card(
            decision_key=key, forbidden=None, aliases=None, **fields
        )
    }


@pytest.fixture
def repo(tmp_path):
    """On a new branch, with nothing installed. There is old code that breaks the rule."""
    world = Inside(tmp_path)
    commit(world, {"legacy.js": IMPORT}, "WIP")
    commit(world, {CARD: decision_card(), **rule("no-wip", forbidden_in_commits="[WIP]")})
    world.git("switch", "-qc", "feature")
    return world


def link(path):
    shutil.rmtree(path.parent)
    symlink(path.parent, "elsewhere")


WAIVER = card(name="w", description="d", waives="orders-db", expires_at="2999-01-01T00:00:00Z")
ESCAPES = {
    "deleted": (Path.unlink, "ends"),
    "the folder deleted": (lambda path: shutil.rmtree(path.parent), "ends"),
    "the folder made a link": (link, "ends"),
    "retired": (lambda path: put(path, decision_card(status="retired")), "ends"),
    "only a warning": (lambda path: put(path, decision_card(enforcement="warn")), "loosens"),
    "narrowed": (lambda path: put(path, decision_card(paths="[src/**]")), "loosens"),
    "waived": (lambda path: put(path.with_name("waiver.md"), WAIVER), "waives"),
}


@pytest.mark.parametrize("escape", ESCAPES)
def test_a_branch_may_change_a_rule_but_not_break_it_too(repo, escape):
    change, verb = ESCAPES[escape]
    change(repo.project / CARD)
    commit(repo)
    assert f"This branch {verb} the rule orders-db" in repo.run("check", "--diff", "main...HEAD")
    commit(repo, {"db.js": IMPORT})
    for revision in ("main", "main..feature", "main...HEAD"):
        report = repo.json("check", "--diff", revision, code=1)
        assert [row["file"] for row in report["violations"]] == ["db.js"]
    assert "a branch of its own" in repo.run("check", "--diff", "main", code=1)


def test_the_rules_of_a_named_folder_and_a_newer_base_hold_too(repo):
    commit(repo, {"db.js": 'import knex from "knex";\n', "rules/MEMORY.md": ""})
    repo.git("switch", "-q", "main")
    commit(repo, {"rules/db.md": decision_card(forbidden="[knex]")})
    repo.git("switch", "-q", "feature")
    said = repo.run("check", "--diff", "main...HEAD", "--vault", "rules", code=1)
    assert "db.js:1" in said and "This branch" not in said


def test_a_persons_waiver_lifts_the_bases_rule_as_well(repo):
    commit(repo, {"db.js": IMPORT})
    repo.run("adopt", "--yes")
    repo.run("waive", "orders-db", "--for", "1h")
    assert "waived" in repo.run("check", "--diff", "main")


def test_each_commits_message_is_read_but_none_of_the_bases(repo):
    commit(repo, {"a.js": "1\n"})
    repo.run("check", "--diff", "main...HEAD")
    bad = commit(repo, message="Fix\n\n# Still WIP")
    commit(repo, {"a.js": "2\n"})
    for revision in ("main", "main...HEAD", "HEAD~1^!"):
        (row,) = repo.json("check", "--diff", revision, code=1)["violations"]
        assert (row["commit"], row["decision"]) == (bad, "no-wip")
    assert f"commit {bad[:7]}: " in repo.run("check", "--diff", "main", code=1)


def test_a_rule_about_messages_keeps_to_its_paths(repo):
    commit(repo, rule("hack", forbidden_in_commits="[hack]", paths="[src/**]"))
    commit(repo, {"docs/a.md": "1\n"}, "A hack")
    repo.run("check", "--diff", "main")
    commit(repo, {"src/a.js": "1\n"}, "A hack")
    repo.run("check", "--diff", "main", code=1)


def test_a_missing_companion_is_placed_on_the_file_that_made_it_due(repo):
    commit(repo, rule("tested", requires_change="[tests/**]", paths="[src/**]"))
    commit(repo, dict.fromkeys(["a.md", "src/b.js", "z.md"], "1\n"))
    assert [row["file"] for row in repo.json("check", "--diff", "main", code=1)["violations"]] == [
        "src/b.js"
    ]


def clone(repo, *options):
    folder = repo.root / "clone"
    repo.git("clone", "-q", *options, repo.project.as_uri(), folder)
    return folder


@pytest.mark.parametrize("revision", ["HEAD^!", "HEAD~1", "origin/main...HEAD", "origin/main"])
def test_a_shallow_clone_says_that_history_is_missing(repo, revision):
    commit(repo, {"a.js": "1\n"})
    commit(repo, {"a.js": "2\n"})
    shallow = clone(repo, "--depth=1", "--no-single-branch")
    said = repo.run("check", "--diff", revision, cwd=shallow, code=2)
    assert "History is missing" in said and "legacy.js" not in said
    repo.git("fetch", "-q", "--deepen=2", cwd=shallow)
    repo.run("check", "--diff", "HEAD~1", cwd=shallow)


@posix_only("such file names")
def test_users_text_stays_text_in_an_annotation(repo):
    name = "::stop-commands::a,b%0A\n::error::##[add-mask]x.js"
    commit(repo, {name: IMPORT})
    lines = repo.run("check", "--diff", "main", env=IN_ACTIONS, code=1).splitlines()
    (command,) = [line for line in lines if line.lstrip().startswith("::")]
    assert command.startswith(
        "::error file=%3A%3Astop-commands%3A%3Aa%2Cb%250A%0A%3A%3Aerror%3A%3A##[add-mask]x.js,"
        "line=1,title=Epitype%3A orders-db::"
    )
    assert not any("##[" in line for line in lines if line != command)
    assert repo.json("check", "--diff", "main", env=IN_ACTIONS, code=1)["violations"]


def run_action(repo, workspace, event, **variables):
    """As the runner does: the step's script in its shell, with its variables."""
    (step,) = yaml.safe_load((ACTION / "action.yml").read_text())["runs"]["steps"]
    symlink(repo.root / "bin/python3", sys.executable)
    settings = {
        "GITHUB_ACTION_PATH": str(ACTION),
        "GITHUB_EVENT_PATH": str(put(repo.root / "event.json", json.dumps(event))),
        "INPUT_VAULT": "",
    }
    shell = [
        "bash",
        "--noprofile",
        "--norc",
        "-eo",
        "pipefail",
        put(repo.root / "step.sh", step["run"]),
    ]
    environment = repo.env | IN_ACTIONS | settings | variables
    return subprocess.run(shell, cwd=workspace, env=environment, capture_output=True, text=True)


@posix_only("bash")
@pytest.mark.parametrize(("text", "code"), [(IMPORT, 1), ("run();\n", 0)])
def test_the_action_judges_a_pull_request_from_the_default_checkout(repo, text, code):
    tip = commit(repo, {"db.js": f"go();\n{text}"})
    repo.git("switch", "-q", "main")
    base = commit(repo, {"other.js": IMPORT}, "WIP")
    repo.git("switch", "-qc", "merge")
    repo.git("merge", "-q", "feature", "-m", f"Merge {tip} into {base}")
    workspace = clone(repo, "--depth=1")
    event = {"pull_request": {"base": {"ref": "main", "sha": base}, "head": {"sha": tip}}}
    done = run_action(repo, workspace, event, GITHUB_BASE_REF="main")
    assert done.returncode == code, done.stdout + done.stderr
    assert done.stdout.count("::error") == done.stdout.count("::error file=db.js,line=2,") == code
    assert repo.git("status", "--porcelain", "--ignored", cwd=workspace) == ""


@posix_only("bash")
@pytest.mark.parametrize("is_new_branch", [False, True])
def test_the_action_judges_every_commit_of_a_push(repo, is_new_branch):
    before = commit(repo)
    commit(repo, message="WIP")
    commit(repo)
    event = {
        "before": "0" * 40 if is_new_branch else before,
        "repository": {"default_branch": "main"},
    }
    done = run_action(repo, clone(repo, "--depth=1"), event)
    assert (done.returncode, done.stdout.count("::error title=Epitype%3A no-wip::")) == (1, 1)


def test_the_template_uses_the_action():
    workflow = yaml.safe_load((REPO / "templates/team/_ci/epitype.yml").read_text())
    path = workflow["jobs"]["check"]["steps"][-1]["uses"].partition("@")[0].split("/", 2)[2]
    assert REPO / path == ACTION
