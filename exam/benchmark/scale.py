"""The fact graph at size, the dream, and harvest."""

import json
import subprocess
import time
from typing import Any

from benchmark.filler import Filler
from benchmark.rig import percentile, rig

_SAMPLES = 300


def _request(tool: str, **arguments: Any) -> dict[str, Any]:
    params = {"name": tool, "arguments": {"scope": "shared", **arguments}}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


def episode_request(
    filler: Filler, number: int, facts: int, assume_new: bool = True
) -> dict[str, Any]:
    """Facts among a hub that every episode shares and entities that are mostly new."""
    names = [
        "the platform",
        *{" ".join(filler.random.sample(filler.words, 2)) for _ in range(min(facts, 40))},
    ]
    stated = []
    for index in range(facts):
        source, target = filler.random.sample(names, 2)
        edge = {"source": source, "target": target, "relation_type": f"relation {number} {index}"}
        stated.append(
            {**edge, "fact": f"{source} {filler.sentence(8)} {target}", "confidence": "extracted"}
        )
    entities = [{"name": name, "type": "thing"} for name in names]
    return _request("write_episode", entities=entities, facts=stated, assume_new=assume_new)


def facts(count: int) -> None:
    filler = Filler()
    with rig() as each:
        each.command("install", "--dream", "off")
        argv = [*each.program, "mcp", "--host", "claude"]
        with subprocess.Popen(
            argv,
            cwd=each.project,
            env=each.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:

            def timed(request: dict[str, Any], expected: str) -> float:
                started = time.perf_counter()
                print(json.dumps(request), file=server.stdin, flush=True)
                reply = json.loads(
                    json.loads(server.stdout.readline())["result"]["content"][0]["text"]
                )
                if not reply.get(expected):
                    raise SystemExit(f"The server gave the wrong answer: {reply}")
                return time.perf_counter() - started

            for number in range(count // 200):
                timed(episode_request(filler, number, 200), "stored")
            times = {
                "query": [
                    timed(_request("query_memory", query=filler.sentence(6) + " platform"), "facts")
                    for _ in range(_SAMPLES)
                ],
                "write": [
                    timed(episode_request(filler, -n, 1, assume_new=False), "edges_created")
                    for n in range(_SAMPLES)
                ],
            }
        for label, values in times.items():
            print(
                f"{count:,} facts, {label}: median {percentile(values, 0.5) * 1000:.1f} ms, "
                f"p95 {percentile(values, 0.95) * 1000:.1f} ms"
            )


def upkeep() -> None:
    for size in (5_000, 10_000, 20_000):
        with rig() as each:
            Filler().fill(each, size, 200)
            print(
                f"Dream over {size:,} cards: {each.command('dream', each.vault).cpu:.1f} s of CPU"
            )
    with rig() as each:
        common = {"cwd": str(each.project), "sessionId": "s", "timestamp": "2026-01-05T10:00:00Z"}
        rows = [
            {
                "type": "user",
                "origin": {"kind": "human"},
                "message": {"content": "Add a spinner to the checkout button."},
            },
            {
                "type": "assistant",
                "message": {"content": [{"type": "text", "text": "Done. " * 500}]},
            },
            {
                "type": "user",
                "toolUseResult": {"stdout": "line\n" * 6_000},
                "message": {"content": []},
            },
        ]
        block = "".join(json.dumps({**row, **common}) + "\n" for row in rows)
        with (each.vault.parent / "s.jsonl").open("w") as transcript:
            transcript.writelines(block for _ in range(1024**3 // len(block) + 1))
        cost = each.command("harvest")
        print(
            f"Harvest of 1 GiB: {cost.cpu:.1f} s of CPU, "
            f"{cost.megabytes:.0f} MB. {cost.stdout.strip()}"
        )
