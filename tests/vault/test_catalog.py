import random
import time

import pytest

from epitype.base.config import Home
from epitype.vault import catalog
from epitype.vault.vaults import PROJECT, Vault


def read_row(vault, rel):
    try:
        with open(f"{vault.path}/{rel}") as file:
            return {"text": text} if (text := file.read()).startswith("rule") else None
    except OSError:
        return None


@pytest.fixture
def vault(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "LARGE_VAULT", 5)
    monkeypatch.setattr(catalog, "_STAMPS_A_LINE", 4)
    monkeypatch.setattr(catalog, "start_sweep", lambda *_, **__: None)
    (tmp_path / "vault").mkdir()
    for number in range(20):
        (tmp_path / f"vault/{number}.md").write_text("rule" if number % 3 else "note")
    time.sleep(0.03)
    return Vault(Home(str(tmp_path)), str(tmp_path / "vault"), PROJECT)


def test_a_large_vault_notes_cards_that_come_and_go_without_a_new_listing(vault, tmp_path):
    rng, base = random.Random(3), catalog.load(vault, read_row).base
    for step in range(25):
        path = tmp_path / f"vault/{rng.randrange(10, 26)}.md"
        path.unlink() if path.exists() else path.write_text(rng.choice(["note", f"rule {step}"]))
        time.sleep(0.03)
        cards, stamps = catalog.load(vault, read_row, thorough=False), vault.walk()[0]
        assert (cards.base, cards.count, cards.stamps) == (base, len(stamps), stamps)
        assert cards.fingerprint == catalog.fingerprint(stamps)
        assert cards.rows == {rel: row for rel in stamps if (row := read_row(vault, rel))}


def test_a_hook_that_runs_out_of_time_reads_rules_first_and_keeps_them(
    vault, tmp_path, monkeypatch
):
    (tmp_path / "vault/orders-0123abcd.md").write_text("rule")
    time.sleep(0.03)
    read = []
    monkeypatch.setattr(catalog, "MAX_EDITED", 2)
    monkeypatch.setattr(time, "monotonic", lambda: len(read) * 0.625)  # eight cards a hook

    def slowly(vault, rel):
        read.append(rel)
        return read_row(vault, rel)

    counts = [catalog.load(vault, slowly, thorough=False).count for _ in range(2)]
    assert counts == [8, 16]
    assert len(catalog.load(vault, slowly, thorough=False).rows) == 14
    assert (read[0], len(read)) == ("orders-0123abcd.md", 21)
