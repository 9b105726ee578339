import random

import pytest

from epitype.adopt import statements

FILE = """\
---
description: never use this
---
# Never use headings

One sentence, with `a. b` in it. A **second** is
[wrapped](https://example.com).

Never:
- use `x`
- call `y`

Before you commit, run:

```sh
make lint  # quick
$ make test
```

```js
// never use code
```
<!-- never use comments -->

| never | use tables |

## Rejected alternatives
### One
Never use this option.

## Style
Bad:
- never do this

Example: never use that.
Last.
"""


def test_only_the_prose_that_could_be_a_rule_is_read_with_its_lines():
    assert [(each.first, each.last, each.text) for each in statements.read(FILE)] == [
        (6, 6, "One sentence, with `a. b` in it."),
        (6, 7, "A second is wrapped."),
        (9, 9, "Never:"),
        (10, 10, "Never use `x`"),
        (11, 11, "Never call `y`"),
        (13, 13, "Before you commit, run:"),
        (15, 15, "Before you commit, run: `make lint`, `make test`"),
        (36, 36, "Last."),
    ]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("## What NOT to do\n- Use `a`\n- Don't use `b`", ["Never Use `a`", "Don't use `b`"]),
        ("Never:\n- ❌ No `a`\n- ❌ edit `b/`", ["Never:", "No `a`", "Never edit `b/`"]),
        ("## Common mistakes\n- Use `a` instead of `b`\n- Never use `c`", ["Never use `c`"]),
        ("- ❌ Use `a` instead of `b`\n- ❌ Never use `c`", ["Never use `c`"]),
        ("~~Never use `a`.~~", []),
    ],
)
def test_what_is_shown_as_wrong_is_never_read_as_an_order(text, read):
    assert [each.text for each in statements.read(text)] == read


def test_any_text_gives_lines_that_exist():
    pieces = ["\n", "\n", "```", "`", "- ", "# ", "Never:", "<!--", "-->", "a. ", "|", "---", "**"]
    chance = random.Random(0)
    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=20))
        for each in statements.read(text):
            assert 1 <= each.first <= each.last <= text.count("\n") + 1
