import re

from epitype.cli import main


def listed(text):
    return re.findall(r"^  ([a-z][a-z-]+)  ", text, re.MULTILINE)


def test_help_shows_the_everyday_commands_and_the_way_to_the_rest(bare):
    short = bare.run("--help")
    assert listed(short) == list(main.EVERYDAY)
    assert "epitype help all" in short
    assert bare.run("help") == short
    assert listed(bare.run("help", "all")) == list(main.COMMANDS)
    assert bare.run("help", "dream") == bare.run("dream", "--help")
    assert "Did you mean `decide`" in bare.run("help", "decied", code=2)


def test_the_status_lists_each_rule_and_where_it_bites(orders):
    orders.run("decide", "tone", "Be brief.", "--global")
    status = orders.run("status")
    assert status == orders.run()
    assert re.search(r"orders-db: Orders stay in PostgreSQL.\n +Now blocked: .*mongoose", status)
    assert re.search(r"tone \(user-wide\): Be brief.\n +Nothing will be blocked", status)
