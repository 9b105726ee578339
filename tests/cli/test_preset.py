import pytest

from epitype.adopt import presets
from support.world import put


def test_every_preset_is_listed_and_holds_its_own_examples(world):
    put(world.project / "Cargo.toml", "")
    assert set(presets.every()) <= set(world.run("preset").split())
    world.run("preset", *presets.every())
    recorded = world.json("decisions")
    assert {each["key"] for each in recorded["decisions"]} == set(presets.every())
    assert recorded["findings"] == []
    assert all(each["must_stop"] and each["must_pass"] for each in presets.every().values())


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"package.json": '{"scripts": {"test": "vitest"}}', "pnpm-lock.yaml": ""}, "pnpm test"),
        (
            {"package.json": '{"scripts": {"test": "echo no test specified"}}', "go.mod": ""},
            "go test",
        ),
        ({"pyproject.toml": "[tool.pytest.ini_options]"}, "pytest"),
    ],
)
def test_the_test_command_is_the_projects_own(tmp_path, files, command):
    for name, text in files.items():
        put(tmp_path / name, text)
    assert presets.test_command(str(tmp_path)) == command


def test_nothing_is_recorded_unless_all_can_be(world):
    assert "--require-run" in world.run("preset", "no-emojis", "tests-before-done", code=1)
    assert "no-force-push" in world.run("preset", "no-forcing", code=1)
    assert world.json("decisions")["decisions"] == []
