"""The speed and memory of `audit`, and the tokens that Epitype adds to a session."""

import json
import re
from pathlib import Path

from benchmark.rig import Rig, rig
from epitype.adopt import presets
from epitype.hosts import history
from epitype.hosts.setup.servers import INSTRUCTIONS
from epitype.mcp.server import TOOLS

_CHARS_PER_TOKEN = 4
_DAY = re.compile(r'(?<="timestamp":")(\d{4})(?=-)')


def audit(folder: Path, megabytes: list[int]) -> None:
    """A further copy of a transcript is set in another year, so that its turns are judged too."""
    records = [found for path in folder.rglob("*.jsonl") if (found := history.open_any(str(path)))]
    if not records:
        raise SystemExit(f"{folder} holds no transcript.")
    with rig() as each:
        size = count = 0
        for wanted in sorted(megabytes):
            while size < wanted * 10**6:
                copy, index = divmod(count, len(records))
                record = records[index]
                text = Path(record.path).read_text("utf-8", "replace")
                text = text.replace(record.cwd, str(each.project))
                text = _DAY.sub(lambda year: str(int(year[0]) + 4 * copy), text)  # noqa: B023
                text = text.replace(record.session_id, f"session-{count}")
                path = _place(each, record.host.name, count)
                path.parent.mkdir(parents=True, exist_ok=True)
                size, count = size + path.write_bytes(text.encode()), count + 1
            cost = each.command("audit", "--since", "2000-01-01")
            print(
                f"{size / 10**6:,.0f} MB in {count:,} files: {size / 10**6 / cost.cpu:.0f} MB a "
                f"second of CPU, {cost.megabytes:.0f} MB of memory; {cost.stdout.splitlines()[0]}"
            )


def _place(each: Rig, host: str, number: int) -> Path:
    return {
        "claude": each.vault.parent / f"{number}.jsonl",
        "codex": each.root / f".codex/sessions/2026/01/01/rollout-2026-01-01-{number}.jsonl",
        "pi": each.root / f".pi/agent/sessions/project/{number}.jsonl",
        "copilot": each.root / f".copilot/session-state/{number}/events.jsonl",
    }[host]


def tokens() -> None:
    def at_start() -> str:
        answer = json.loads(each.hook("SessionStart", source="startup").stdout or "{}")
        return answer.get("hookSpecificOutput", {}).get("additionalContext", "")

    with rig() as each:
        each.command("install", "--dream", "off")
        texts = {"The MCP server's instructions": INSTRUCTIONS, "Start, with no rule": at_start()}
        each.command("decide", "orders-db", "Orders stay in PostgreSQL.", "--forbid", "MongoDB")
        texts["Start, with one rule"] = at_start()
        each.command("preset", *presets.every())
        texts[f"Start, with {len(presets.every())} ready-made rules more"] = at_start()
    texts["The tools' names"] = " ".join(f"mcp__epitype__{name}" for name in TOOLS)
    texts["The tools' schemas"] = json.dumps([tool.listing() for tool in TOOLS.values()])
    for name, text in texts.items():
        print(f"{name}: {len(text):,} characters, about {len(text) // _CHARS_PER_TOKEN:,} tokens")
