import os

import pytest

from epitype.base import launch
from epitype.base.config import Home
from support.world import posix_only


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@posix_only("sessions")
def test_work_is_detached_where_posix_spawn_cannot_start_a_session(tmp_path, monkeypatch):
    def without_setsid(*_arguments, **_options):
        raise NotImplementedError("posix_spawn: setsid unavailable on this platform")

    monkeypatch.setattr(os, "posix_spawn", without_setsid)
    pid = launch.start_detached(Home(str(tmp_path)), "dream")
    assert os.getsid(pid) == pid
    os.waitpid(pid, 0)
    assert (tmp_path / ".epitype-vault/.epitype/dream_state.json").exists()
