"""What the prompt hook recalls, and when it stays silent."""

import json
import os
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmark.rig import EXAM, Rig, rig


def _recalled(each: Rig, prompts: list[str]) -> list[list[str]]:
    def ask(prompt: str) -> list[str]:
        output = json.loads(each.hook("UserPromptSubmit", prompt=prompt).stdout or "{}")
        context = output.get("hookSpecificOutput", {}).get("additionalContext", "")
        return [Path(path).stem for path in re.findall(r"^  Card: (.*)$", context, re.MULTILINE)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(ask, prompts))


def _score(name: str, vaults: list[dict[str, Any]], off_topic: list[str], verbose: bool) -> None:
    """A query with no relevant card is right if nothing is recalled."""
    results = defaultdict(list)
    for vault in vaults:
        queries = vault["queries"] + [
            {"text": text, "relevant": [], "kind": "off-topic"} for text in off_topic
        ]
        with rig() as each:
            for card in vault["cards"]:
                each.write_card(
                    card["id"], card["text"], card.get("body", card["text"]) * card.get("repeat", 1)
                )
            each.command("install", "--dream", "off")
            answers = _recalled(each, [query["text"] for query in queries])
        for query, recalled in zip(queries, answers, strict=True):
            right = (
                bool(set(query["relevant"]) & set(recalled[:5]))
                if query["relevant"]
                else not recalled
            )
            results[query.get("kind", "all"), bool(query["relevant"])].append(right)
            if verbose and not right:
                print(f"  {query['text'][:100]!r} -> {recalled}")
    for (kind, answerable), values in results.items():
        print(
            f"{name}, {kind}: {'hit@5' if answerable else 'silent'} "
            f"{sum(values) / len(values):.3f} ({sum(values)} of {len(values)})"
        )


def run(retrieval: Path | None, verbose: bool) -> None:
    for path in sorted((EXAM / "recall").glob("*.json")):
        _score(path.stem, json.loads(path.read_text("utf-8"))["vaults"], [], verbose)
    for path in sorted(retrieval.glob("*.json")) if retrieval else ():
        off_topic = path.with_name(f"offtopic-{path.stem.rpartition('-')[2]}.txt")
        prompts = (
            off_topic.read_text("utf-8").splitlines() if path.stem.startswith("locomo") else []
        )
        _score(path.stem, json.loads(path.read_text("utf-8"))["vaults"], prompts, False)
