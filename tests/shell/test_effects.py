import os

import pytest

from epitype.shell import effects

ROOT = os.path.abspath("/project")


def rel(paths):
    return [os.path.relpath(path, ROOT).replace(os.sep, "/") for path in paths]


def the(program, script, cwd=ROOT):
    return [run for run in effects.runs(script, cwd) if run.program == program][-1]


def by_hand(script, is_powershell=False):
    """The named files, whether there are others, and where those come from."""
    runs = [run for run in effects.runs(script, ROOT, is_powershell) if run.edits_by_hand]
    return (
        rel(path for run in runs for path in run.edits()),
        any(run.edits_unnamed for run in runs),
        rel(path for run in runs for path in run.searched()),
    )


@pytest.mark.parametrize(
    "launcher",
    [
        "sudo -u app",
        "CI=1 env -u X A=b timeout -k 5 60s",
        "npx -y",
        "uv run --extra dev",
        "uv --project api run python3.12 -W error -m",
        "corepack pnpm --filter web exec",
        "rtk",
        "rtk proxy",
        "mise exec python@3.12 --",
        "bundle exec",
        "docker compose -f ci.yml exec -T -e A=b web",
        "kubectl -n ci exec pod --",
        "ls | xargs -n 1",
        "coverage run -m",
    ],
)
def test_launchers_are_taken_off(launcher):
    assert the("pytest", f"{launcher} pytest -q tests").arguments == ["-q", "tests"]


@pytest.mark.parametrize("options", ["-P", "-C web -c a=b", "--git-dir .git", "--no-pager"])
def test_arguments_start_at_the_subcommand(options):
    run = the("git", f"git {options} commit -nm fix a.py")
    assert run.is_git("commit")
    assert run.has_flag("--no-verify")
    assert (run.option("--message"), run.operands) == ("fix", ["commit", "a.py"])


@pytest.mark.parametrize(
    ("script", "folder"),
    [
        ("cd web && git status", "web"),
        ("(cd web && ls); git status", "."),
        ("(cd web && git status)", "web"),
        ("{ cd web; }; git status", "web"),
        ("cd web; cd -; git status", "."),
        ("pushd a; pushd b; popd; git status", "a"),
        ("x=$(cd web; pwd); git status", "."),
        ("bash -c 'cd web'; git status", "."),
        ("cd web | cat; git status", "."),
        ("git -C a -C b status", "a/b"),
        ("git log -C web", "."),
        ('D=web; export E="$D/ui"; cd "${E}" && git status', "web/ui"),
        ("D=a; (D=b); cd $D; git status", "a"),
    ],
)
def test_the_folder_is_followed(script, folder):
    assert rel([the("git", script).cwd]) == [folder]


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("sed -Ei 's/a/b/' a b", "a b"),
        ("sed -i '' -e s/a/b/ -e s/c/d/ a", "a"),
        ("sed --in-place=.bak s/a/b/ a", "a"),
        ("perl -0777pi -e 's/a/b/' a", "a"),
        ("awk -i inplace '{print}' a", "a"),
        ("git -C web mv a b", "web/b web/a"),
        ("mv a b gen/", "gen/a gen/b a b"),
        ("cp -t gen src/a", "gen/a"),
        ("rm -rf gen/{a,b}.ts 'x{1,2}' no/*.ts", "gen/a.ts gen/b.ts x{1,2} no/*.ts"),
        ("cat > a <<'EOF'\nrm b\nEOF", "a"),
        ("grep -v x a | sort | tee b > /dev/null", "b"),
        ("{ echo a; cat b; } > c", "c"),
        ("for x in 1 2; do echo $x; done >> c", "c"),
        ('F="a b"; rm $F', "a b"),
        ("case $x in a) rm b;; *) touch c;; esac", "b c"),
        ("git apply <<EOF\n--- a/x\n+++ /dev/null\nEOF", "x"),
    ],
)
def test_files_that_the_text_names(script, named):
    assert by_hand(script) == (named.split(), False, [])


@pytest.mark.parametrize(
    ("script", "named", "searched"),
    [
        ("grep -rl x gen | sort | xargs sed -i s/a/b/", "", "gen"),
        ("git ls-files gen | xargs -I % sh -c 'rm %'", "", "gen"),
        ("find gen lib -name '*.ts' -exec sed -i s/a/b/ {} +", "", "gen lib"),
        ("cd web; find gen -delete", "", "web/gen"),
        ('for f in gen/*.ts; do echo x >> "$f"; done', "", "gen/*.ts"),
        ('find gen | while read f; do rm "$f"; done', "", "gen"),
        ('while read f; do rm "$f"; done < <(find gen)', "", "gen"),
        ("sed -i s/a/b/ $(rg -l x gen)", "", "gen"),
        ("f=a; if x; then f=b; fi; rm $f", "", ""),
        ('cd "$ROOT" && touch a', "", ""),
        ("git apply fix.patch", "", ""),
        ("python3 -c \"open('gen/a.ts', 'w').write(open('b.ts').read())\"", "gen/a.ts", ""),
        ("node <<EOF\nrequire('a/b').writeFileSync('c.js', s.replace('d.e', ''))\nEOF", "c.js", ""),
        ("uv run python - <<EOF\np = Path('a.py')\np.write_text('''x 'b.py' ''')\nEOF", "a.py", ""),
    ],
)
def test_files_that_the_text_leaves_open(script, named, searched):
    assert by_hand(script) == (named.split(), True, searched.split())


@pytest.mark.parametrize(
    ("script", "named"),
    [
        (r"Set-Content -Path gen/a.ts -Value 'it''s'", "gen/a.ts"),
        ("(Get-Content a) -replace 'x','y' | set-content a -Encoding utf8", "a"),
        ("@'\nrm b\n'@ | Out-File a", "a"),
        ('"x" > a; git status 2>$null', "a"),
        ("Remove-Item -Recurse -Force a, b", "a b"),
        ("Move-Item -Path a -Destination b", "b a"),
        ("$p = 'a'; Set-Location web; Add-Content $p x", "web/a"),
        ("if (Test-Path a) { Copy-Item a b }", "b"),
        ("New-Item -ItemType Directory a; New-Item b", "b"),
    ],
)
def test_powershell_edits(script, named):
    assert by_hand(script, is_powershell=True) == (named.split(), False, [])


def test_powershell_pipes_names_to_a_cmdlet():
    assert by_hand("Get-ChildItem gen | % { Remove-Item $_ }", True) == ([], True, ["gen"])


def test_a_glob_gives_every_file_that_it_matches(tmp_path):
    for number in range(250):
        (tmp_path / f"{number}.ts").touch()
    assert len(the("rm", "rm *.ts", str(tmp_path)).edits()) == 250


@pytest.mark.parametrize(
    "script",
    [
        "make gen > a",
        "make | tee a",
        "git show HEAD:a > a",
        "npx prettier --write .",
        "./scripts/gen",
        "bash scripts/gen.sh",
        "git checkout a",
        "git stash",
        "pnpm install",
        "docker exec web rm a",
        "python -c 'import sys; sys.stdout.write(open(\"a.py\").read())'",
    ],
)
def test_generators_edit_nothing_by_hand(script):
    runs = effects.runs(script, ROOT)
    assert any(run.is_generator for run in runs)
    assert not any(run.edits_by_hand for run in runs)


@pytest.mark.parametrize(
    "script",
    [
        "git add -A && git commit -m 'a > b' && git push 2>&1 | tail -3",
        "git stash list; git worktree list; gh pr view 1",
        "sed -n 1,5p a; grep -i x a > /dev/null; find . -exec cat {} +",
        "bash -c 'ls'; [[ a > b && c ]]; echo $((1 << 2)); X=(a b)",
        "git rm --cached a; git apply --check b",
        "ssh host 'rm a'",
    ],
)
def test_commands_that_change_no_file(script):
    assert not any(run.is_generator or run.edits_by_hand for run in effects.runs(script, ROOT))


@pytest.mark.parametrize(
    ("script", "if_ok", "if_failed"),
    [
        ("pytest", True, False),
        ("cd a && export X=1 && timeout 9 pytest && echo ok", True, False),
        ("pytest && ruff check", True, None),
        ("ruff check; pytest", True, False),
        ("pytest; git status", None, None),
        ("pytest 2>&1 | tail", None, None),
        ("set -o pipefail; pytest | tail", True, False),
        ("set -o pipefail && pytest | grep x", True, None),
        ("set -o pipefail; set +o pipefail; pytest | tail", None, None),
        ("pytest || true", None, False),
        ("ruff check || pytest", None, False),
        ("pytest &", None, None),
        ("if pytest; then echo ok; fi", None, None),
        ("for x in a b; do pytest; done", None, None),
        ("! pytest", False, True),
        ("set -euo pipefail\npytest | tail\necho done", True, False),
        ("set -e; pytest; ruff check", True, None),
        ("set -e; pytest && ruff check; echo", None, None),
        ("pytest || { echo no; exit 1; }; echo", True, False),
        ("test -f a || exit 0; pytest", None, None),
        ("(cd a && pytest) > log", True, False),
        ("bash -ec 'pytest; echo'", True, False),
        ("echo $(pytest)", None, None),
        ("out=$(pytest)", True, False),
        ("docker exec -d web pytest", None, None),
        ("t() { pytest; }", None, None),
    ],
)
def test_what_the_exit_status_proves(script, if_ok, if_failed):
    run = the("pytest", script)
    assert (run.succeeded(True), run.succeeded(False)) == (if_ok, if_failed)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("git commit -am 'Costs $5' -m Why", "Costs $5\n\nWhy"),
        ("git commit --message=Fix --trailer 'A: b'", "Fix\n\nA: b"),
        ("git commit -m \"$(cat <<'EOF'\nIt's `x` (new)\nEOF\n)\"", "It's `x` (new)"),
        ("echo Fix | git commit -F -", "Fix"),
        ('M=Fix; git merge -m "$M" topic', "Fix"),
        ('git commit -m "Fix $X"', ""),
        ('git commit --message="$(cat a)"', ""),
        ("git commit -F - <<EOF\n$X\nEOF", ""),
        ("git commit --amend --no-edit", ""),
    ],
)
def test_a_commits_message(script, message):
    assert the("git", script).commit_message == message


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("echo -n a b > f", "a b"),
        (r"printf '%s\n' a b > f", "a\nb\n"),
        ("cat <<EOF | tee f\na\nEOF", "a\n"),
        ("make | tee f", ""),
    ],
)
def test_what_is_printed(script, text):
    assert effects.runs(script, ROOT)[-1].printed() == text


def test_a_temporary_folder_is_outside_the_project():
    run = the("touch", 'tmp=$(mktemp -d); cd "$tmp" && touch a')
    assert not run.edits_unnamed
    assert not run.edits()[0].startswith(ROOT)


def test_pull_requests():
    run = the("gh", "gh -R a/b pr merge 1 --squash -b Why")
    assert (run.writes_pull_request, run.option("--body")) == (True, "Why")
    assert not the("gh", "gh pr view 1").writes_pull_request
