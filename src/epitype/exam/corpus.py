"""Reading a corpus. One that cannot be trusted to test anything is refused whole."""

from __future__ import annotations

import glob
import os
from collections import Counter
from dataclasses import dataclass

from epitype.base import files, jsonio
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json, list_at, text_at
from epitype.base.text import well_formed
from epitype.gates.worlds import staged

EXPECTATIONS = {
    "recall": ("top_k_contains", "top_k_excludes", "pinned_contains", "pinned_excludes"),
    "abstention": ("top_k_empty",),
    "gate": ("decision", "advice_contains"),
    "stop": ("decision", "reason_contains"),
    "lint": ("exit_code", "violations"),
    "supersession": ("current_only",),
    "capture": ("capture",),
}

_VERDICTS = {
    "gate": ("allow", "deny"),
    "stop": ("allow", "block"),
    "capture": ("filed", "proposed", "none"),
}


@dataclass(frozen=True)
class ExamQuestion:
    id: str
    category: str
    cards: dict[str, str]  # by path in the vault
    files: dict[str, str]  # by path in the project
    input: object
    expect: Json
    subjects: list[str]  # the cards or keys that it tests
    steps: list[Json]  # what the turn did before the input


def load(path: str) -> list[ExamQuestion]:
    """The questions of one file, or of every JSON file in a folder."""
    paths = (
        sorted(glob.glob(os.path.join(glob.escape(path), "*.json")))
        if os.path.isdir(path)
        else [path]
    )
    questions = [question for each in paths for question in _read(each)]
    if not questions:
        raise UsageError(f'{path} holds no questions. It needs {{"questions": [...]}}.')
    repeated, count = Counter(question.id for question in questions).most_common(1)[0]
    if count > 1:
        raise UsageError(f"{path}: the id {repeated!r} is used {count} times. Make each id unique.")
    return questions


def _read(path: str) -> list[ExamQuestion]:
    try:
        text = files.read_text(path)
        if well_formed(text) != text:
            raise ValueError("it is not UTF-8")
        data = _lowered(jsonio.loads(text))
    except (OSError, ValueError) as error:
        raise UsageError(
            f"Cannot read the corpus {path}: {error}. Give a JSON file in UTF-8."
        ) from None
    questions = []
    for number, item in enumerate(list_at(data, "questions"), 1):
        try:
            questions.append(_question(_lowered(item)))
        except ValueError as error:
            raise UsageError(
                f"{path}, question {text_at(item, 'id') or number}: {error}."
            ) from None
    return questions


def _lowered(item: object) -> Json:
    return (
        {key.strip().lower(): value for key, value in item.items()}
        if isinstance(item, dict)
        else {}
    )


def _question(item: Json) -> ExamQuestion:
    category, expect = text_at(item, "category").strip().lower(), _lowered(item.get("expect"))
    if not item.get("id") or "input" not in item:
        raise ValueError('it needs an "id" and an "input"')
    if category not in EXPECTATIONS:
        raise ValueError(f'"category" must be one of {", ".join(EXPECTATIONS)}')
    if not expect or not set(expect) <= set(EXPECTATIONS[category]):
        raise ValueError(f'"expect" takes one or more of {", ".join(EXPECTATIONS[category])}')
    for key in {"decision", "capture"} & set(expect):
        expect[key] = str(expect[key]).strip().lower()
        if expect[key] not in _VERDICTS[category]:
            raise ValueError(f'"{key}" must be one of {", ".join(_VERDICTS[category])}')
    shapes = {
        "gate": (dict,),
        "stop": (dict, str),
        "supersession": (dict,),
        "lint": (list, dict, str),
    }
    if not isinstance(item["input"], shapes.get(category, (str,))):
        raise ValueError(f'"input" has the wrong type for a {category} question')
    setup = _lowered(item.get("setup"))
    subjects = [*list_at(item, "cards"), item.get("card"), item.get("decision_key")]
    return ExamQuestion(
        str(item["id"]),
        category,
        _files(list_at(setup, "vault_cards")),
        _files(list_at(setup, "files")),
        item["input"],
        expect,
        [subject for subject in subjects if isinstance(subject, str)],
        [_step(step) for step in list_at(setup, "steps")],
    )


def _step(item: object) -> Json:
    """Text is steps as in a rule's examples. What a command leaves on disk is under `files`."""
    if isinstance(item, str) and staged.is_steps(item):
        return {"steps": item}
    step = _lowered(item)
    if sum(bool(text_at(step, verb)) for verb in ("write", "read", "shell")) != 1:
        raise ValueError('each of the "steps" needs one of "write", "read" and "shell"')
    written = [{"path": step["write"], "content": "", **step}] if "write" in step else []
    return {**step, "files": _files([*written, *list_at(step, "files")])}


def _files(items: list[object]) -> dict[str, str]:
    found = {}
    for item in map(_lowered, items):
        path = text_at(item, "path").replace("\\", "/")
        if not path or path.startswith("/") or ":" in path or ".." in path.split("/"):
            raise ValueError(f"the setup path {path!r} must be relative, without `..`")
        if not isinstance(item.get("content"), str):
            raise ValueError(f'the setup file {path} needs a "content"')
        found[path] = item["content"]
    return found
