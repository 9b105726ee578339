"""`check` means the same as the hook, in every state of a repository."""

import shutil
import subprocess

import pytest

from epitype.gates import diff
from support.world import IMPORT, ORDERS, close_off, put, symlink


def commit(world, cwd=None, **texts):
    for name, text in texts.items():
        put((cwd or world.project) / f"{name}.js", text)
    world.git("add", "-A", cwd=cwd)
    world.git("commit", "-qm", "Change", "--allow-empty", cwd=cwd)


def faulted(world, *arguments, **options):
    report = world.json("check", *arguments, code=None, **options)
    return [f"{row['file']}:{row['line']}" for row in report["violations"]]


def test_a_merge_adds_only_what_neither_side_had(inside):
    commit(inside, a="1\n")
    inside.git("switch", "-qc", "old")
    commit(inside, legacy=IMPORT)
    inside.git("switch", "-q", "main")
    commit(inside, b="2\n")
    inside.git("merge", "-q", "--no-commit", "old")
    assert faulted(inside, "--staged") == faulted(inside) == []
    put(inside.project / "b.js", IMPORT)
    inside.git("add", "-A")
    assert faulted(inside, "--staged") == faulted(inside) == ["b.js:1"]
    commit(inside)
    assert faulted(inside, "--diff", "HEAD^!") == ["b.js:1"]


@pytest.mark.parametrize(
    "revision", ["main", "main..feature", "main...feature", "main..", "HEAD^!"]
)
def test_a_branch_is_judged_from_where_it_forked(inside, revision):
    commit(inside, legacy=IMPORT)
    inside.git("branch", "feature")
    commit(inside, legacy="1\n")
    inside.git("switch", "-q", "feature")
    commit(inside, a="2\n")
    assert faulted(inside, "--diff", revision) == []
    commit(inside, a=IMPORT)
    put(inside.project / "untracked.js", IMPORT)
    assert (
        faulted(inside, "--diff", revision)
        == ["a.js:1", "untracked.js:1"][: 1 + (revision == "main")]
    )


def test_a_first_commit_and_an_orphan_branch(inside):
    commit(inside, a=IMPORT)
    assert faulted(inside, "--diff", "HEAD^!") == ["a.js:1"]
    inside.git("checkout", "-q", "--orphan", "fresh")
    assert faulted(inside, "--staged") == faulted(inside) == ["a.js:1"]
    commit(inside, b=IMPORT)
    assert faulted(inside, "--diff", "main..fresh") == ["b.js:1"]


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", "^HEAD"])
def test_a_bad_revision_is_a_usage_error(inside, revision):
    commit(inside, a="1\n")
    assert revision in inside.run("check", f"--diff={revision}", code=2)


def test_a_symlink_adds_nothing(inside):
    commit(inside, legacy=IMPORT)
    symlink(inside.project / "link.js", "legacy.js")
    assert faulted(inside) == []
    inside.git("add", "-A")
    assert faulted(inside, "--staged") == []


@pytest.mark.parametrize("attribute", ["-diff", "diff=shout", "filter=tidy", "filter=cipher"])
def test_attributes_neither_hide_a_use_nor_invent_one(inside, attribute):
    rot13 = "tr a-z n-za-m"
    for name, command in {
        "diff.shout.textconv": "tr a-z A-Z <",
        "filter.tidy.clean": "sed s/import/use/",
        "filter.cipher.clean": rot13,
        "filter.cipher.smudge": rot13,
    }.items():
        inside.git("config", name, command)
    put(inside.project / ".gitattributes", f"*.js {attribute}\n")
    commit(inside, a=IMPORT + "run();\n")
    for text, expected in (("run();\n" + IMPORT, []), (IMPORT + "new MongoDB();\n", ["a.js:2"])):
        put(inside.project / "a.js", text)
        assert faulted(inside) == expected
        inside.git("add", "-A")
        assert faulted(inside, "--staged") == expected


def test_a_submodule_that_becomes_a_file(inside):
    inside.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},db.js")
    inside.git("commit", "-qm", "Add a submodule")
    put(inside.project / "db.js", IMPORT)
    inside.git("add", "db.js")
    assert faulted(inside, "--staged") == faulted(inside) == ["db.js:1"]


def test_one_removed_line_excuses_one(inside):
    commit(inside, a=IMPORT + "run();\n")
    commit(inside, a="run();\n", **{f"f{n}": f"{IMPORT}go({n});\n" for n in range(50)})
    assert len(faulted(inside, "--diff", "HEAD^!")) == 49


def test_a_larger_diff_starts_no_more_processes(inside, monkeypatch):
    started, start = [], subprocess.Popen.__init__

    def count(number):
        commit(inside, **{f"f{n}": f"go({n}, {number});\n" for n in range(number)})
        started.clear()
        inside.run("check", "--diff", "HEAD^!")
        return len(started)

    commit(inside)
    monkeypatch.setattr(
        subprocess.Popen, "__init__", lambda *a, **k: (started.append(a), start(*a, **k))[1]
    )
    assert count(2) == count(40)


def test_a_waiver_holds_when_the_vault_is_named(inside):
    (shared := inside.root / "shared").mkdir()
    inside.run("retire", "orders-db")
    inside.run("vaults", "--add", shared)
    inside.run("decide", *ORDERS, "--vault", shared)
    put(inside.project / "a.js", IMPORT)
    assert faulted(inside, "--vault", shared) == ["a.js:1"]
    inside.run("waive", "orders-db", "--for", "1h")
    assert "waived" in inside.run("check", "--vault", shared)


def test_a_file_that_is_too_large_or_unreadable_is_named(inside, monkeypatch):
    monkeypatch.setattr(diff, "MAX_FILE_BYTES", 100)
    commit(inside, shrunk="1\n" * 200)
    commit(inside, big="1\n" * 200 + IMPORT, image="\0" * 200, shrunk="1\n", then=IMPORT)
    report = inside.json("check", "--diff", "HEAD^!", code=1)
    assert [row["file"] for row in report["unjudged"] + report["violations"]] == [
        "big.js",
        "then.js",
    ]
    close_off(put(inside.project / "closed.js", IMPORT))
    assert "closed.js: not judged: it cannot be read" in inside.run("check", code=1)


def test_a_nested_repository_without_rules_has_the_enclosing_ones(inside):
    inside.run("decide", *ORDERS, "--path", "vendor/**")
    nested, sibling = inside.new_project("shop/vendor/lib"), inside.new_project("blog")
    put(inside.vault_of(nested) / "note.md", "A note.\n")
    put(nested / "a.js", IMPORT)
    assert "vendor/lib/b.js" in inside.write(nested / "b.js", IMPORT).refusal
    assert faulted(inside, cwd=nested) == ["vendor/lib/a.js:1"]
    assert not inside.write(sibling / "vendor/b.js", IMPORT).refusal
    inside.run("pause", cwd=nested)
    assert not inside.write(nested / "b.js", IMPORT).refusal
    inside.run("resume", cwd=nested)
    inside.run("decide", "style", "No var.", "--forbid", "jquery", cwd=nested)
    assert not inside.write(nested / "b.js", IMPORT).refusal
    assert faulted(inside, cwd=nested) == []


def test_a_repository_of_dotfiles_encloses_no_project(inside):
    shutil.copytree(inside.project / ".git", inside.home / ".git")
    inside.run("decide", *ORDERS, cwd=inside.home)
    assert not inside.write(inside.new_project("home/blog") / "a.js", IMPORT).refusal
