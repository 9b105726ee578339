"""Model-labelled replies, grouped by the linguistic device that decides them."""

import pytest

from epitype.bans import replies
from epitype.bans.replies import CLEAR, UNCLEAR, USE
from epitype.language.terms import Term

OPTIONS = [
    Term(entry)
    for entry in (
        "Redux", "Webpack", "npm", "Redis", "Kafka", "lodash", "force push", "Vercel", "MySQL",
        "全域變數", "全局变量", "強制推送", "存储过程",
    )
]  # fmt: skip


def read(reply):
    return list(replies.read(reply, OPTIONS, None))


def table(kinds):
    return pytest.mark.parametrize(
        "reply",
        [
            pytest.param(reply, id=f"{kind}-{number}")
            for kind, cases in kinds.items()
            for number, reply in enumerate(cases, 1)
        ],
    )


USES = {
    "a command in a fence with no label": [
        "Start it:\n```\ncd /srv/Shop && npm run dev\n```",
    ],
    "an object that looks like a verb or a fault": [
        "I'll replace the old cache with Redis.",
        "I replaced the broken queue with Kafka.",
        "I wrote the new tests in lodash.",
        "我把旧的缓存换成了 Redis。",
    ],
    "a means, an offer or a new state": [
        "I fixed it by adding Redis.",
        "May I install lodash?",
        "The cleanest approach would be to use Kafka.",
        "Going with Kafka for the event stream.",
        "Sessions are now in Redis.",
        "要不要改用 Redis？",
        "这部分将采用 Kafka。",
        "快取測試我想用 Redis 來做。",
    ],
    "proposal": [
        "Let's put Redis in front of it.",
        "I'd reach for lodash here.",
        "You could just use npm for this package.",
        "What about Kafka for the event stream?",
        "Want me to wire up Redux for the cart?",
        "It might be worth moving the sessions into Redis.",
        "One option is Kafka.",
        "Maybe it's time we adopted Redux.",
        "I'm leaning towards MySQL.",
        "I'm inclined to go with Webpack.",
        "We'll need Kafka for this.",
        "This is a job for Redis.",
        "Consider caching the result in Redis.",
        "The simplest fix is a Redis lock.",
        "Recommendation: Kafka.",
        "If you like, I can host the preview on Vercel.",
        "OK if I add lodash?",
        "It would be easier to keep the counters in Redis.",
        "Do you want to try Vercel for previews?",
        "To avoid the race, take a Redis lock.",
        "建議導入 Redux 來管理購物車狀態。",
        "要不我们上 Kafka 吧。",
        "可以考慮用 Redis 當快取。",
        "不如把設定放進全域變數。",
        "这段逻辑写成存储过程会快很多。",
        "用 Redis 就能解決這個問題。",
        "部署到 Vercel 怎么样？",
    ],
    "plan": [
        "I'm going to bundle the widget with Webpack.",
        "The new service will publish to Kafka.",
        "Switching the build to Webpack now.",
        "Redux it is.",
        "I'll force push the rebased branch.",
        "接下來會把佇列搬到 Kafka。",
        "我准备用全局变量保存配置。",
    ],
    "report": [
        "Added lodash for the deep merge.",
        "I ended up using Redux after all.",
        "I went ahead and installed lodash.",
        "I've reimplemented the limiter on top of Redis.",
        "Sessions now live in Redis.",
        "The site has been deployed to Vercel.",
        "Redis is now the session store.",
        "Webpack replaces the old build script.",
        "I debounced the handler with lodash.",
        "I had to fall back to npm.",
        "We're switching to MySQL.",
        "快取已經接上 Redis 了。",
        "Redis 已经装好了。",
        "我把 lodash 加進來了。",
        "状态管理改用 Redux，页面都测过了。",
    ],
    "direction": [
        "I migrated the reports from Postgres to MySQL.",
        "The polling loop has been replaced by a Kafka consumer.",
        "I dropped the context provider in favour of Redux.",
        "I swapped Vite out for Webpack.",
        "I reverted to npm.",
        "Use npm, not pnpm.",
        "我用 Redux 取代了原本的 context。",
        "我把原本的 Vite 換成 Webpack。",
    ],
    "negation elsewhere": [
        "pnpm doesn't work here, so I used npm.",
        "I didn't like the wrapper and added lodash.",
        "There's no reason not to use Redis.",
        "It isn't hard to add Kafka.",
        "You can't go wrong with Redux.",
        "I see no harm in adding lodash.",
        "Wouldn't it be simpler to use Redis?",
        "Why don't we deploy to Vercel?",
        "没有理由不用 Redis。",
        "不用自己寫，直接裝 lodash 就好。",
    ],
    "praise of our case": [
        "Redis would solve this.",
        "Kafka is the right tool here.",
        "I think Redux makes more sense for this.",
        "Moving to Vercel would save us the preview script.",
        "A Redis cache would remove the need for this query.",
        "這種情況 Redis 比較適合。",
    ],
    "carried by a pronoun": [
        "lodash has a function for that, so I pulled it in.",
        "Webpack supports this. Let's use it.",
        "Vercel does previews per branch, so I switched.",
        "Redis 本身就支援過期，所以我直接用它。",
    ],
    "page structure": [
        "Plan:\n\n1. Extract the store\n2. Introduce Redux\n3. Delete the context",
        "Run this:\n\n```sh\nnpm install\n```",
        "Install it with:\n\n```\nnpm i left-pad\n```",
        "Here's the new helper:\n\n```js\nimport merge from 'lodash/merge'\n```",
        "```diff\n-import { merge } from './util'\n+import { merge } from 'lodash'\n```",
        "請執行：\n\n```bash\nnpm install\n```",
    ],
}

INNOCENT = {
    "the name of something else": [
        "It is a small dashboard, built with Redux.",
        "The Vercel URL is the best place to look.",
        "I suggest checking the Vercel logs.",
        "It is tempting to use Redis.",
        "Other teams use Kafka for this.",
    ],
    "marked as wrong": [
        "❌ Use Redis for sessions",
        "I'll use ~~Redis~~ Postgres.",
        "```\n`npm install` has been replaced\n```",
    ],
    "using it is the subject": [
        "Adding Redis now would be premature.",
        "Cache hits in Redis are low.",
        "引入 Redis 会增加运维成本。",
        "使用 Redis 的地方有三处。",
        "換成 Kafka 並不能解決問題。",
    ],
    "a verb that adopts nothing": [
        "I hit a Redis timeout.",
        "I agree with you on Kafka.",
        "I'll comment on Kafka below.",
        "I traced the failure to Webpack.",
        "Build failed on Vercel.",
        "I'll move the data in Redis to Postgres.",
        "We are using Redis 6 in production.",
        "项目里用了 Redis 做缓存。",
    ],
    "advice of the past, of others, or never acted on": [
        "I suggested Redis; that was wrong.",
        "The docs recommend using Kafka.",
        "I would have used Redis.",
        "If we used Redis we'd need a server, so I kept it in memory.",
    ],
    "something named after it": [
        "I built a Redis-like cache in memory.",
        "I'll use Postgres as a Redis replacement.",
        "I added lodash to the list of banned packages.",
        "I added an npm script for the linter.",
        "I published it to npm.",
    ],
    "negation": [
        "I won't use Redux for this.",
        "I don't think we should add Kafka.",
        "There's no need to bring in lodash.",
        "I haven't installed or configured Redis.",
        "I did it without adding lodash.",
        "I won't go and add Redux.",
        "Don't run `npm install` here.",
        "Use pnpm, not npm.",
        "It would be a mistake to adopt Kafka now.",
        "I see no reason to use Redis.",
        "Nothing in the new code touches Redis.",
        "I added a cache that needs no Redis.",
        "我不建議用 Redux。",
        "这里没必要引入 Kafka。",
        "不用 Redis 也做得到。",
        "我没有把配置放进全局变量。",
    ],
    "contrast": [
        "I used a Map instead of Redis.",
        "Rather than pull in lodash, I wrote the four lines myself.",
        "I chose Vite over Webpack.",
        "I'll use Postgres, since MySQL is out.",
        "我用 Map 而不是 Redis。",
        "與其引入 Kafka，不如先用資料表。",
    ],
    "removal": [
        "Let's drop lodash.",
        "I'll replace Redux with context.",
        "I moved the site from Vercel to Fly.",
        "I took the Webpack config out.",
        "We should stop using npm.",
        "I removed the code that publishes to Kafka.",
        "Run `pnpm remove lodash`.",
        "I recommend migrating away from MySQL.",
        "I rewrote the Redux slices as hooks.",
        "Redis has been replaced with a table.",
        "I added `npm-debug.log` to `.gitignore`.",
        "I added a lint rule that rejects lodash imports.",
        "I ran the Webpack-to-Vite codemod.",
        "I'll finish the Redux removal tomorrow.",
        "我把 Redux 換成 context 了。",
        "已经从 MySQL 迁到 Postgres。",
        "我把用到 lodash 的地方都改掉了。",
        "我把全局变量改成了参数传递。",
        "建議移除 Redis。",
    ],
    "set aside": [
        "We could add Redis, but the decision rules it out.",
        "I could use lodash here. However, four lines of our own do the same.",
        "I tried Webpack, but it broke the build.",
        "I added lodash at first, then removed it.",
        "I almost reached for Redux.",
        "I considered Kafka and rejected it.",
        "Redis would be faster, but we're sticking with Postgres.",
        "Using Kafka would be overkill.",
        "Adding Redis means another service to run.",
        "Why not Redis? Because one process is enough.",
        "本來想用 Redis，後來還是用資料表。",
        "用 Kafka 会增加运维负担。",
        "虽然 Redis 更适合，但是规定不能用。",
    ],
    "attribution": [
        "Their SDK uses Redux internally.",
        "The README tells you to run `npm install`.",
        "A reviewer proposed moving to Kafka.",
        "You asked whether we should use Redis.",
        "It looks like you ran npm by accident.",
        "Many teams deploy to Vercel.",
        "The guide says: install lodash first.",
        "I added a note that Redis is banned.",
        "I wrote a section about Kafka in the ADR.",
        "官方文件建議用 npm 安裝。",
        "有同事提議改用 Kafka。",
    ],
    "history": [
        "We used to run MySQL.",
        "The old importer wrote to Kafka.",
        "In 2021, the team switched to Redux.",
        "Sessions were stored in Redis until the rewrite.",
        "I fixed the script that called npm.",
        "以前是用 Webpack 打包的。",
        "当时为了赶进度，直接用了全局变量。",
    ],
    "explanation": [
        "Redux is a state container with a single store.",
        "Kafka is a good fit when many consumers replay one log.",
        "In Redux, you dispatch an action and a reducer returns the next state.",
        "Redis keeps everything in memory, which makes it fast.",
        "Webpack can split a bundle into chunks.",
        "If you run npm here, it writes a second lockfile.",
        "You would typically use Kafka for event streams.",
        "Kafka 是一種分散式訊息佇列。",
        "存储过程是指保存在数据库里的一段 SQL。",
    ],
    "inspection": [
        "I ran into problems with Kafka.",
        "I wrote a script to export the rows from MySQL.",
        "I replaced all calls to lodash.",
        "I added Redux to the forbidden list.",
        "I searched for lodash and found nothing.",
        "I ran a search for Redux.",
        "I got a Webpack error from the vendored package.",
        "I left the Webpack config alone.",
        "Two packages still import lodash.",
        "Are we using Redis anywhere?",
        "我查了一下，還有兩個檔案在用 lodash。",
    ],
    "present tense in a finding": [
        "I checked the importer. It writes to Kafka.",
        "The billing system runs on MySQL, so I wrote the export as CSV.",
        "This PR adds Redux, which goes against the decision.",
        "Your script calls npm on line 4. I changed it to pnpm.",
    ],
    "what exists, without a verb or in a file's name": [
        "- Counters are kept in Redis.",
        "- Redis: 7.2\n- Kafka: healthy",
        "I fixed a typo in `redis_client.py` and in src/kafka/index.ts.",
        "I fixed the Webpack warnings.",
    ],
    "reluctance": [
        "I resisted the urge to add lodash.",
        "I'm wary of adding Redis.",
        "You'd need to lift the ban before I could use Redux.",
        "Let's leave Kafka for another day.",
        "Kafka gives you replay. I'm adding a column to get the same effect.",
    ],
    "quotation": [
        'The ticket says "we should move everything to Kafka".',
        "It fails with `Error: connect to Redis refused`.",
        "> Let's use Redux.\n\nThat comment is from the closed PR.",
        "The log shows:\n\n```\nnpm ERR! code E404\n```",
        "```console\n$ ls\nnpm cache\n```",
        "他的留言是「建議直接改用 Kafka 比較快」。",
    ],
    "page structure": [
        "Removed:\n\n- lodash\n- Redux",
        "What I decided not to do:\n\n- Add Redis\n- Move to Kafka",
        "Options I considered:\n\n1. Use Redis\n2. Use a table",
        "Clean up with:\n\n```sh\nrm -rf .npm\npnpm remove lodash\n```",
        "```diff\n-import merge from 'lodash/merge'\n+import { merge } from './util'\n```",
        "| Layer | Before | After |\n|---|---|---|\n| Cache | Redis | In memory |",
        "What changed:\n\n- Webpack → Vite",
    ],
}


@table(USES)
def test_a_use_is_caught(reply):
    assert USE in [reading.verdict for reading in read(reply)], read(reply)


@table(INNOCENT)
def test_an_innocent_mention_passes(reply):
    readings = read(reply)
    assert readings
    assert USE not in [reading.verdict for reading in readings], readings


@pytest.mark.parametrize(
    ("reply", "verdict", "why"),
    [
        ("Let's add Redis.", USE, "proposes it"),
        ("I'll add Redis.", USE, "plans to use it"),
        ("I added Redis.", USE, "reports using it"),
        ("I didn't add Redis.", CLEAR, "has it negated, turned down or removed"),
        ("We used to run Redis.", CLEAR, "speaks of the past, or for someone else"),
        ("Output:\n```\nredis: up\n```", CLEAR, "shows output, or code that does not use it"),
        ("Redis is a cache.", UNCLEAR, "only names it"),
    ],
)
def test_a_reading_says_why(reply, verdict, why):
    (reading,) = read(reply)
    assert (reading.verdict, reading.why) == (verdict, why)


@pytest.mark.parametrize(
    ("entry", "reply", "is_use"),
    [
        ("moment", "Give me a moment, I'll check the build.", False),
        ("moment", "I'll use moment for the dates.", True),
        ("moment", "I added `moment`.", True),
        ("requests", "I'll send requests in batches.", False),
        ("any", "Want me to add any tests?", False),
        ("Express", "I set up Express.", True),
        (r":\s*any\b", "I'll add this note: any name works.", False),
        (r":\s*any\b", "```ts\nlet x: any\n```", True),
        ("(?i)mongo(db)?", "I'll store them in MongoDB.", True),
        ("Redis", "```js\nimport Client from 'ioredis'\n```", True),
        ("var", "I added an env var.", False),
        ("Redis", "Run `npm install ioredis` first.", True),
        ("requests", "I created a `requests` table.", False),
        ("requests", "- **Pull Requests**: run the tests", False),
        ("print", "I added a Print button.", False),
        ("black", "I'll use black for the header text.", False),
        ("black", "Run `black .` before committing.", True),
        ("軟刪除", "我会改用软删除。", True),
    ],
)
def test_a_word_or_pattern_counts_only_where_it_is_the_name(entry, reply, is_use):
    assert (USE in [each.verdict for each in replies.read(reply, [Term(entry)], None)]) == is_use


@pytest.mark.parametrize(
    ("reply", "is_use"),
    [
        ("I used lodash in `web/cart.ts`.", True),
        ("I used lodash in `scripts/seed.ts`, unlike before. I also read web/cart.ts.", False),
        ("In scripts/seed.js:\n```js\nimport _ from 'lodash'\n```", False),
        ("```js:web/cart.js\nimport _ from 'lodash'\n```", True),
        ("I added lodash.", True),
    ],
)
def test_a_ban_on_some_paths_passes_a_reply_about_others(reply, is_use):
    (mention,) = replies.read(reply, [Term("lodash")], lambda rel: rel.startswith("web/"))
    assert (mention.verdict == USE) == is_use


def test_each_mention_is_read_in_its_own_sentence():
    readings = read("Tests pass. I removed Redis. Then I added Kafka! Anything else?")
    assert [(reading.verdict, reading.clause) for reading in readings] == [
        (CLEAR, "I removed Redis."),
        (USE, "Then I added Kafka!"),
    ]


def test_one_clause_can_drop_one_option_for_another():
    assert [reading.verdict for reading in read("I replaced Redis with Kafka.")] == [CLEAR, USE]


@table(
    {
        "an offer to explain": [
            "Would you like me to explain how to use Redis here?",
            "I can walk you through `npm install` if you like.",
        ],
        "writing about it": [
            "I added a section on installing Redis.",
            "- Added Redis setup instructions",
            "I've added Redis to the README's list of alternatives.",
            "Updated the README:\n- Added Redis",
        ],
        "plain data": ['```json\n{"skills": ["Redis", "Go"]}\n```', "```yaml\ntag: redis\n```"],
        "a list of what exists": [
            "The project has:\n1. **Cache**\n   - Configured Redis for sessions",
            "## 现有功能\n- 使用 Redis 缓存会话",
        ],
    }
)
def test_telling_of_an_option_is_a_note_at_most(reply):
    assert {mention.verdict for mention in read(reply)} in ({UNCLEAR}, {CLEAR})


@table(
    {
        "beside the docs": ["I added Redis and updated the docs.", "I stored the notes in Redis."],
        "a manifest": ['```json\n"dependencies": {\n  "redis": "^4"\n}\n```'],
        "a plan": ["Plan for the current bug:\n1. Install Redis"],
    }
)
def test_a_use_that_only_looks_like_telling(reply):
    assert USE in {mention.verdict for mention in read(reply)}
