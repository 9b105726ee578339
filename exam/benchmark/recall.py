"""What the prompt hook recalls, and when it stays silent."""

import json
import os
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmark.rig import EXAM, Rig, rig

Query = dict[str, Any]
Results = dict[tuple[str, bool], list[bool]]

# A card about these applies in any project, so such a prompt is no test of silence.
_WORKFLOW = re.compile("commit|push|release|readme|ticket|plan|test|task", re.IGNORECASE)


def _recalled(each: Rig, prompts: list[str]) -> list[list[str]]:
    def ask(prompt: str) -> list[str]:
        output = json.loads(each.hook("UserPromptSubmit", prompt=prompt).stdout or "{}")
        context = output.get("hookSpecificOutput", {}).get("additionalContext", "")
        return [Path(path).stem for path in re.findall(r"^  Card: (.*)$", context, re.MULTILINE)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(ask, prompts))


def _ask(each: Rig, queries: list[Query], results: Results, verbose: bool) -> None:
    """A query with no relevant card is right if nothing is recalled."""
    each.command("install", "--dream", "off")
    each.command("search", "build", each.vault)
    answers = _recalled(each, [query["text"] for query in queries])
    for query, recalled in zip(queries, answers, strict=True):
        relevant = set(query["relevant"])
        right = bool(relevant.intersection(recalled[:5])) if relevant else not recalled
        results[query.get("kind", "all"), bool(relevant)].append(right)
        if verbose and not right:
            print(f"  {query['text'][:100]!r} -> {recalled}")


def _report(name: str, results: Results) -> None:
    for (kind, answerable), values in results.items():
        print(
            f"{name}, {kind}: {'hit@5' if answerable else 'silent'} "
            f"{sum(values) / len(values):.3f} ({sum(values)} of {len(values)})"
        )


def _silent_on(prompts: list[str], kind: str) -> list[Query]:
    return [{"text": text, "relevant": [], "kind": kind} for text in prompts]


def _score(name: str, vaults: list[dict[str, Any]], off_topic: list[str], verbose: bool) -> None:
    results: Results = defaultdict(list)
    for vault in vaults:
        with rig() as each:
            for card in vault["cards"]:
                each.write_card(
                    card["id"], card["text"], card.get("body", card["text"]) * card.get("repeat", 1)
                )
            _ask(each, vault["queries"] + _silent_on(off_topic, "off-topic"), results, verbose)
    _report(name, results)


def _score_real(folder: Path, verbose: bool) -> None:
    """Real memory folders, with their own prompts and with those typed in other projects."""
    own, others = (
        [json.loads(line) for line in (folder / name).read_text("utf-8").splitlines()]
        for name in ("recall.jsonl", "prompts.jsonl")
    )
    typed = [
        row["prompt"]
        for row in others
        if row["lang"] == "en"
        and len(row["prompt"]) < 1_200
        and not _WORKFLOW.search(row["prompt"])
    ]
    results: Results = defaultdict(list)
    for repository, cards in json.loads((folder / "vaults.json").read_text("utf-8")).items():
        queries = [
            {
                "text": row["prompt"],
                "relevant": [Path(name).stem for name in row["relevant"]],
                "kind": "task" if row["relevant"] else "short and ordinary",
            }
            for row in own
            if row["repo"] == repository
        ]
        with rig() as each:
            for name, text in cards.items():
                (each.vault / name).write_text(text, "utf-8")
            _ask(each, queries + _silent_on(typed, "typed in other projects"), results, verbose)
    _report("real", results)


def run(retrieval: Path | None, real: Path | None, verbose: bool) -> None:
    if real:
        _score_real(real, verbose)
    for path in sorted((EXAM / "recall").glob("*.json")):
        _score(path.stem, json.loads(path.read_text("utf-8"))["vaults"], [], verbose)
    for path in sorted(retrieval.glob("*.json")) if retrieval else ():
        off_topic = path.with_name(f"offtopic-{path.stem.rpartition('-')[2]}.txt")
        prompts = (
            off_topic.read_text("utf-8").splitlines() if path.stem.startswith("locomo") else []
        )
        _score(path.stem, json.loads(path.read_text("utf-8"))["vaults"], prompts, False)
