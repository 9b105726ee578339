"""Running the sections within the budget, and writing the review pack."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from functools import partial

from epitype.base import dates, files
from epitype.base.jsonio import Json
from epitype.base.secret_scan import redact
from epitype.base.text import one_line, plural, storable
from epitype.dream import feedback, schedule
from epitype.dream.inventory import Inventory, OutOfTime
from epitype.dream.sections import SECTIONS, Section
from epitype.vault.vaults import Vault

BUDGET_SECONDS = 600.0

_EXAMPLES = 5
_SHOWN_ROWS = 20
_NEXT_STEPS, _REVIEW_PACK = 14, 15
_COLUMNS = (
    "card",
    "events",
    "unverified_events",
    "blocks",
    *feedback.OUTCOMES,
    "exam_failures",
    "last_seen",
)


def build(inventory: Inventory) -> Json:
    sections = [_run(inventory, each.id, each.title, partial(_look, each)) for each in SECTIONS]
    review = _run(inventory, _REVIEW_PACK, "Feedback review pack", _review)
    pressing = [
        done
        for done, each in zip(sections, SECTIONS, strict=True)
        if done["commands"] and not each.for_information
    ]
    steps = [
        f"{done['title']} ({done['counts']['found']}): {done['commands'][0]}" for done in pressing
    ]
    sections += [{**_blank(_NEXT_STEPS, "Next steps"), "examples": steps[:_EXAMPLES]}, review]
    return {
        "version": 1,
        "vaults": [vault.path for vault in inventory.vaults],
        "today": dates.day_of(inventory.now),
        "since": dates.day_of(inventory.since),
        "headline": _headline(pressing, sections),
        "sections": sections,
        "index_shaping": [],
        "next_steps": steps[:_EXAMPLES],
    }


def _blank(number: int, title: str) -> Json:
    return {
        "id": number,
        "title": title,
        "error": None,
        "counts": {"found": 0},
        "examples": [],
        "commands": [],
        "errors": [],
    }


def _run(
    inventory: Inventory, number: int, title: str, fill: Callable[[Inventory, Json], None]
) -> Json:
    section = _blank(number, title)
    try:
        if time.monotonic() > inventory.give_up:
            section["error"] = "not reached within the time budget"
        else:
            fill(inventory, section)
    except OutOfTime:
        section["error"] = "not finished within the time budget"
    except Exception as error:  # one section's fault must not cost the others
        section["error"] = f"failed: {type(error).__name__}: {error}"
    section["errors"] = [section["error"]] if section["error"] else []
    return section


def _look(kind: Section, inventory: Inventory, section: Json) -> None:
    """`commands` runs beside `examples`, one for each."""
    for found in kind.look(inventory):
        section["counts"]["found"] += 1
        if len(section["examples"]) < _EXAMPLES:
            section["examples"].append(redact(found.text, suspected=False))
            section["commands"].append(found.command)


def _review(inventory: Inventory, section: Json) -> None:
    rows = feedback.rows(inventory)
    section.update(
        counts={"found": len(rows)}, rows=rows, flagged=len(rows) >= feedback.FLAG_AT_ROWS
    )
    section["commands"] = [inventory.command("why", "KEY")] if rows else []


def _headline(pressing: list[Json], sections: list[Json]) -> str:
    found = [f"{done['title']} {done['counts']['found']}" for done in pressing]
    total = sum(done["counts"]["found"] for done in pressing)
    parts = [
        f"{plural(total, 'finding')} ({', '.join(found[:4])}{', …' if found[4:] else ''})."
        if found
        else "nothing needs attention."
    ]
    if sections[-1].get("flagged"):
        parts.append("The feedback review is due.")
    if unfinished := sum(bool(section["error"]) for section in sections):
        parts = [*parts[not found :], f"{plural(unfinished, 'section')} did not finish."]
    return " ".join(parts)


def as_markdown(pack: Json) -> str:
    lines = [
        f"# Epitype review pack, {pack['today']}",
        "",
        f"{plural(len(pack['vaults']), 'vault')}: {pack['headline']}",
    ]
    *body, review = pack["sections"]
    if clean := [
        each["title"]
        for each in body
        if not (each["examples"] or each["error"]) and each["id"] != _NEXT_STEPS
    ]:
        lines += ["", f"Nothing found: {'; '.join(clean)}."]
    for section in body:
        if section["examples"] or section["error"]:
            lines += _section_lines(section)
    return "\n".join([*lines, *_review_lines(review), ""])


def _section_lines(section: Json) -> list[str]:
    count = section["counts"]["found"]
    lines = ["", f"## {section['title']}" + (f" ({count})" if count else ""), ""]
    if error := section["error"]:
        lines.append(f"This section {'was ' if error.startswith('not') else ''}{_plain(error)}.")
    commands = section["commands"]
    for number, example in enumerate(section["examples"]):
        lines.append(f"- {_plain(example)}")
        if commands and commands[number] not in commands[number + 1 : number + 2]:
            lines.append(f"  Run: {_code(commands[number])}")
    hidden = count - len(section["examples"])
    return lines + ([f"- and {hidden:,} more"] if hidden > 0 else [])


def _review_lines(review: Json) -> list[str]:
    rows = review.get("rows", [])
    lines = ["", f"## {review['title']} ({len(rows)})", ""]
    if review["error"] or not rows:
        return [
            *lines,
            f"This section: {_plain(review['error'])}."
            if review["error"]
            else "Nothing points at any card.",
        ]
    lines += ["**Flagged: time to review these cards.**", ""] if review["flagged"] else []
    lines += ["| " + " | ".join(_COLUMNS) + " |", "|---" * len(_COLUMNS) + "|"]
    for row in rows[:_SHOWN_ROWS]:
        lines.append(
            "| "
            + " | ".join(_plain(str(row[column])).replace("|", "\\|") for column in _COLUMNS)
            + " |"
        )
    return [*lines, "", f"Run: {_code(review['commands'][0])}"]


def _plain(text: str) -> str:
    """Card text must not become HTML or an image when the pack is rendered."""
    return one_line(text).replace("<", "\\<").replace("](", "]\\(")


def _code(command: str) -> str:
    fence = "`"
    while fence in command:
        fence += "`"
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{command}{padding}{fence}"


def save(
    pack: Json,
    vault: Vault,
    elapsed: float,
    out: str | None,
    json_out: str | None,
    state_out: str | None,
) -> str:
    """Write the pack, the state and a log line. Returns the Markdown file's path."""
    path = out or vault.state_path(schedule.PACK)
    errors = {
        str(section["id"]): section["error"] for section in pack["sections"] if section["error"]
    }
    state = {
        "version": 1,
        "completed_at": dates.utc_stamp(zone="+00:00"),
        "completed": time.time(),
        "date": pack["today"],
        "elapsed_seconds": round(elapsed, 2),
        "pack": path,
        "headline": pack["headline"],
        "complete": not errors,
        "section_errors": errors,
        "sections": {str(section["id"]): section["counts"] for section in pack["sections"]},
        "notified_at": None,
    }
    files.write_atomic(path, storable(as_markdown(pack)).encode())
    files.write_atomic(
        json_out or vault.state_path(schedule.PACK_JSON), json.dumps(pack, indent=1).encode()
    )
    files.write_atomic(
        state_out or vault.state_path(schedule.STATE), json.dumps(state, indent=1).encode()
    )
    line = f"{state['completed_at']} {elapsed:.1f}s {pack['headline']}"
    files.append_line(vault.state_path("dream.log"), line, rotate_at=256 * 1024)
    return path
