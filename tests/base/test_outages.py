from collections import Counter

import pytest

from epitype.base import deadline, outages
from epitype.base.config import Home
from epitype.vault import scan


def test_a_flood_of_one_outage_hides_no_other(tmp_path):
    home = Home(str(tmp_path))
    outages.record(home, "deadline", "once")
    for _ in range(2200):
        outages.record(home, "bad-input", "x" * 400)
    assert Counter(row["kind"] for row in outages.read(home)) == {"deadline": 1, "bad-input": 2200}
    assert sum(path.stat().st_size for path in (tmp_path / ".epitype").iterdir()) < 300_000
    outages.clear(home)
    assert outages.read(home) == []


def test_a_deadline_names_the_work_that_it_interrupted(tmp_path):
    with pytest.raises(deadline.DeadlineExceeded) as caught:
        deadline.arm(0.01, str(tmp_path / "trace"))
        scan.is_card_path(Endless())
    assert outages.describe(caught.value).startswith("DeadlineExceeded in vault.scan.is_card_path:")


class Endless:
    def rpartition(self, _):
        while True:
            pass
