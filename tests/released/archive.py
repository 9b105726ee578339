"""A scratch world as one text file, to be unpacked anywhere on any day.

Each file follows a line `-- PATH MODE --`, and a search index is kept as SQL. Whatever differs
between machines is a `{{placeholder}}`.
"""

import json
import re
import sqlite3
import sys
from contextlib import closing

from support.world import DATA, World, put

FIRST, SECOND = RELEASES = "f7ef581", "898e007"  # by commit, since both call themselves 0.1.0
HOSTS = {FIRST: ("claude", "codex", "pi"), SECOND: ("claude", "codex", "pi", "opencode", "copilot")}
RELEASED = DATA / "released"
HEADER = re.compile(r"^-- (\S+) ([0-7]{3}) --\n", re.MULTILINE)
SAME = "{{the same as}} "
PRIME = 4_294_967_291
CACHES = ("rules.jsonl", ".sqlite3")


def new_world(root, checkout, release=FIRST):
    world = World(root, hosts=HOSTS[release])
    world.checkout = checkout
    world.program = [sys.executable, str(checkout / "shims" / "epitype")]
    return world


def places(world):
    born = (world.root / "shop/.git/description").stat()
    # The name of OpenCode's rule file for the project.
    checksum = int.from_bytes(str(world.root / "shop").encode()) * 2_654_435_761 % PRIME
    return {
        "{{checksum}}": f"{checksum:x}",
        "{{birth}}": f"{born.st_ino}-{born.st_mtime_ns}",
        "{{root}}": str(world.root),
        "{{slug}}": re.sub("[^A-Za-z0-9]", "-", str(world.root)),
        "{{python}}": sys.executable,
        "{{checkout}}": str(world.checkout),
    }


def stamps(world):
    """What the released caches note of each card and vault, to know that nothing changed.

    A copied card has a new inode and ctime. With these filled in, a cache is as fresh as one that
    an upgrade finds, so code that would misread its rows cannot get by on rebuilding it.
    """
    found = {}
    for name, vault in (("project", world.vault), ("governance", world.governance)):
        total = 0
        for path in vault.rglob("*.md"):
            rel, status = path.relative_to(vault), path.stat()
            if path.name != "MEMORY.md" and not any(part[0] in "._" for part in rel.parts):
                number = int.from_bytes(rel.as_posix().encode())
                mixed = hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, number, 0))
                stamp = mixed & ~0xFFFF | status.st_ino & 0xFFFF
                found[f"{{{{stamp {name}/{rel.as_posix()}}}}}"] = str(stamp)
                total += stamp
        found[f"{{{{fingerprint {name}}}}}"] = str(total % 2**62)
    return found


def recorded(name, release=FIRST):
    return json.loads((RELEASED / release / f"{name}.json").read_text("utf-8"))


def blank(text, values):
    for placeholder, value in sorted(values.items(), key=lambda pair: -len(pair[1])):
        text = text.replace(value, placeholder)
    return text


def fill(text, values):
    for placeholder, value in values.items():
        text = text.replace(placeholder, value)
    return text


def pack(world, paths):
    text, first_with = "", {}
    for path in sorted(paths):
        name = path.relative_to(world.root).as_posix()
        body = _as_sql(path) if path.suffix == ".sqlite3" else path.read_text("utf-8")
        if len(body) > 1_000 and first_with.setdefault(body, name) != name:
            body = SAME + first_with[body]
        text += f"-- {name} {path.stat().st_mode & 0o777:o} --\n{body}\n"
    return blank(text, {**places(world), **stamps(world)})


def unpack(root, checkout, release=FIRST):
    """The released home under `root`, its shims pointing at `checkout` as after an upgrade."""
    world = new_world(root, checkout, release)
    packed = (RELEASED / release / "home.txt").read_text("utf-8")
    _, *parts = HEADER.split(fill(packed, places(world)))
    caches = {}
    for name, mode, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if text.startswith(SAME):
            text = (world.root / text[len(SAME) : -1]).read_text("utf-8") + "\n"
        if name.endswith(CACHES):
            caches[world.root / name] = text[:-1]
        else:
            put(world.root / name, text[:-1]).chmod(int(mode, 8))
    for path in caches:
        path.parent.mkdir(exist_ok=True)
    current = stamps(world)
    for path, text in caches.items():
        if path.suffix == ".sqlite3":
            with closing(sqlite3.connect(path)) as database:
                database.executescript(fill(text, current))
        else:
            put(path, fill(text, current))
    return world


def _as_sql(path):
    """`iterdump` cannot copy a full-text table, whose rows lie in tables of its own making."""
    with closing(sqlite3.connect(path)) as database:
        lines = [
            f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        lines.append("BEGIN;")
        for name, sql in database.execute("SELECT name, sql FROM sqlite_master").fetchall():
            is_inner = sql.startswith("CREATE TABLE '")
            lines.append(f"DELETE FROM {name};" if is_inner else " ".join(sql.split()) + ";")
            if sql.startswith("CREATE TABLE"):
                rows = [
                    ",".join(database.execute("SELECT quote(?)", [v]).fetchone()[0] for v in row)
                    for row in database.execute(f"SELECT * FROM {name}").fetchall()
                ]
                lines += [f"INSERT INTO {name} VALUES ({'),('.join(rows)});"] * bool(rows)
    return "\n".join([*lines, "COMMIT;"])
