import pytest

from epitype import hosts
from epitype.base import files
from epitype.hosts import patch
from epitype.hosts.base import Answer
from epitype.hosts.steps import Question
from support.world import DATA, IMPORT, put

CHANGE = {"filePath": "a.js", "oldString": "let a;", "newString": IMPORT}
IN_A = {"relative_path": "a.js"}


def steps(host, tool, arguments, cwd="/p"):
    payload = {"tool_name": tool, "tool_input": arguments, "cwd": str(cwd)}
    return hosts.get(host).event("pre-tool-use", payload).steps()


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("mcp__serena__create_text_file", {**IN_A, "content": IMPORT}),
        ("mcp__serena__replace_content", {**IN_A, "needle": "let a;", "repl": IMPORT}),
        (
            "mcp__serena__replace_content",
            {**IN_A, "needle": "l.*", "repl": IMPORT, "mode": "regex"},
        ),
        ("mcp__serena__insert_before_symbol", {**IN_A, "name_path": "a", "body": IMPORT}),
        ("mcp__serena__replace_lines", {**IN_A, "content": IMPORT}),
        ("mcp__idea__create_new_file", {"pathInProject": "a.js", "text": IMPORT}),
        ("mcp__idea__replace_file_text_by_path", {"pathInProject": "a.js", "text": IMPORT}),
        ("mcp__files__writeFile", {"path": "a.js", "contents": IMPORT}),
        ("mcp__files__append-file", {"path": "a.js", "content": IMPORT}),
        ("mcp__fast__edit_file", {"target_file": "a.js", "code_edit": IMPORT}),
        ("mcp__ed__str_replace_editor", {**IN_A, "command": "create", "file_text": IMPORT}),
        ("mcp__ed__str_replace_editor", {**IN_A, "command": "insert", "new_str": IMPORT}),
        ("my_own_server_create_text_file", {**IN_A, "content": IMPORT}),
        ("edit_notebook_file", {"filePath": "a.js", "editType": "insert", "newCode": IMPORT}),
        ("replace_string_in_file", CHANGE),
        ("multi_replace_string_in_file", {"replacements": [CHANGE]}),
        ("insert_edit_into_file", {"filePath": "a.js", "code": IMPORT}),
    ],
)
def test_an_editors_write_is_a_step(tmp_path, tool, arguments):
    put(tmp_path / "a.js", "let a;\n")
    (write,) = steps("claude", tool, arguments, tmp_path)
    before, after = write.resolve()
    assert (write.path, IMPORT in before, IMPORT in after) == (str(tmp_path / "a.js"), False, True)


@pytest.mark.parametrize(
    "tool", "search_in_files create_directory create_review_comment create_page kv_delete".split()
)
def test_a_tool_that_only_names_a_path_is_no_write(tool):
    assert steps("claude", f"mcp__any__{tool}", {"path": "a.js", "body": IMPORT}) == []


@pytest.mark.parametrize(
    "script", ["npm i mongoose && apply_patch <<E\nE", "apply_patch <<E\nE\nnpm i mongoose"]
)
def test_a_script_with_a_patch_in_it_is_still_a_command(orders, script):
    assert "orders-db" in orders.shell(script, host="codex").context


def test_an_editors_writes_are_gated_and_its_searches_are_not(orders):
    def is_refused(tool, **arguments):
        return bool(orders.tool(f"mcp__serena__{tool}", {**IN_A, **arguments}).refusal)

    put(orders.project / "a.js", "let a;\n")
    assert is_refused("replace_symbol_body", body=IMPORT)
    assert not is_refused("search_for_pattern", substring_pattern=IMPORT)
    put(orders.project / "a.js", IMPORT)
    assert not is_refused("replace_symbol_body", body=IMPORT + "let b;\n")


def test_an_editors_move_is_gated(orders):
    put(orders.project / "a.js", "let a;\n")
    move = {"source": "a.js", "destination": "mongodb/a.js"}
    assert orders.tool("mcp__files__move_file", move).refusal


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("file:///p/src/b%20c.js", ["src/b c.js"]),
        ("@types/x.d.ts", ["@types/x.d.ts", "types/x.d.ts"]),
        ("src/b\u00a0c.js", ["src/b\u00a0c.js", "src/b c.js"]),
    ],
)
def test_a_new_files_path_counts_as_each_version_of_pi_reads_it(path, meant):
    found = [step.path for step in steps("pi", "write", {"path": path})]
    assert found == [files.absolute(each, "/p") for each in meant]


@pytest.mark.parametrize("name", ["@a.js", "a.js"])
def test_a_file_that_exists_settles_what_pi_means(tmp_path, name):
    (tmp_path / name).touch()
    payload = {"cwd": str(tmp_path), "tool_name": "write", "tool_input": {"path": "@a.js"}}
    (step,) = hosts.get("pi").event("pre-tool-use", payload).steps()
    assert step.path == str(tmp_path / name)


def test_a_question_or_plan_is_a_step():
    asked = {"questions": [{"question": "Which?", "options": [{"label": "A", "description": "a"}]}]}
    found = [
        *steps("claude", "AskUserQuestion", asked),
        *steps("codex", "request_user_input", asked),
        *steps("claude", "ExitPlanMode", {"plan": "Move it."}),
    ]
    texts = [step.text for step in found if isinstance(step, Question)]
    assert texts == ["Which?\n- A: a", "Which?\n- A: a", "Move it."]


def test_a_patch_header_may_be_indented_unless_it_is_context(tmp_path):
    text = " *** Add File: a\n+x\n  *** Update File: b\n *** Add File: c\n+y"
    assert [file.added for file in patch.read(text, str(tmp_path))] == ["x", "y"]


@pytest.mark.parametrize(
    ("before", "hunk", "after"),
    [
        ("a\nb\na\n", " a\n+c\n*** End of File", "a\nb\na\nc\n"),
        ("  a\nb\na\n", " a\n+c", "  a\nb\na\nc\n"),
        ("a\n“b”\na\n", '@@ "b"\n a\n+c', "a\n“b”\na\nc\n"),
        ("a\nb\na\n", "@@ a\n a\n+c", "a\nb\na\nc\n"),
    ],
)
def test_a_hunk_lands_where_codex_puts_it(tmp_path, before, hunk, after):
    put(tmp_path / "f", before)
    assert patch.read(f"*** Update File: f\n{hunk}", str(tmp_path))[0].resolve()[1] == after


def test_the_recovery_map_has_the_edits_of_code_mode(world):
    (rollout,) = DATA.glob("sessions/codex/rollout-2026-12-25-0*.jsonl")
    world.run("compact-map", "build", "--transcript", rollout, "--out", world.root / "map.md")
    assert "project/a.txt" in (world.root / "map.md").read_text().replace("\\", "/")


@pytest.mark.parametrize("name", ["stop", "pre-tool-use", "prompt"])
def test_a_notice_reaches_the_person(name):
    host = hosts.get("claude")
    assert host.render(host.event(name, {}), Answer(notice="Hi.")) == {"systemMessage": "Hi."}
