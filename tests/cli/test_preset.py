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


def test_nothing_is_recorded_unless_all_can_be(world):
    assert "no-force-push" in world.run("preset", "no-emojis", "no-forcing", code=1)
    assert world.json("decisions")["decisions"] == []
