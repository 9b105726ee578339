"""A rule governs, or session start, the status, doctor and `check` all say that it does not."""

import errno
import json
import random
import shutil
import time

import pytest

from epitype.base import files
from support.world import IMPORT, ORDERS, card, close_off, decision_card, posix_only, put


def doctor(world, code=None):
    return world.run("doctor", "--dry-run", code=code)


def edit(world, old, new):
    path = world.decision_file()
    return put(path, path.read_text().replace(old, new, 1))


def unreadable_card(world):
    return close_off(world.decision_file())


def closed_folder(mode):
    def close(world):
        path = world.decision_file()
        (folder := world.vault / "settled").mkdir()
        path.rename(folder / path.name)
        assert world.write("a.js", IMPORT).refusal
        return close_off(folder, mode)

    return close


def unreachable_vault(world):
    close_off(world.vault.parent)
    return world.vault


def missing_vault(world):
    shutil.rmtree(world.vault)
    return world.vault


def rival(world):
    put(world.vault / "rival.md", decision_card())
    return "orders-db"


def loop(world):
    world.decision_file().unlink()
    for name, other in ("ab", "ba"):
        put(world.vault / f"{name}.md", decision_card(supersedes=f"[{other}.md]"))
    return "orders-db"


FAULTS = {
    "an unreadable card": unreadable_card,
    "a folder that cannot be listed": closed_folder(0o300),
    "a folder that cannot be entered": closed_folder(0o600),
    "a vault out of reach": unreachable_vault,
    "a missing vault": missing_vault,
    "a conflict": rival,
    "a loop of replacements": loop,
    "a broken pattern": lambda world: edit(world, "MongoDB", "'Mongo('"),
    "an unknown status": lambda world: edit(world, "status: active", "status: on"),
    "unclosed frontmatter": lambda world: edit(world, "\n---\n", "\n"),
    "a lost successor": lambda world: edit(world, "status: active", "status: superseded"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_everyone_names_the_gap(inside, fault):
    assert not inside.start().notice
    named = str(FAULTS[fault](inside))
    assert not inside.write("a.js", "new MongoDB();").refusal
    started = inside.start()
    assert "not every rule is in force" in started.notice and "\n" not in started.notice
    for report in (started.context, inside.run(), doctor(inside, 1), inside.run("check", code=1)):
        assert named in report


@pytest.mark.parametrize("fault", [unreadable_card, closed_folder(0)])
def test_lint_names_what_it_cannot_read_and_the_rule_returns_with_it(inside, fault):
    path = fault(inside)
    assert f"{path}:1: FAIL unreadable" in inside.run("cards", "--strict", code=1)
    assert not inside.write("a.js", IMPORT).refusal
    path.chmod(0o700)
    assert inside.write("a.js", IMPORT).refusal
    assert not inside.start().notice


def test_a_read_error_is_recorded_and_never_remembered(inside, monkeypatch):
    path, read = edit(inside, "Orders stay", "Orders remain"), files.read_bytes
    time.sleep(0.05)  # so that the card's stamp has settled

    def failing(name, *limit):
        if name == str(path):
            raise OSError(errno.EIO, "Input/output error")
        return read(name, *limit)

    with monkeypatch.context() as patch:
        patch.setattr(files, "read_bytes", failing)
        assert "Input/output error" in inside.start().notice
    assert inside.write("a.js", IMPORT).refusal
    assert "Orders remain" in (inside.vault / ".epitype/rules.jsonl").read_text()
    assert "WARN read-error" in doctor(inside, 0)


def test_a_broken_config_is_announced(inside):
    put(inside.home / ".epitype/config.json", "{")
    assert "config.json" in inside.start().notice
    assert inside.write("a.js", IMPORT).refusal


def test_history_and_plain_notes_are_no_gaps(inside):
    put(inside.vault / "old.md", decision_card(status="retired", forbidden="['(']"))
    put(inside.vault / "note.md", card("We took a decision.", name="note")[:12])
    assert not inside.start().notice
    assert inside.json("check")["gaps"] == []


@pytest.mark.parametrize("seed", range(8))
@posix_only("file modes")
def test_after_any_faults_and_edits_a_violation_is_refused_or_doctor_names_the_rule(inside, seed):
    chance, aside = random.Random(seed), inside.root / "aside"
    folder = inside.vault / "settled"
    folder.mkdir()

    def cards():
        return sorted(inside.vault.rglob("*orders-db*.md"))

    def rewrite(old, new):
        return lambda path: put(path, path.read_text().replace(old, new, 1))

    def mend(_):
        if aside.exists():
            aside.rename(inside.vault)
        for path in (folder, *cards()):
            path.chmod(0o700)

    def start_anew(_):
        mend(_)
        for path in cards():
            path.unlink()
        inside.run("decide", *ORDERS)

    faults = [
        lambda path: path.chmod(0),
        lambda _: folder.chmod(0),
        lambda _: inside.vault.rename(aside),
        lambda _: put(inside.vault / ".epitype/rules.jsonl", '{"rules": 1'),
        lambda _: shutil.rmtree(inside.vault / ".epitype", ignore_errors=True),
        lambda path: path.rename(folder / path.name),
        lambda path: shutil.copy(path, path.with_name(f"copy of {path.name}")),
        lambda path: put(path, path.read_text() + "More.\n"),
        rewrite("mongoose", "'mongoose('"),
        rewrite("status: active", "status: activ"),
        rewrite("status: active", "status: superseded"),
        rewrite("\n---\n", "\n"),
        rewrite("status:", "paths: ['{a']\nstatus:"),
        rewrite("decision_key: orders-db", "decision_key:"),
    ]
    repairs = [mend, start_anew, lambda _: inside.run("decide", *ORDERS, code=None)]
    is_open, verdicts = True, set()
    for _ in range(14):
        step = chance.choice(faults + repairs * 2 if is_open else repairs[:2])
        step(chance.choice(cards()) if is_open else None)
        is_open = not aside.exists() and all(p.stat().st_mode & 0o400 for p in (folder, *cards()))
        verdicts.add(is_refused := bool(inside.write("a.js", IMPORT).refusal))
        if not is_refused:
            found = json.loads(inside.run("doctor", "--dry-run", "--json", code=1))["checks"]
            failures = [each["message"] for each in found if each["level"] == "FAIL"]
            assert any(str(inside.vault) in message for message in failures)
            assert inside.start().notice
    assert True in verdicts
