import re
import shutil
import time

import pytest

from support.session import Session, commit_all, stand_in
from support.world import IMPORT, put, snapshot, symlink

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


def test_no_command_is_advised_that_could_destroy_work(shop):
    put(shop.project / "draft.ts", "the owner's only copy\n")
    session = Session(shop)
    session.shell("mv draft.ts gen/ && echo more >> gen/api.ts")
    assert "gen/draft.ts" in (reason := session.stop())
    assert not re.search(r"\b(rm|cp|mv|checkout|restore|reset)\b", reason)


def test_what_the_owner_edits_after_a_command_is_not_blamed(shop):
    session = Session(shop)
    session.shell("sed -i s/absent/x/ gen/api.ts")
    time.sleep(0.02)  # past the coarse clock of a file's times
    put(shop.project / "gen/api.ts", "the owner's\n")
    assert not session.stop()


def test_no_copy_of_a_file_is_kept_and_old_ones_are_deleted(shop):
    old = put(shop.home / ".epitype/sessions/claude-1.turn-0a1b2c3d", "KEY=hunter2\n")
    commit_all(shop, **{".gitignore": ".env\n", ".env": "KEY=hunter2\nDB=pg\n"})
    shop.start()
    session = Session(shop)
    session.shell("sed -i s/DB=pg/MONGODB_URI=x/ .env")
    session.shell("ls")
    assert not old.exists()
    assert not any(b"hunter2" in data for data in snapshot(shop.home / ".epitype").values())
    assert ".env:2" in session.stop()


@pytest.mark.parametrize(
    "command",
    [
        "grep -rl old . --exclude-dir=.git | xargs sed -i s/old/new/",
        "git ls-files | xargs sed -i s/old/new/ && git commit -qam Rename",
        "find . -name '*.ts' -exec sed -i s/old/new/ {} +",
        "sed -i s/old/new/ gen/{api,other}.ts",
        'for f in $(git ls-files "*.ts"); do echo x >> "$f"; done',
        "python3 -c \"import os; open(os.path.join('gen', 'api' + '.ts'), 'w')\"",
        "python3 - <<'EOF'\nfrom pathlib import Path\n"
        "for p in Path('.').rglob('*.ts'): p.write_text('new')\nEOF",
        "(cd gen && ls); echo x >> gen/api.ts",
        "cd gen; cd -; echo x >> gen/api.ts",
    ],
)
def test_git_says_which_files_a_bulk_edit_changed(shop, command):
    session = Session(shop)
    session.shell(command)
    assert "gen/api.ts is protected" in session.stop()


def test_a_generator_beside_a_bulk_edit_is_not_blamed(shop):
    session = Session(shop)
    session.shell("git ls-files '*.json' | xargs sed -i s/8/9/ && codegen")
    assert not session.stop()


def test_what_a_generator_has_written_over_since_is_mended(shop):
    session = Session(shop)
    session.shell("sed -i s/old/mine/ gen/api.ts")
    session.shell("git checkout gen/api.ts && codegen")
    assert not session.stop()


@pytest.mark.parametrize("is_committed", [False, True])
def test_only_the_lines_that_the_command_added_are_blamed(shop, is_committed):
    put(shop.project / "mine.js", IMPORT + "let a;\n")
    if is_committed:
        commit_all(shop)
    session = Session(shop)
    session.shell("sed -i 's/\"/'\"'/g\" mine.js && mv mine.js moved.js || true")
    session.shell("ls")
    put(shop.project / "late.js", IMPORT)
    assert not session.stop()


def test_a_ban_that_comes_from_a_file_is_seen(shop):
    put(shop.root / "snippet.js", IMPORT)
    put(shop.project / "a.js", "let a;\n")
    session = Session(shop)
    session.shell("cat ../snippet.js >> a.js")
    session.write("b.js")
    assert "a.js:2 adds mongoose" in session.stop()


def test_size_hides_no_removal(shop):
    commit_all(
        shop, **{f"lib/{n}.txt": "x" for n in range(250)} | {"lib/z/big.bin": "x" * 2**24 + "x"}
    )
    shop.run("decide", "generated", "--protect", "*.bin")
    session = Session(shop)
    session.shell("rm -r lib")
    assert "lib/z/big.bin is protected" in session.stop()


def test_a_protected_symlink_counts_under_its_own_name(shop):
    symlink(shop.project / ".env", put(shop.root / "secrets/dev", "A=1\n"))
    shop.run("decide", "generated", "--protect", ".env")
    session = Session(shop)
    assert ".env is protected" in session.write(".env").refusal
    session.shell("echo B=2 >> .env")
    assert ".env is protected" in session.stop()


def test_outside_git_the_files_that_a_command_names_are_seen(shop):
    shutil.rmtree(shop.project / ".git")
    session = Session(shop)
    session.shell("find gen -name '*.ts' | xargs sed -i s/old/new/")
    assert "gen/api.ts is protected" in session.stop()


def test_a_shell_edit_may_grow_no_file_past_its_limit(shop):
    shop.run("decide", "short", "Keep files short.", "--max-lines", "3")
    put(shop.project / "long.txt", "x\n" * 9)
    session = Session(shop)
    session.shell("echo y >> long.txt; mv long.txt longer.txt; printf 'a\\nb\\n' > new.txt")
    assert not session.stop()
    session.shell("printf 'c\\nd\\n' >> new.txt")
    assert "new.txt grows to 4 lines" in session.stop()


def test_if_git_fails_nothing_is_blamed_and_the_person_is_told(shop):
    put(shop.project / ".git/index", "torn")
    put(shop.root / "list", "gen/api.ts")
    session = Session(shop)
    session.shell("cat ../list | xargs sed -i s/old/new/")
    answer = session.end()
    assert not answer.refusal and "git status failed" in answer.notice


@pytest.mark.parametrize("other", ["ls", "echo more >> notes.md"])
def test_a_change_is_seen_though_a_parallel_calls_hook_fired_before_it(shop, other):
    session = Session(shop)
    session.in_parallel("sed -i s/old/new/ gen/api.ts", other)
    session.shell("echo again >> notes.md")
    assert "gen/api.ts is protected" in session.stop()


@pytest.mark.parametrize(
    "command",
    [
        "sed -i s/old/mine/ gen/api.ts && git checkout gen && codegen",
        "perl -e \"open(F, '>', 'notes.md'); print F 'gen/api.ts'\"; codegen",
    ],
)
def test_what_a_generator_wrote_later_in_the_same_script_is_not_by_hand(shop, command):
    session = Session(shop)
    session.shell(command)
    assert not session.stop()


def test_a_ban_is_found_in_the_last_file_of_a_large_bulk_edit(shop):
    filler = "".join(f"const line{n} = 'old';\n" for n in range(20_000))
    commit_all(shop, **{f"src/a{n}.js": filler for n in range(4)}, **{"src/z.js": "// here\n"})
    session = Session(shop)
    session.shell(f"git ls-files src | xargs sed -i 's/old/new/; s|// here|{IMPORT.strip()}|'")
    assert "src/z.js:1" in session.stop()


def test_a_change_is_seen_though_the_hook_was_told_another_folder(shop, monkeypatch):
    root, tell = shop.project, shop.shell
    session = Session(shop)
    monkeypatch.setattr(shop, "shell", lambda command, **more: tell(command, cwd=root, **more))
    monkeypatch.setattr(shop, "project", put(root / "web/a.js", "").parent)
    session.shell("sed -i s/old/new/ ../gen/api.ts")
    assert "gen/api.ts is protected" in session.stop()


def test_the_owners_edit_while_the_tests_run_is_not_an_inline_scripts(shop):
    stand_in(shop, "pytest", "echo theirs > gen/api.ts")
    session = Session(shop)
    session.shell("perl -e \"open(F, '>', 'notes.md'); print F 'a'\" && pytest")
    assert not session.stop()
