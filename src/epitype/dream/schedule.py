"""When a dream is due, the lock that keeps it to one, and announcing its result."""

from __future__ import annotations

import os
import sys
import time

from epitype.base import dates, files, jsonio, launch
from epitype.base.config import Config
from epitype.base.jsonio import Json, text_at
from epitype.vault import vaults
from epitype.vault.vaults import Vault

STATE, PACK, PACK_JSON = "dream_state.json", "dream_pack_latest.md", "dream_pack_latest.json"
LOCK = "dream.lock"
STALE_SECONDS = 30 * 60


def read_state(vault: Vault) -> Json:
    return jsonio.load_object(files.read_text_if_any(vault.state_path(STATE)) or "{}") or {}


def _is_due(config: Config, vault: Vault) -> bool:
    completed = read_state(vault).get("completed")
    last = completed if type(completed) in (int, float) else None
    if config.dream_mode == "nightly":  # due only if its hour passed while the machine was off
        age = abs(time.time() - last) if last else files.age_of(config.home.config_path)
        return age > _seconds_since(config.dream_at)
    return last is None or abs(time.time() - last) > config.dream_interval_hours * 3_600


def _seconds_since(clock: str) -> float:
    """How long ago the local time was last `clock`, which is HH:MM."""
    hour, minute = map(int, clock.split(":"))
    now = time.localtime()
    return ((now.tm_hour - hour) * 3_600 + (now.tm_min - minute) * 60 + now.tm_sec) % dates.DAY + 1


def start_if_due(config: Config) -> None:
    vault = vaults.governance_vault(config)
    is_on = (config.installed or launch.plugin_command()) and config.dream_mode != "off"
    if not (is_on and vault.exists and _is_due(config, vault)):
        return
    with vault.lock("dream-start", wait=2.0):
        if holder(vault) is None and _is_due(config, vault):
            _hand_lock_to(vault, launch.start_detached(config.home, "dream", "--scheduled"))


def claim(vault: Vault) -> bool:
    """Take the dream's lock, unless a hook has already taken it for this process."""
    with vault.lock("dream-start"):
        if holder(vault) not in (None, os.getpid()):
            return False
        _hand_lock_to(vault, os.getpid())
        return True


def release(vault: Vault) -> None:
    if holder(vault) == os.getpid():
        files.remove(vault.state_path(LOCK))


def _hand_lock_to(vault: Vault, pid: int) -> None:
    text = f"{os.urandom(8).hex()}\npid={pid}\ncreated={time.time():.0f}\n"
    files.write_atomic(vault.state_path(LOCK), text.encode(), durable=False)


def holder(vault: Vault) -> int | None:
    """The pid of the running dream; None if there is none or its lock is stale."""
    path = vault.state_path(LOCK)
    text = files.read_text_if_any(path, 1024) or ""
    number = text.partition("pid=")[2].partition("\n")[0].strip()
    if not number.isdecimal() or files.age_of(path) > STALE_SECONDS:
        return None
    return int(number) if _may_be_alive(int(number)) else None


def _may_be_alive(pid: int) -> bool:
    if sys.platform == "win32" or os.name == "nt":
        return True  # there, signal 0 is Ctrl+C; the lock's age has to do
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True


def take_announcement(config: Config) -> str:
    """The last dream's headline, the first time that anyone asks."""
    vault = vaults.governance_vault(config)
    state = read_state(vault)
    if not text_at(state, "headline") or state.get("notified_at"):
        return ""
    with vault.lock("dream-start", wait=2.0):
        state = read_state(vault)
        if state.get("notified_at"):
            return ""
        notified = jsonio.dumps({**state, "notified_at": dates.utc_stamp()})
        files.write_atomic(vault.state_path(STATE), notified.encode(), durable=False)
    return f"Epitype's dream: {text_at(state, 'headline')} Review pack: {text_at(state, 'pack')}"
