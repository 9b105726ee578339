import re

import pytest

from support.session import Session, commit_all, stand_in
from support.world import IMPORT, put

MANIFEST = '{\n  "dependencies": {\n    "pg": "8"\n  }\n}\n'


@pytest.fixture
def shop(orders):
    add = r"""sed -i "s/\"pg\"/\"${2%@*}\": \"1\",\n    \"pg\"/" package.json"""
    stand_in(
        orders, "npm", f'if [ "$1" = install ]; then {add}; else sed -i "/$2/d" package.json; fi'
    )
    stand_in(orders, "codegen", "echo new | tee gen/api.ts")
    orders.run("decide", "generated", "Never edit generated files.", "--protect", "gen/**")
    commit_all(orders, **{"package.json": MANIFEST, "gen/api.ts": "old\n"})
    return orders


def test_an_installed_dependency_sends_the_turn_back_with_the_command_that_settles_it(shop):
    session = Session(shop)
    session.shell("npm install mongoose@8")
    assert "package.json:3" in (reason := session.stop()) and "`npm uninstall mongoose`" in reason


def test_what_was_taken_out_again_is_not_owed(shop):
    session = Session(shop)
    session.shell("npm install mongoose")
    session.shell("npm uninstall mongoose")
    assert not session.stop()


@pytest.mark.parametrize(
    "command",
    [
        f"cat > src.js <<'EOF'\n{IMPORT}EOF",
        "sed -i s/old/new/ gen/*.ts",
        "cd gen && echo more >> api.ts",
        "rm -r gen",
        "git mv gen/api.ts api.ts",
        "perl -e \"open(F, '>', 'gen/api.ts')\"",
    ],
)
def test_what_the_shell_wrote_by_hand_counts(shop, command):
    session = Session(shop)
    session.shell(command)
    assert "a shell command of this turn" in session.stop()


def test_a_generator_may_change_protected_files(shop):
    session = Session(shop)
    session.shell("codegen > gen/more.ts; cat gen/api.ts; cp gen/api.ts copy.ts")
    assert not session.stop()


def test_the_owners_uncommitted_work_is_never_blamed_or_lost(shop):
    put(shop.project / "gen/api.ts", "the owner's\n")
    put(shop.project / "mine.js", IMPORT)
    session = Session(shop)
    session.shell("grep mongoose mine.js; echo '// mongoose goes soon' >> mine.js")
    assert not session.stop()
    session.prompt("Go on.")
    session.shell("echo mine > gen/api.ts")
    session.shell(re.search("`(cp .*?)`", session.stop())[1])
    assert (shop.project / "gen/api.ts").read_text() == "the owner's\n"
    session.prompt("Thanks.")
    assert not list((shop.home / ".epitype/sessions").glob("*.turn*"))


@pytest.mark.parametrize(
    "command",
    [
        "rm -r gen && mkdir gen && codegen",
        "rm gen/api.ts; codegen",
        "perl -e \"open(F, 'gen/api.ts')\"; codegen",
        "echo x >> gen/api.ts; git checkout gen",
    ],
)
def test_regenerating_or_restoring_leaves_nothing_behind(shop, command):
    session = Session(shop)
    session.shell(command)
    assert not session.stop()


def test_an_ignored_folder_may_be_cleaned(shop):
    shop.run("decide", "generated", "--protect", "*.lock")
    commit_all(shop, **{".gitignore": "cache/\n", "cache/tool/a.lock": "1\n"})
    session = Session(shop)
    session.shell("rm -rf cache")
    assert not session.stop()


def test_a_command_that_the_host_denied_is_not_blamed(shop):
    session = Session(shop)
    session.denied("sed -i s/old/new/ gen/api.ts")
    session.shell("codegen")
    assert not session.stop()
