import json
import shutil

from support.world import IMPORT, ORDERS, World, card, decision_card, put, symlink


def refused_in(world, folder):
    return bool(world.write(folder / "a.js", IMPORT, cwd=folder).refusal)


def test_one_projects_cards_never_reach_another(orders):
    other = orders.new_project("other")
    orders.run("vaults", "--resync")
    assert orders.prompt("the orders database and MongoDB", cwd=other).raw == ""
    assert orders.start(cwd=other).raw == ""
    assert not refused_in(orders, other)


def test_a_write_is_judged_by_the_project_that_holds_the_file(orders):
    other = orders.new_project("other")
    assert orders.write(orders.project / "a.js", IMPORT, cwd=other).refusal
    assert not orders.write(other / "a.js", IMPORT).refusal


def test_the_project_is_where_the_session_started(orders):
    other = orders.new_project("other")
    assert orders.prompt(
        "MongoDB?", cwd=other, env={"CLAUDE_PROJECT_DIR": str(orders.project)}
    ).context
    orders.start(host="codex", session_id="s")
    assert orders.shell("npm i mongoose", host="codex", session_id="s", cwd=other).context


def test_a_worktree_uses_the_main_checkouts_vault(world):
    world.run("decide", *ORDERS, "--path", "sub/**")
    world.git("commit", "--allow-empty", "-m", "start")
    world.git("worktree", "add", world.root / "tree")
    (world.root / "tree/sub").mkdir()
    assert refused_in(world, world.root / "tree/sub")
    assert not refused_in(world, world.root / "tree")


def test_projects_with_one_slug_keep_their_decisions_apart(world):
    tea, books = world.new_project("茶行"), world.new_project("書店")
    world.run("decide", *ORDERS, cwd=tea)
    world.run("decide", "orders-db", "Orders use MongoDB.", cwd=books)
    assert (refused_in(world, tea), refused_in(world, books)) == (True, False)
    assert "PostgreSQL" not in world.prompt("where do orders stay?", cwd=books).context
    assert "share the memory folder" in world.run("doctor")
    assert "shares its memory folder" in world.start(cwd=world.new_project("花店")).notice


def test_a_shared_auto_memory_directory(world):
    settings = world.home / ".claude/settings.json"
    settings.write_text(
        json.dumps({**json.loads(settings.read_text()), "autoMemoryDirectory": "~/all"})
    )
    world.run("decide", *ORDERS)
    assert world.decision_file().parent == world.home / "all"
    assert (refused_in(world, world.project), refused_in(world, world.new_project("other"))) == (
        True,
        False,
    )


def test_a_moved_project_keeps_its_decisions(orders):
    moved = orders.root / "renamed"
    shutil.copytree(orders.project, moved)
    orders.vault.parent.rename(orders.vault_of(moved).parent)
    assert refused_in(orders, moved)


def test_claude_config_dir_is_stored_for_every_way_in(tmp_path):
    world = World(tmp_path, hosts=["codex"])
    (world.root / "conf").mkdir()
    world.run("install", "--dream", "off", env={"CLAUDE_CONFIG_DIR": str(world.root / "conf")})
    world.run("decide", *ORDERS)
    assert world.root / "conf/projects" in world.decision_file().parents
    assert "epitype" in (world.root / "conf/.claude.json").read_text()
    assert world.patch(f"*** Add File: a.js\n+{IMPORT}").refusal


def test_a_home_with_only_codex_and_claude_arriving_later(tmp_path):
    world = World(tmp_path, hosts=["codex"])
    world.install()
    world.run("decide", *ORDERS)
    assert world.patch(f"*** Add File: a.js\n+{IMPORT}").refusal
    assert not (world.home / ".claude").exists()
    (world.home / ".claude").mkdir()
    world.install()
    assert world.write("a.js", IMPORT).refusal


def test_a_symlinked_vault(world):
    put(world.root / "dots/orders.md", decision_card())
    world.vault.parent.mkdir(parents=True)
    symlink(world.vault, world.root / "dots")
    assert refused_in(world, world.project)
    assert not world.write(world.root / "dots/note.txt", IMPORT).refusal


def test_a_project_beats_user_wide_unless_only_that_is_the_owners(world):
    world.run("decide", *ORDERS, "--global")
    put(world.vault / "mine.md", decision_card(decided_by="ai-autonomous", forbidden="[SQLite]"))
    assert refused_in(world, world.project)
    world.run("decide", "orders-db", "Here orders use MongoDB.")
    assert (refused_in(world, world.project), refused_in(world, world.new_project("other"))) == (
        False,
        True,
    )


def test_an_added_vault_applies_where_it_was_added(world):
    team = put(world.project / "team/orders.md", decision_card()).parent
    put(team / "kiln.md", card(description="The kiln cools overnight."))
    assert not refused_in(world, world.project)
    world.run("vaults", "--add", team, "--project", ".")
    assert (refused_in(world, world.project), refused_in(world, world.new_project("other"))) == (
        True,
        False,
    )
    world.run("vaults", "--remove", team)
    world.install()
    assert not refused_in(world, world.project)


def test_a_projects_own_memory_directory_holds_in_subfolders_and_after_a_move(world):
    put(
        world.project / ".claude/settings.json",
        json.dumps({"autoMemoryDirectory": "~/shop-memory"}),
    )
    (world.project / "sub").mkdir()
    world.run("decide", *ORDERS, cwd=world.project / "sub")
    assert refused_in(world, world.project) and refused_in(world, world.project / "sub")
    world.project = world.project.rename(world.root / "renamed")
    assert refused_in(world, world.project)


def test_outside_git_the_nearest_project_judges(world):
    (world.root / "plain/sub").mkdir(parents=True)
    world.run("decide", *ORDERS, cwd=world.root / "plain/sub")
    assert world.write(world.root / "plain/sub/a.js", IMPORT, cwd=world.root / "plain").refusal


def test_both_projects_of_one_folder_are_told_at_session_start(inside):
    one, other = inside.new_project("app-one"), inside.new_project("app_one")
    assert not inside.start(cwd=one).notice
    put(inside.vault_of(one) / "note.md", "A note.\n")
    assert str(one) in inside.start(cwd=other).notice
    assert str(other) in inside.start(cwd=one).notice
