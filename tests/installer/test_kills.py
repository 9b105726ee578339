"""A killed install or uninstall leaves the host working."""

import json

from support.kill import at_each_write
from support.world import World, put, snapshot


def test_a_kill_at_each_write_of_install_and_uninstall(tmp_path):
    original = '{"theme": "dark"}'

    def fresh(number, installed):
        world = World(tmp_path / f"{installed}{number}")
        put(world.home / ".claude/settings.json", original)
        return (installed and world.install(), world)[1]

    for installed, command in ((False, ["install", "--dream", "off"]), (True, ["uninstall"])):
        for world in at_each_write(
            lambda number, installed=installed: fresh(number, installed), *command
        ):
            settings = world.home / ".claude/settings.json"
            if "hooks" in json.loads(settings.read_text()):
                assert world.stop("Done.").raw == ""
            world.run("uninstall")
            assert settings.read_text() == original
            assert not (world.home / ".codex/hooks.json").exists()


def test_a_killed_install_that_is_run_again_can_be_undone_whole(tmp_path):
    originals = {".claude/settings.json": b'{"theme":"dark"}', ".codex/config.toml": b"a = 1"}

    def fresh(number):
        world = World(tmp_path / str(number))
        for name, data in originals.items():
            put(world.home / name, data)
        return world

    for world in at_each_write(fresh, "install", "--dream", "off"):
        world.install()
        world.run("uninstall")
        left = snapshot(world.home)
        assert [name for name in left if name.endswith(".tmp")] == []
        assert {n: data for n, data in left.items() if "epitype" not in n} == originals
