"""How people rule, correct and authorize. `language.phrases` explains the notation."""

from epitype.language.phrases import Phrases

# Arrow replies. An offer can be answered like a question; the answer to an inquiry rules nothing.
OFFERS = Phrases(
    """want me to, do you want, ok to, ok if, i can, i could, i will, i would, i suggest,
    i propose, i recommend, i plan, we could, let me know""",
    "我可以 我建议 我打算 我会 建议 需要我 要我",
)
ALTERNATIVES = Phrases("or, vs, which, what, where, when, who, how", "还是 或 哪 什么 多少 多久 几")
INQUIRIES = Phrases("why, how come, did, was, were, have you, has, what happened", "为什么 怎么会")
ANSWERS = Phrases(
    """yes, yeah, yep, yup, y |, n |, no |, nope, nah, ok, sure, fine, agreed, approved, correct,
    right |, go ahead, go for it, do it, do not, never, always, not yet, not now, both, neither,
    either, none |, keep, drop, skip, leave, sounds good, of course, option, go with, the first,
    the second, the former, the latter, no need, no way, no thanks, not needed, only, a |, b, c,
    d |, e |, 1 |, 2 |, 3 |, 4 |""",
    """好 可以 行| 要| 要的 是| 是的 对| 对的 嗯 同意 没问题 没错 当然 需要 不要 不用 不行 不可以
    不必 不需要 不是 不对 不| 别 先不 保留 都要 都不 前者 后者 第一 第二 选 方案 就用""",
)

# A correction opens with one of these, and goes on to give the right value.
CORRECTIONS = Phrases(
    """wrong |, wrong again, incorrect |, not quite |, not quite right, not exactly |, not true,
    correction |, small correction, quick correction, that is wrong, that is incorrect,
    that is not right, that is not correct, that is not true, that is not quite right,
    that is backwards, that is outdated, you are wrong, you are mistaken, you got it wrong,
    you got that wrong, you have it backwards, you have got it backwards, you misunderstood,
    you have misunderstood, you misread, other way round, other way around,
    it is the other way round, it is the other way around, i told you to, i already told you""",
    """不对| 不对啦 不对哦 不对啊 不太对| 错了| 错| 又错了 搞错了 弄错了 搞反了 不是这样 这不对
    你错了 你搞错 你弄错 你理解错 理解错了 你记错 你搞反 你误会 更正 纠正一下 我说过 我讲过
    我不是说""",
)
# These often only answer a question, so what follows must be a choice, a contrast or a plain fact.
DENIALS = Phrases("no |, nope, nah, no no, no we", "不是| 不是啦 不是的| 不| 不不 不行|")
CONTRADICTIONS = Phrases("actually, i said, i meant", "其实 实际上 我是说 我说的是 我的意思是 不是")
CONTRASTS = Phrases(
    "| not, and not, instead of, rather than, not in, not on, | never",
    "|不是 而不是 而是 而非 才对 不要用 别用 |是 |不在",
)
CHOICES = Phrases("use, we use, lets use, go with, stay on, stay with", "用 请用 使用 改用 要用")
FACTS = Phrases(
    """is, are, use, uses, go, goes, live, lives, keep, stay, stays, run on, runs on, belong,
    belongs, come from, comes from, means, must, has to, have to""",
    "是 用 放在 存 走 必须",
)
# What the person saw or did, and small talk: none of it is a fact about the project.
NEWS_OPENERS = Phrases(
    """i, it, that, this, there, you, we are, lets, let, just, all, nothing, none, no, not, now,
    everything, thanks, leave, keep going, go, same, but, if, the issue, the problem, the error""",
    "我| 我还 我没 我是 我只 我刚 我先 我自己 这样 没 你",
)
SYMPTOMS = Phrases(
    """still, same error, same problem, same issue, same as before, did not, does not work,
    not working, nothing happens, no luck, crashes, hangs, fails, failing, times out, broken,
    blank, missing, find out, figure out, take a look, | why, i get, i see, i am seeing""",
    """还是不 还是一样 还是没 还是会 还是错 失败 报错 没反应 卡住 闪退 崩溃 查一下 看一下 看看
    哪里的问题 都会跳 打不开 依然 仍然 怎么还 怎么又 没变 没生效""",
)

# Grants name themselves, in the first person, at the start of a clause.
GRANTS = Phrases(
    """| i authorize you, | i am authorizing you, | we authorize you, | i give you permission,
    | i give you my, | i give you full, | i give you the go-ahead, | i give you the green light,
    | i am giving you permission, | i am giving you my, | i grant you, | i allow you,
    | i am allowing you, | i permit you, | i approve you, | i consent to you,
    | you have my permission, | you have my approval, | you have my authorization,
    | you have my authorisation, | you have my consent, | you have my blessing, | you have my ok,
    | you have my go-ahead, | you have my go ahead, | you have my full, | you have my explicit""",
    """|我授权你 |我在此授权 |我正式授权 |我允许你 |我准许你 |我批准你 |我同意你 |我同意让你
    |我给你权限 |你有我的授权""",
)
CONJUNCTIONS = Phrases("so, and, but, from now on", "所以 但是 从现在起 以后 今后")
WITHHOLDING = Phrases(
    "you no, nothing, only after",
    "之前| 才能 才可以 你的看法 你的说法 你的观点 你的意见 你的想法 你的判断 你说的",
)

# Each of these says that a sentence is to last.
STANDING = Phrases(
    """from now on, from here on, going forward, moving forward, in future, | in the future,
    for future, later session, all future, any future, as a rule, house rule,
    ground rule, golden rule, hard rule, new rule, team rule, our rule, | rule |, that is the rule,
    | the rule is, make it a rule, our convention, the convention is, our policy, | policy |,
    i changed my mind, we decided, we have decided, team decided, | decision |, final decision,
    final call, it is final, that is final, we settled on, we agreed, team agreed, we standardize,
    we are going with, we are sticking, i always want, i never want, i hate it when,
    | remember that, | remember to, | remember we, | remember you, worth remembering,
    i remind you, off limits, off-limits, non-negotiable, under no circumstances, for good |,
    ever again, never again, do not ever, | next time, for next time, you should always,
    you should never, you must always, you must never, you are not allowed, you are allowed to,
    i do not authorize, no need to ask, do not need to ask, without asking me, without asking |,
    without asking first, you to always, you to never, sure to always, sure you always,
    sure we always, need to always, unless i say, unless i ask, unless i tell, unless i instruct,
    how many times""",
    """|以后 你以后 我们以后 请以后 今后 |往后 从现在起 从现在开始 从今天起 |之后都 |之后一律
    |之后请 |下次 请记住 要记住 |记住 切记 永远不要 永远别 永远都要 改变主意 我们决定 我决定
    团队决定 最终决定 定案 我们约定 我们规定 |规则| |规定| 惯例是 原则上 我习惯 任何时候 不用问我
    不用再问 不用每次 我不允许""",
)
# So do these, outside a long brief.
ALWAYS = Phrases(
    """| always, | never, | remember |, | every time |, we should always, we should never,
    must always, must never, no exceptions, no matter what, you may not, i prefer, | we prefer,
    | prefer, i would always, we do not use, we do not allow, we only use, we no longer,
    | stop using, | stop adding, | stop putting, | stop asking, | stop writing, | stop doing,
    | stop creating, | stop making, | stop running, | stop trying, | stop changing""",
    "绝对不要 绝对不能 千万不要 千万别 严禁 不准 不许 不要再 别再 我偏好 我比较喜欢",
)
# And these, unless the sentence is about one occasion or reports a fault.
HABITUAL = Phrases(
    """we always, we never, and never, and always, whenever you, every time you, each time you,
    before you commit, | before you push, before every, after every, after each change,
    before committing, for every new, | every new, | all new, them by default, i expect you,
    | no more, | stick to, | stick with, | only use, | do not use, is banned, are banned,
    is forbidden, is not allowed, are not allowed, | periodically, | keep your, your replies,
    your summaries, | when in doubt, | when i say, | you must, you must not, | you should not,
    | you should only, this project uses, this repo uses, | reply in, | respond in, | answer in""",
    """以后都 以后不要 以后别 每次都要 每次修改 每次改完 都必须 务必 一定要先 统一用 统一使用
    我们都用 我们只用 我们不用 不再使用 只能用 禁止 |不要用 |别用 我喜欢 我不喜欢 优先用 优先使用
    一律 中文回答 中文回复""",
)
# A wish is a rule if what follows it is no particular thing, and no aside.
PREFERENCES = Phrases(
    """do not, avoid, we use, i like, i dislike, i hate, i do not want, we do not want,
    i do not want to, we do not want to, i do not want you to, i want to avoid, we want to avoid,
    i would like to avoid, try to avoid"""
)
PARTICULARS = Phrases(
    "the, this, that, these, those, it, them, a, an, my, me, anything, again, how, what, now"
)
ASIDES = Phrases(
    """worry, forget, stop, do, know, think, see, like, want, need, care, get, understand, have,
    be, you, we, i, to, bother, code, implement, fix, change, move, start, proceed, continue,
    write code, write any code, make changes, make any changes, take any action, edit files"""
)
OCCASIONS = Phrases(
    "whenever, when you, before you, after you, when writing, when adding, when creating"
)
ORDERS = Phrases(
    "| use, | do not, | make sure, | be sure, | avoid, | run, | ask, | update, | check"
)
STEPS = Phrases("run, ask, read, update, check with")
PROHIBITIONS = Phrases(
    """do not edit, do not touch, do not modify, do not read, do not push, do not skip, no emojis,
    keep files, use conventional"""
)
TOOL_ORDERS = Phrases(
    "use, with, stay on, rid of, drop, remove, ditch, avoid, stop, off, not", "用 掉"
)
EXAMPLES = Phrases("| for example, | for instance, | e.g")
# So does an obligation that holds everywhere.
UNIVERSALS = Phrases(
    "| every, | all, everywhere, in all places, across the codebase",
    "|所有 |每 |任何 |凡是",
)
OBLIGATIONS = Phrases(
    "must, needs, has to, have to, should be", "都要 都得 必须 都不要 都不能 都用"
)
# Turns of phrase that only look like the ones above.
IDIOMS = Phrases(
    """never mind, in the future | i would like, in the future | we can, not need to always,
    never seen, never heard, never had, never got,
    never worked, never gets,
    always get, always gets, always fails, always returns, always shows,
    always the, always a, whenever i, you may not have, you may not be, you may not need,
    should be fine, should be green, should be working, no more errors, i like your,
    all this, all these, i like option, next time it, next time i,
    i prefer the, i prefer option, i prefer this,
    i prefer that""",
    "以后再 下次再 下次见 不准确 记住我 记住密码 我喜欢这 一律显示 一律返回 |以后的",
)
ONE_OFFS = Phrases(
    """for now, right now, this time, this once, just once, for this, in this pr, today, yet |,
    for the moment, here |, temporarily, this file, this function, this test, this one""",
    "这次 这回 暂时 先不要 先别 先不用 今天先 这里",
)
