import json
from html.parser import HTMLParser

import pytest
import yaml

from support.world import IMPORT, ORDERS, REPO, card, put


@pytest.mark.parametrize("template", ["minimal", "team", "power"])
def test_init_overwrites_nothing_and_passes_lint(bare, template):
    vault = put(bare.root / "vault/MEMORY.md", "mine\n").parent
    assert "kept    MEMORY.md" in bare.run("init", vault, "--template", template)
    assert (vault / "MEMORY.md").read_text() == "mine\n"
    assert "0 failures, 0 warnings" in bare.run("cards", vault, "--strict")


def test_two_clones_that_replace_one_decision_merge_into_a_reported_conflict(bare):
    bare.run("init", "vault", "--template", "team")
    bare.run("decide", *ORDERS, "--vault", "vault")
    bare.git("add", ".")
    bare.git("commit", "-m", "start")
    assert ".epitype" not in bare.git("ls-files")
    clone = bare.root / "clone"
    bare.git("clone", bare.project, clone)
    for folder, ruling in ((bare.project, "Orders use SQLite."), (clone, "Orders use MariaDB.")):
        bare.run("decide", "orders-db", ruling, "--vault", "vault", cwd=folder)
        bare.git("add", ".", cwd=folder)
        bare.git("commit", "-m", ruling, cwd=folder)
    bare.git("pull", "--no-rebase", "--no-edit", clone)
    assert "FAIL conflict" in bare.run("decisions", "vault", code=1)
    assert "Conflict: orders-db" in bare.run(
        "check", "--diff", "HEAD~1...HEAD", "--vault", "vault", code=1
    )
    bare.run("decide", "orders-db", "Orders use SQLite.", "--vault", "vault")
    bare.run("cards", "vault", "--strict")


def test_the_shipped_pre_commit_hook_runs_check():
    assert (
        yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())[0]["entry"]
        == "epitype check --staged"
    )


def test_views(orders):
    orders.run("decide", "orders-db", "Orders use SQLite.")
    orders.run("views")
    assert "SQLite" in (orders.vault / "_views/current.md").read_text()
    assert ORDERS[1] in (orders.vault / "_views/history/closed.md").read_text()


def test_core_gen(bare):
    rule = (REPO / "templates/power/_examples/rule.md").read_text()
    path, out = put(bare.vault / "rule.md", rule), bare.root / "core.md"
    bare.run("core-gen", "--out", out, "--check", code=1)
    bare.run("core-gen", "--out", out)
    assert "## Before you finish\n\n- Run the tests" in out.read_text()
    bare.run("core-gen", "--out", out, "--check")
    assert "over the cap" in bare.run("core-gen", "--out", out, "--cap-bytes", "10", code=1)
    assert "not generated" in bare.run(
        "core-gen", "--out", put(bare.root / "CLAUDE.md", "mine"), code=1
    )
    path.write_text(rule.replace("approved_by", "x"))
    assert "unapproved" in bare.run("core-gen", "--out", out, code=1)


def test_aliases(world):
    put(world.vault / "kiln.md", card(description="It cools overnight.").replace("\n", "\r\n"))
    (entry,) = json.loads(world.run("aliases", "export", world.vault, "--only-missing"))
    worklist = put(
        world.root / "list.json",
        json.dumps([{**entry, "suggested": ["oven", "窯"]}]).encode("utf-16"),
    )
    assert "Added aliases to 1 card" in world.run("aliases", "apply", world.vault, worklist)
    assert "Added aliases to 0 cards" in world.run("aliases", "apply", worklist)
    assert "kiln.md" in world.prompt("please clean the oven today").context
    worklist.write_text('[{"card_path": "../x.md", "suggested": ["a"]}]')
    assert "no card of" in world.run("aliases", "apply", worklist, code=1)


def test_pending_and_fix_dates(bare):
    note = put(
        bare.vault / "a.md",
        card("- [ ] 2026-01-05 old\n- [x] 2026-01-05 done\n- [ ] 2026-01-30 new", name="a"),
    )
    assert [
        item["line"]
        for item in bare.json("pending", "--today", "2026-02-01", "--strict", code=1)["items"]
    ] == [5]
    bare.run("cards", "--fix-dates", "--dry-run")
    assert "last_verified_at" not in note.read_text()
    bare.run("cards", "--fix-dates")
    assert "last_verified_at: 2026-01-05" in note.read_text()


def test_status_names_the_next_step(bare):
    assert bare.run().rstrip().endswith(" install")
    bare.install()
    assert " decide KEY" in bare.run()
    assert bare.run().rstrip().endswith(" adopt")
    assert "Did you mean `decide`" in bare.run("decied", code=2)
    assert "everyday:" in bare.run("--help")


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_card_text_stays_text(world):
    out = world.root / "report.html"
    world.run("report", "--out", out)
    assert "None yet" in out.read_text("utf-8")
    attack = '<script>alert(1)</script><img src=x onerror="x">'
    world.run("decide", *ORDERS, "--quote", attack)
    world.run("decide", "orders-db", attack)
    world.write("a.js", IMPORT)
    world.prompt(f"From now on always print {attack} first.")
    world.run("dream")
    world.run("report", "--out", out)
    page = Tags(out.read_text("utf-8"))
    assert not page.names & {"script", "img", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert all(
        text in page.text for text in (attack, ORDERS[1], "what came of them", "Drafts to review")
    )
