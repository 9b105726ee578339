import json
import os
import time

import pytest

from epitype.base import launch
from epitype.base.config import Config, Home
from epitype.dream import schedule
from support.world import put


@pytest.mark.parametrize(
    ("installed", "dreamt", "starts"),
    [(99, 30, True), (99, 7, True), (99, 3, False), (7, None, True), (3, None, False)],
)
def test_a_nightly_dream_is_caught_up_only_if_its_hour_was_missed(
    tmp_path, monkeypatch, installed, dreamt, starts
):
    def hours_ago(hours):
        return time.time() - hours * 3600

    dream = {"mode": "nightly", "at": time.strftime("%H:%M", time.localtime(hours_ago(5)))}
    config = put(tmp_path / ".epitype/config.json", json.dumps({"dream": dream}))
    os.utime(config, (hours_ago(installed),) * 2)
    state = {"completed": dreamt and hours_ago(dreamt)}
    put(tmp_path / ".epitype-vault/.epitype/dream_state.json", json.dumps(state))
    started = []
    monkeypatch.setattr(launch, "start_detached", lambda *arguments: started.append(arguments))
    schedule.start_if_due(Config.load(Home(str(tmp_path))))
    assert bool(started) == starts
