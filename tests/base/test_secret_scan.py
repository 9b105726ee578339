import random
import string

import pytest

from epitype.base.secret_scan import find_secret, may_hold_secret, redact


def noise(length, alphabet=string.ascii_letters + string.digits, seed=1):
    """Fake credentials are assembled here, so that no tracked file holds one."""
    return "".join(random.Random(seed).choices(alphabet, k=length))


WORD = "hunter" + "2"
PEM = "PRIVATE" + " KEY-----"

CERTAIN = [
    ("GitHub token", "use {} instead", "ghp_" + noise(36)),
    ("GitHub token", "權杖是{}。", "github_pat_" + noise(22) + "_" + noise(59)),
    ("GitHub token", "{}", "ghp_" + "a" * 36),
    ("GitLab token", "({})", "glpat-" + noise(20)),
    ("AWS access key", "id={}", "AKIA" + noise(16, string.ascii_uppercase + "234567")),
    ("Google credential", "?q=1&key={}", "AIza" + noise(35)),
    ("Slack token", "'{}'", "xoxb-" + noise(12, string.digits) + "-" + noise(24)),
    ("Stripe key", "{}", "sk_live_" + noise(24)),
    ("API key", "{}", "sk-" + "ant-api03-" + noise(80)),
    ("registry token", "{}", "npm_" + noise(36)),
    ("private key", "a\n{}\nb", f"-----BEGIN RSA {PEM}\n{noise(64)}\n-----END RSA {PEM}"),
    ("private key", "cut off: {}", f"-----BEGIN {PEM}\n{noise(64)}"),
    ("JWT", "got {}.", f"eyJ{noise(20)}.eyJ{noise(30)}.{noise(43)}"),
    ("password in a URL", "postgres://app:{}" + "@db/orders", WORD),
    ("authorization header", "-H 'Authorization: Bearer {}'", noise(30)),
    ("password", "DB_PASSWORD={}", WORD),
    ("password", '{{"password": "{}"}}', "Tr0ub4dor&3"),
    ("password", "密碼：{}", WORD),
    ("API key", "api_key: {}", noise(32, "0123456789abcdef")),
    ("API key", "SECRET_KEY = '{}'", noise(40)),
    ("API key", "aws_secret_access_key={}", noise(13) + "/" + noise(26, seed=2)),
]
SUSPECTED = [
    ("the password is {}", WORD),
    ("the password is {}, keep it safe", "swordfish"),
    ("the password for the staging box is {}.", WORD),
    ("log in with password {} please", WORD),
    ("my pin is {}", "4821"),
    ("creds are admin / {}", WORD),
    ("password={}", "swordfish"),
    ("密碼是{}，不要外流", WORD),
    ("数据库密码是 {}", "884213"),
    ("the token is {}", noise(40, "0123456789abcdef")),
    ("always send {} along", noise(32)),
    ("always send {} along", noise(32, "0123456789abcdef")),
]
INNOCENT = [
    "",
    "token = get_token()",
    "token = response.data.access_token",
    "password = os.environ['DB_PASSWORD']",
    "password: ${DB_PASSWORD}",
    "api_key: <your key>",
    "API_KEY=your-api-key-here",
    "password: str",
    "max_tokens=100000",
    "if password == confirmation: pass",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "Authorization: Bearer $TOKEN",
    "bearer authentication is required",
    "postgres://user:password" + "@localhost/db",
    "http://localhost:8080/a",
    "npm_config_user_agent_of_the_current_process",
    "sk-learn-compatible-estimator-wrapper",
    "the password is hashed with argon2id",
    "the password is wrong",
    "No, pin the action to 8f4b7f8, not main.",
    "Pin checkout at " + noise(40, "0123456789abcdef"),
    "always pin torch==2.1.0rc3",
    "pass the commit 8f4b7f8 to the job, and key it on 3c9d2e1",
    "the token is valid for 15min",
    "passwords must have at least 12 characters",
    "the primary key is order_id",
    "the cache key should include utf8mb4",
    "密碼一律用 bcrypt 雜湊",
    "revert " + noise(40, "0123456789abcdef"),
    "order 123e4567-e89b-12d3-a456-426614174000",
    "src/components/UserProfileCard/v2/useUserProfile.test.tsx",
    "AbstractSingletonProxyFactoryBean and getS3BucketV2ConfigForRegion",
    "migrations/20240115093000_add_i18n_columns_to_users.sql",
    "x86_64-unknown-linux-gnu and python3.11-slim-bookworm-arm64v8",
]


@pytest.mark.parametrize(("kind", "frame", "secret"), CERTAIN, ids=range(len(CERTAIN)))
def test_certain_secrets_are_named_and_redacted(kind, frame, secret):
    text = frame.format(secret)
    assert find_secret(text) == kind
    assert may_hold_secret(text)
    assert redact(text) == frame.format("[redacted]")


@pytest.mark.parametrize(("frame", "secret"), SUSPECTED, ids=range(len(SUSPECTED)))
def test_suspected_secrets_stop_capture_only(frame, secret):
    text = frame.format(secret)
    assert find_secret(text) is None
    assert may_hold_secret(text)
    assert redact(text) == frame.format("[redacted]")


@pytest.mark.parametrize("text", INNOCENT)
def test_innocent_text_is_left_alone(text):
    assert not may_hold_secret(text)
    assert redact(text) == text


def test_nearly_every_long_random_string_is_suspected():
    assert sum(may_hold_secret(noise(40, seed=seed)) for seed in range(500)) >= 495


def test_redaction_changes_exactly_the_texts_that_may_hold_a_secret():
    pieces = [*"=:\"' \n.İ是", "password", "token", "://", "@", "sk-", "eyJ", WORD, noise(24)]
    chance = random.Random(0)
    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=8))
        assert (redact(text) != text) == may_hold_secret(text), text


@pytest.mark.parametrize("text", ["the pin is 4821", "Pin: 77a1b9", "use PIN 77a1b9 at the door"])
def test_a_pin_is_still_a_secret(text):
    assert may_hold_secret(text)
