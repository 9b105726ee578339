"""Whatever the disk does, no card is lost, the host carries on, and doctor names it."""

import shutil
import subprocess

import pytest

from support.world import IMPORT, ORDERS, VIOLATION, card, decision_card, put, symlink

KILN = card(description="The kiln cools overnight.")


def test_all_derived_state_can_be_damaged_or_deleted(orders):
    orders.prompt("orders database", session_id="s")
    for path in [
        *(orders.vault / ".epitype").iterdir(),
        *(orders.home / ".epitype/sessions").iterdir(),
    ]:
        path.write_text('{"version": 1, "rules": 7, "shown": []}\n[')
    assert orders.stop(VIOLATION, session_id="s").refusal
    shutil.rmtree(orders.vault / ".epitype")
    assert orders.stop(VIOLATION).refusal


def mounted(script):
    """A command prefix that first changes mounts, in a namespace of its own."""
    prefix = ["unshare", "-rm", "sh", "-c", f'{script} && exec "$@"', "sh"]
    if (
        not shutil.which("unshare")
        or subprocess.run([*prefix, "true"], capture_output=True).returncode
    ):
        pytest.skip("needs a mount namespace")
    return prefix


def test_a_read_only_vault(world):
    put(world.vault / "orders.md", decision_card())
    put(world.vault / "kiln.md", KILN)
    wrapper = mounted(
        f"mount --bind {world.vault} {world.vault} && mount -o remount,bind,ro {world.vault}"
    )
    assert world.write("a.js", IMPORT, wrapper=wrapper).refusal
    assert (
        "kiln.md"
        in world.prompt("No, the kiln cools by day, not overnight.", wrapper=wrapper).context
    )
    assert world.json("gates")["total_blocked"] == 1
    world.program = [*wrapper, *world.program]
    assert "Read-only" in world.run("decide", "k", "Ruling.", code=1)
    report = world.run("doctor", code=1)
    assert "read-only-vault" in report and "unwritable-vault" in report


def test_a_full_disk(world):
    cards = put(world.root / "cards/orders.md", decision_card()).parent
    world.vault.mkdir(parents=True)
    wrapper = mounted(
        f"mount -t tmpfs -o size=4k none {world.vault} && cp {cards}/orders.md {world.vault}"
    )
    assert world.write("a.js", IMPORT, wrapper=wrapper).refusal
    assert (
        ORDERS[1]
        in world.prompt("No, the orders database is small, not big.", wrapper=wrapper).context
    )
    world.program = [*wrapper, *world.program]
    assert "No space left" in world.run("decide", "orders-db", "Ruling.", code=1)
    report = world.run("doctor", code=1)
    assert "disk-full" in report and "No space left" in report


def test_a_vault_that_vanishes(orders):
    orders.vault.rename(orders.root / "away")
    assert "is missing" in orders.start().notice
    assert orders.prompt("orders database").raw == orders.stop(VIOLATION).raw == ""
    assert not orders.vault.exists()
    assert f"vault-missing: {orders.vault}" in orders.run("doctor", code=1)
    orders.run("vaults", "--resync")
    orders.run("doctor")
    assert not orders.start().notice


def test_a_symlink_loop_and_a_binary_card(orders):
    symlink(orders.vault / "loop", orders.vault)
    symlink(orders.vault / "self.md", "self.md")
    put(orders.vault / "image.md", bytes(range(256)) * 50)
    assert orders.prompt("orders stay where?").context.count("Card: ") == 1
    report = orders.run("doctor")
    assert "binary-file" in report and "symlink-skipped" in report
