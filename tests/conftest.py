import os

import pytest

from support.inside import Inside
from support.world import ORDERS, World


@pytest.fixture(autouse=True)
def never_the_real_home(tmp_path_factory, monkeypatch):
    """Code that runs in this process sees neither the real home nor an enclosing host."""
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "CODEX_", "PI_", "EPITYPE_")) and not name.startswith(
            "EPITYPE_TEST"
        ):
            monkeypatch.delenv(name)
    home = tmp_path_factory.getbasetemp() / "unused-home"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))


@pytest.fixture
def bare(tmp_path):
    """Both hosts are there, and Epitype is not installed."""
    return World(tmp_path)


@pytest.fixture
def world(bare):
    bare.install()
    return bare


@pytest.fixture
def orders(world):
    """Installed, with "orders stay in PostgreSQL, not MongoDB" on record."""
    world.run("decide", *ORDERS)
    return world


@pytest.fixture
def inside(tmp_path):
    """Like `orders`, but commands and hooks run in this process, and file modes bind root too."""
    world = Inside(tmp_path)
    world.install()
    world.run("decide", *ORDERS)
    return world
