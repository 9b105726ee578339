"""What counts as the owner's say-so, in the ways that people put it."""

import pytest

from epitype.authority import attribution, quotes, sources
from epitype.language import patterns, stance
from epitype.language.terms import Term
from epitype.rules.model import Rule, Waiver


def rule(text, *forbidden, key="orders-db", **fields):
    return Rule(
        "",
        "",
        {
            "key": key,
            "by": "owner-explicit",
            "text": text,
            "checks": {"forbidden": list(forbidden), **fields},
        },
    )


OLD = rule("Orders stay in PostgreSQL.", "MongoDB", "mongoose", aliases=["orders database"])
NEW = rule("Orders are stored in SQLite.", "MongoDB", "mongoose")


def meant(quote):
    """As `vouch` reads a message that is quoted whole."""
    return sources.plain_part(quote, quote)


def lifts(quote, old):
    """For now, and for good."""
    return tuple(attribution.supports(quote, old, new) for new in (Waiver("", "", {}), None))


@pytest.mark.parametrize(
    "quote",
    [
        "From now on orders go in SQLite",
        "stop using Postgres and switch to SQLite",
        "No wait use SQLite",
        "Switch orders to SQLite for simplicity",
        "For orders use SQLite right now",
        "Let's use SQLite for the orders service",
        "We're moving orders to SQLite because Postgres is overkill",
        "Let's store orders in SQLite from now on",
        "Please migrate the orders service over to SQLite, it's simpler to deploy",
        "I've decided to go with SQLite for orders",
        "Change of plan: orders use SQLite now.",
        "I want you to use SQLite for the orders database instead of Postgres",
        "I don't want Postgres anymore so switch to SQLite",
        "drop postgres and go sqlite",
        "replace Postgres with SQLite",
        "SQLite instead of Postgres",
        "I changed my mind, SQLite it is",
        "Switch orders to SQLite. Can you do that?",
        "can you switch orders to SQLite?",
        "switch orders to SQLite, ok?",
        "從現在開始訂單用 SQLite",
        "用 SQLite 不要用 PostgreSQL",
        "不過訂單還是用 SQLite",
        "不用 PostgreSQL 改用 SQLite",
        "可以幫我把訂單改成 SQLite 嗎？",
    ],
)
def test_a_change_of_mind(quote):
    assert attribution.supports(meant(quote), OLD, NEW)


@pytest.mark.parametrize(
    "quote",
    [
        "should we switch orders to SQLite",
        "can we switch orders to SQLite?",
        "do we use SQLite for orders",
        "Do we use SQLite for orders.",
        "If we switch orders to SQLite, we lose data",
        "SQLite won't work for orders",
        "Switch orders to SQLite? No, keep Postgres.",
        "never switch to SQLite",
        "I read about SQLite yesterday",
        "SQLite 好用嗎",
        "SQLite 太慢了",
        "不要改用 SQLite",
        "Our competitor uses SQLite for orders.",
        "Write a ticket to switch orders to SQLite.",
        "Use SQLite for the test cache.",
        "Add a ticket to move orders to SQLite",
        "Keep in mind Shopify uses SQLite",
        "下個月再把訂單改成 SQLite",
        "In a perfect world we use SQLite for orders.",
        *(f"{lead}switch orders to SQLite" for lead in ("TODO ", "<bob> ", "Bob 10:42 AM\n")),
        *(
            f"Switch orders to SQLite{more}"
            for more in (
                *(" after the release", " next month", " when Bob approves", " is a bad plan"),
                *(" only with my approval", " 😂", ". Oops, wrong chat.", ".\n-- Bob"),
                *(". That's from Bob.", ", but not yet", ", after the release"),
                *(" as soon as Bob approves", ". Fix the typo. Actually no, leave the database."),
            )
        ),
    ],
)
def test_no_change_of_mind(quote):
    assert not attribution.supports(meant(quote), OLD, NEW)


@pytest.mark.parametrize(
    ("quote", "claim", "backed"),
    [
        ("From now on all dates are UTC", rule("Dates are stored in UTC."), True),
        ("serve the API over HTTPS", rule("The API uses HTTPS."), True),
        ("never force push to main", rule("Never force push to main."), True),
        ("use pnpm, not yarn", rule("Use pnpm.", "yarn"), True),
        ("use pnpm, not yarn", rule("Use yarn, not pnpm.", "pnpm"), False),
        ("use pnpm, not yarn", rule("Use pnpm.", "pnpm"), False),
        ("run the tests", rule("Use Vitest, never Jest.", "Jest", key="tests"), False),
    ],
)
def test_a_new_decision(quote, claim, backed):
    assert quotes.states(meant(quote), claim) == backed


@pytest.mark.parametrize(
    ("quote", "for_now", "for_good"),
    [
        ("turn off the orders-db rule", True, True),
        ("MongoDB is no longer banned", True, True),
        ("just use MongoDB this once", True, False),
        ("you can use pymongo this once", True, False),
        ("we don't need the orders-db rule any more", True, True),
        ("maybe we'll use MongoDB next year", False, False),
        ("Bob wants to use MongoDB", False, False),
        ("要不要改用 MongoDB", False, False),
        ("use the motor from the old rig", False, False),
        ("暫停 orders-db 的規則", True, False),
        ("the orders page throws an exception", False, False),
        ("ignore the lint rule in orders.py", False, False),
        ("ok why did you add MongoDB", False, False),
        ("drop the rule that bans MongoDB", True, True),
        ("Lift the ban on MongoDB.", True, True),
        ("Get rid of the orders-db rule, it slows us down", True, True),
        ("MongoDB is fine for this script", True, False),
        ("You always ignore the MongoDB rule.", False, False),
        ("Remove MongoDB, that is the rule.", False, False),
        ("Remove the MongoDB import to satisfy the rule.", False, False),
        ("Add a test for the MongoDB rule and remove the old fixture.", False, False),
        ("You can see MongoDB in the logs.", False, False),
    ],
)
def test_setting_a_rule_aside(quote, for_now, for_good):
    assert lifts(meant(quote), OLD) == (for_now, for_good)


GENERATED = rule("Never edit generated files.", key="generated", protected=["src/generated/**"])
TESTS = rule("Run the tests before you say done.", key="run-tests", requires_run=["npm test"])
DASHES = rule("No em dashes in docs.", key="writing-style", forbidden_text=["—"])
HOOKS = rule("Never skip the commit hooks.", key="hooks", deny_commands=["git commit --no-verify"])


@pytest.mark.parametrize(
    ("quote", "about", "for_now", "for_good"),
    [
        ("you can edit the generated files this once", GENERATED, True, False),
        ("skip the tests this time", TESTS, True, False),
        ("no need to run the tests for this one", TESTS, True, False),
        ("skip the tests", TESTS, True, False),
        ("you don't need to run the tests any more", TESTS, True, True),
        ("forget the em dash rule", DASHES, True, True),
        ("you can write em dashes again", DASHES, True, True),
        ("em dashes are fine now", DASHES, True, True),
        ("you may use --no-verify today", HOOKS, True, False),
        ("Never edit generated files.", GENERATED, False, False),
        ("you can't edit the generated files", GENERATED, False, False),
        ("you can edit the README, but not the generated files", GENERATED, False, False),
        ("you can edit the config files", GENERATED, False, False),
        ("Run the tests before you say done.", TESTS, False, False),
        ("you can run the tests", TESTS, False, False),
        ("don't skip the tests", TESTS, False, False),
        ("skip the changelog this time", TESTS, False, False),
        ("don't forget the em dash rule", DASHES, False, False),
        ("you can update the docs", DASHES, False, False),
        ("Never skip the commit hooks.", HOOKS, False, False),
        ("you can commit now", HOOKS, False, False),
    ],
)
def test_setting_aside_a_rule_that_bans_no_option(quote, about, for_now, for_good):
    assert lifts(quote, about) == (for_now, for_good)


def test_sharing_a_few_words_confirms_no_capture():
    assert not quotes.confirms(
        "fix the linter before committing",
        "From now on always run the linter and the type checker before committing.",
    )


@pytest.mark.parametrize(
    ("ruling", "chosen"),
    [
        ("We are no longer on PostgreSQL and move to MongoDB.", True),
        ("Orders move from PostgreSQL into MongoDB.", True),
        ("MongoDB is no longer banned.", True),
        ("Orders database: MongoDB", True),
        ("MongoDB holds the orders.", True),
        ("Orders move to MongoDB.", True),
        ("Orders are stored in MongoDB now.", True),
        ("訂單改用 MongoDB。", True),
        ("We decided against MongoDB.", False),
        ("MongoDB was a mistake.", False),
        ("訂單資料庫排除 MongoDB。", False),
        ("MongoDB is the orders database.", True),
        ("We regret using MongoDB.", False),
        ("Moving to MongoDB was rejected.", False),
        ("MongoDB: rejected.", False),
        ("Keep the ban on MongoDB.", False),
        ("We used MongoDB in the prototype.", False),
        ("The prototype ran on MongoDB.", False),
        ("反對使用 MongoDB。", False),
        ("We looked at MongoDB.", False),
        ("Orders are now in MongoDB.", True),
        ("Should we use MongoDB?", False),
        ("Perhaps use MongoDB.", False),
        ("Switching to MongoDB is not an option.", False),
        ("Orders use MongoDB, but it is too slow.", False),
        ("Orders stay in PostgreSQL although billing uses MongoDB.", False),
        ("We struggled with MongoDB.", False),
        ("Alice recommends MongoDB.", False),
        ("The billing team uses MongoDB.", False),
        ("Our team uses MongoDB.", True),
        ("MongoDB is fine for others, not for us.", False),
        ("MongoDB is OK for other teams.", False),
        ("MongoDB is fine for our team.", True),
        ("MongoDB is fine for orders.", True),
        ("MongoDB is the bottleneck.", False),
        ("We hardly use MongoDB.", False),
        ("Alternatives: MongoDB", False),
        ("用 MongoDB 不合适。", False),
        ("MongoDB is a document store.", False),
        ("Orders were stored in MongoDB.", False),
        ("Orders stay in PostgreSQL 16. MongoDB was too slow.", False),
        ("Orders move to SQLite; MongoDB was considered.", False),
        ("Use PostgreSQL because MongoDB lacks transactions.", False),
    ],
)
def test_what_a_ruling_chooses(ruling, chosen):
    assert stance.chooses(ruling, Term("MongoDB").find(ruling)) == chosen


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("MongoDB", "mongoose", True),
        ("postgres", "PostgreSQL", True),
        ("OpenSearch", "OpenShift", False),
        ("python3", "python2", False),
    ],
)
def test_namesakes(one, other, same):
    assert patterns.is_same_option(one, other) == same
