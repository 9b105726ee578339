"""No way of writing a string hides the code after it."""

import json

import pytest

from epitype.bans.added import added_uses
from epitype.language.terms import Term


@pytest.mark.parametrize(
    ("path", "opening"),
    [
        ("a.rs", 'let a = r#"\n"accept": */*\n"#;'),
        ("a.rs", 'let a = br"C:\\"; let b = "/*";'),
        ("a.rs", 'let a = "one\n*/*";'),
        ("a.rs", 'let q = \'"\'; let b = "/*";'),
        ("a.go", 'a := `C:\\`\nb := "`/*"'),
        ("a.cs", 'var a = @"C:\\""\n/*";'),
        ("a.cs", 'var a = """\n*/*\\""";'),
        ("a.kt", 'val a = """*/*\\"""'),
        ("a.swift", 'let a = #"a"/*"#'),
        ("a.cpp", 'auto a = R"(\n*/*)";'),
        ("a.php", "$a = <<<'TEXT'\n*/*\nTEXT;"),
        ("a.tf", "policy = <<-EOT\narn:*/*\nEOT"),
        ("a.ts", "const a = /[/*]/"),
        ("a.ts", "const a = `${b({ c: `/*` })}/*`"),
    ],
)
def test_a_comment_mark_in_a_string_opens_nothing(path, opening):
    text = f"{opening}\nkafka.send()\n/* kafka.stop() */\n"
    assert [use.text for use in added_uses(path, "", text, Term("Kafka"))] == ["kafka.send()"]


@pytest.mark.parametrize(("path", "mark"), [("a.c", "/*"), ("a.html", "<!--"), ("a.py", '"""')])
def test_what_is_never_closed_is_code(path, mark):
    assert added_uses(path, "", f"{mark}\nkafka.send()\n", Term("Kafka"))


def test_a_use_is_found_at_the_end_of_a_very_long_line():
    text = json.dumps({"rows": [{"say": 'a "b"'}] * 50_000, "url": "kafka://broker"})
    assert [use.line for use in added_uses("a.json", "", f"\n{text}", Term("Kafka"))] == [2]
