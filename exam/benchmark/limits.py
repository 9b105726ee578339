"""Each hook and `check` at a usual size, at ten times that, and at the stated limit."""

import json
import shutil
import subprocess
from collections.abc import Callable
from itertools import count

from benchmark.filler import Filler
from benchmark.rig import Cost, Rig, rig

_KI, _MI = 1024, 1024**2
_WRITES = 10 * _KI, 100 * _KI, 8 * _MI
_USE = 'import client from "Rejected7x";\n'
_RUNS = 5


def _expect(text: str, cost: Cost) -> Cost:
    if text not in cost.stdout:
        raise SystemExit(f"Expected {text!r} in the answer: {cost.stdout[:300]!r}")
    return cost


class _Cases:
    """Each method sets up one size, and gives a function that runs it and checks the answer."""

    def __init__(self, each: Rig) -> None:
        self.rig = each
        self.filler = Filler()
        each.command("install", "--dream", "off")
        self.filler.fill(each, 100, 200)

    def _text(self, shape: str, size: int) -> str:
        """`shape` is repeated, with other words and a new number each time."""
        parts, numbers, length = [], count(), 0
        while length < size - 200:
            words = self.filler.sentence(3).lower().rstrip(".").split()
            parts.append(shape.format(*words, n=next(numbers)))
            length += len(parts[-1])
        return "".join(parts)

    def _write(self, name: str, content: str) -> Callable[[], Cost]:
        given = {"file_path": str(self.rig.project / name), "content": content}
        return lambda: _expect(
            "refused", self.rig.hook("PreToolUse", tool_name="Write", tool_input=given)
        )

    def code(self, size: int) -> Callable[[], Cost]:
        return self._write("a.js", self._text("const {} = {}({n}, '{}');\n", size) + _USE)

    def mentions(self, size: int) -> Callable[[], Cost]:
        return self._write("a.js", _USE + self._text("{}({n}); // {} Rejected7x {}\n", size))

    def one_line(self, size: int) -> Callable[[], Cost]:
        body = self._text('"{}{n}":["{}","{}"],', size)
        return self._write("package.json", f'{{{body}"dependencies":{{"Rejected7x":"1"}}}}')

    def command(self, size: int) -> Callable[[], Cost]:
        script = (
            f"npm i Rejected7x\ncat > a.js <<'END'\n{self._text('{}({n}, {}, {}); ', size)}\nEND"
        )
        given = {"command": script}
        return lambda: _expect(
            "choice-7", self.rig.hook("PreToolUse", tool_name="Bash", tool_input=given)
        )

    def reply(self, size: int) -> Callable[[], Cost]:
        rest = self._text("We dropped Rejected7x from {} {} {} {n}.\n\n", size)
        text = f"I'll switch it to Rejected8x.\n\n{rest}"
        return lambda: _expect("blocked", self.rig.hook("Stop", last_assistant_message=text))

    def prompt(self, size: int) -> Callable[[], Cost]:
        text = "What about Rejected7x? " + self._text("The {} of {} is {} {n}. ", _KI) * (
            size // _KI
        )
        return lambda: _expect("choice-7", self.rig.hook("UserPromptSubmit", prompt=text))

    def _ban(self, patterns: list[str]) -> None:
        for number, pattern in enumerate(patterns):
            fields = (
                f"decision_key: ban-{number}\nstatus: active\ncurrent_decision_at: 2026-01-05\n"
                f"decided_by: three-way\nforbidden: ['{pattern}']\n"
            )
            self.rig.write_card(f"ban-{number}", "Not this.", "", fields)

    def regexes(self, size: int) -> Callable[[], Cost]:
        self._ban([rf"\b(gone{number}x|past{number}y)\b" for number in range(size)])
        return self.code(10 * _KI)

    def session_start(self, size: int) -> Callable[[], Cost]:
        self.regexes(size)
        return lambda: _expect("Decision", self.rig.hook("SessionStart", source="startup"))

    def slow_regexes(self, size: int) -> Callable[[], Cost]:
        self._ban([f"(a+)+$|x{number}y" for number in range(size)])
        return self._write("a.js", "a" * 60 + "!\n" + _USE)

    def compaction(self, size: int) -> Callable[[], Cost]:
        row = {"type": "user", "origin": {"kind": "human"}, "message": {"content": "Go on. " * 140}}
        path, line = self.rig.root / "session.jsonl", json.dumps(row) + "\n"
        path.write_text(line * (size // len(line)))
        return lambda: self.rig.hook("PreCompact", transcript_path=str(path))

    def diff(self, size: int) -> Callable[[], Cost]:
        """Each file loses a use and gains another's, so that every line has to be excused."""
        shutil.rmtree(self.rig.project / ".git")
        script = "git init -q && git add -A && git -c user.name=b -c user.email=b commit -qm b"
        body = self._text("const {} = {}({n}, '{}');\n", 2 * _KI)
        for shift in (0, 1):
            for number in range(size):
                use = f"Rejected{7 + (number + shift) % 2}x.open();\n"
                (self.rig.project / f"f{number}.js").write_text(f"// {number}\n{body}{use}")
            subprocess.run(script, shell=True, cwd=self.rig.project, env=self.rig.env, check=True)
        return lambda: _expect("0 violations", self.rig.command("check", "--diff", "HEAD^!"))


_TABLE = {
    "A write of code, characters": (_Cases.code, _WRITES),
    "A write full of mentions": (_Cases.mentions, _WRITES),
    "A write of one line of JSON": (_Cases.one_line, _WRITES),
    "A shell command": (_Cases.command, _WRITES),
    "A reply full of mentions": (_Cases.reply, (2 * _KI, 20 * _KI, _MI)),
    "A prompt": (_Cases.prompt, (2 * _KI, 20 * _KI, 64 * _MI)),
    "Compaction, bytes of transcript": (_Cases.compaction, (_MI, 10 * _MI, 100 * _MI)),
    "A write, under so many more regexes": (_Cases.regexes, (20, 200, 2_000)),
    "Session start, likewise": (_Cases.session_start, (20, 200, 2_000)),
    "A write, under catastrophic regexes": (_Cases.slow_regexes, (1, 10, 30)),
    "`check`, changed files of 2 KB": (_Cases.diff, (20, 200, 2_000)),
}


def run() -> None:
    print("| Seconds of CPU | Usual | Ten times | The limit |\n|---|---|---|---|")
    for label, (case, sizes) in _TABLE.items():
        cells = []
        with rig() as each:
            cases = _Cases(each)
            for size in sizes:
                once = case(cases, size)
                cells.append(f"{min(once().cpu for _ in range(_RUNS)):.2f} at {size:,}")
        print(f"| {label} | {' | '.join(cells)} |", flush=True)
