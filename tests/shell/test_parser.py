import random
import shlex
import time

import pytest

from epitype.bans.in_commands import shell_use
from epitype.language.terms import Term
from epitype.shell import effects
from epitype.shell.commands import simple_commands

PIECES = [
    *"\"'`#\\ \n;|&()<>{}$,=*!\0",
    *"$( $(( )) ${ $' <( << <<< && || @' '@ -c -i -m -- - a=b $a".split(),
    *(f" {word} " for word in "if then fi for in do done case esac [[ ]] exit set cd".split()),
    *(f" {word} " for word in "sh eval ssh find -exec xargs git mv sed tee printf python".split()),
]


def ask_everything(script, is_powershell=False):
    for run in effects.runs(script, "/no/such/folder", is_powershell):
        assert run.edits_by_hand or not (run.edits() or run.edits_unnamed or run.searched())
        assert {run.succeeded(True), run.succeeded(False), run.is_generator} <= {True, False, None}
        assert all(isinstance(each, str) for each in run.reads() + run.outputs())
        assert isinstance(run.printed() + run.commit_message, str)
        assert run.amounts_to("git mv -f") or not run.matches("git mv -f")


@pytest.mark.parametrize("is_powershell", [False, True])
def test_any_text_is_read(is_powershell):
    chance = random.Random(1)
    for _ in range(3000):
        ask_everything("".join(chance.choices(PIECES, k=chance.randint(1, 14))), is_powershell)


def test_quoted_words_come_back_as_they_were_however_the_command_is_nested():
    chance = random.Random(2)
    frames = ["( {} )", "{{ {}; }}", "a && {} | b", "if a; then {}; fi", 'a "$( {} )"', "a\n{} # b"]
    for _ in range(500):
        words = ["tool", *("".join(chance.choices(PIECES, k=3)) for _ in range(3))]
        script = shlex.join(words)
        for frame in chance.choices(frames, k=3):
            is_handed_on = "#" in frame or chance.random() < 0.1
            script = frame.format(script)
            script = f"sh -c {shlex.quote(script)}" if is_handed_on else script
        assert words in [command.words for command in simple_commands(script)], script


def test_what_a_status_proves_is_true_of_every_way_to_get_that_status():
    chance = random.Random(3)
    for _ in range(300):
        joiners = chance.choices([";", "&&", "||"], k=3)
        script = "a {} b {} c {} d".format(*joiners)
        runs = effects.runs(script, "/")
        for bits in range(16):
            own = [bool(bits >> at & 1) for at in range(4)]
            seen, ok = [], True
            for joiner, result in zip([";", *joiners], own, strict=True):
                is_run = joiner == ";" or ok == (joiner == "&&")
                seen.append(result if is_run else None)
                ok = result if is_run else ok
            for run, truth in zip(runs, seen, strict=True):
                assert run.succeeded(ok) in (None, truth), script


@pytest.mark.parametrize(
    "piece",
    ["cat | ", "tee a | ", "xargs rm | ", "a && ", "cd a; ", "a=$a$a.; ", "(a); ", "$(", "sudo "],
)
def test_time_grows_in_step_with_the_script(piece):
    def seconds(count):
        start = time.process_time()
        ask_everything(piece * count + "a")
        shell_use(piece * count + "a", Term("yarn"))
        return time.process_time() - start

    assert seconds(3000) < 25 * seconds(300) + 0.2
