"""Whatever a person has linked since a move, `adopt` loses nothing and the rule governs again."""

import os
import shutil

import pytest

from support.world import IMPORT, card, put, snapshot, symlink

NOTES = {
    "MEMORY.md": "- [Deploys](topics/deploys.md)\n",
    "topics/deploys.md": card("Canary first.", name="deploys", description="Deploys."),
}


@pytest.fixture
def old(inside):
    """The vault that was left behind. The new one is there, and empty."""
    left = inside.vault
    for name, text in NOTES.items():
        put(left / name, text)
    inside.start()
    inside.project = inside.project.rename(inside.root / "store")
    inside.vault.mkdir(parents=True)
    return left


def cards_in(vault):
    return {name: data for name, data in snapshot(vault).items() if name.endswith(".md")}


def link_each_file(real, other, link=symlink):
    for name in cards_in(real):
        (other / name).parent.mkdir(exist_ok=True)
        link(other / name, real / name)


def hard_link_each_file(real, other):
    link_each_file(real, other, lambda path, target: path.hardlink_to(target))


def link_each_entry(real, other):
    for path in real.glob("[!.]*"):
        symlink(other / path.name, os.path.relpath(path, other))


def link_under_other_names(real, other):
    for path in real.glob("[!.]*"):
        symlink(other / f"old-{path.name}", path)


def link_the_vault(real, other):
    other.rmdir()
    symlink(other, real)


def take_back(world):
    world.run("adopt", "--yes")
    assert world.write("db.js", IMPORT).refusal
    world.run("doctor", "--dry-run")


@pytest.mark.parametrize("is_reversed", [False, True], ids=["new to old", "old to new"])
@pytest.mark.parametrize(
    "link",
    [link_each_file, hard_link_each_file, link_each_entry, link_under_other_names, link_the_vault],
)
def test_each_linked_card_ends_as_one_real_file(inside, old, link, is_reversed):
    names, real, other = set(cards_in(old)), old, inside.vault
    if is_reversed:
        real, other = other, real
        real.rmdir()
        other.rename(real)
        other.mkdir()
    link(real, other)
    take_back(inside)
    assert set(cards_in(inside.vault)) == names
    assert {name: (inside.vault / name).read_text() for name in NOTES} == NOTES
    assert not any(path.is_symlink() for path in inside.vault.rglob("*"))


def test_a_folder_behind_the_old_vault_keeps_its_files(inside, old):
    dotfiles = old.rename(inside.root / "dotfiles")
    symlink(old, dotfiles)
    before = cards_in(dotfiles)
    take_back(inside)
    assert cards_in(dotfiles) == before
    assert cards_in(inside.vault).keys() == before.keys()


def test_links_that_lead_out_of_both_still_lead_there(inside, old):
    outside = put(old.parent / "shared.md", card(name="shared", description="Shared."))
    symlink(old / "shared.md", "../shared.md")
    symlink(inside.vault / "shared.md", old / "shared.md")
    take_back(inside)
    assert [path.resolve() for path in inside.vault.glob("shared*")] == [outside]


def test_a_card_is_not_given_up_for_a_link_to_a_copy_of_it(inside, old):
    backup = shutil.copytree(old, inside.root / "backup")
    link_each_entry(backup, inside.vault)
    before = cards_in(backup)
    take_back(inside)
    assert cards_in(backup) == before


def test_a_new_vault_inside_the_old_one_is_refused(inside, old):
    link_the_vault(old / "topics", inside.vault)
    before = cards_in(old)
    assert "Remove that link" in inside.run("adopt", "--yes", code=1)
    assert cards_in(old) == before
