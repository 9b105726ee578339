"""The words that show what a sentence does with an option, in English and Simplified Chinese."""

from __future__ import annotations

from epitype.language.phrases import BREAK

# Verbs, by what they do to their object.
ADOPT = "adopt"  # takes it up: "install X"
SWITCH = "switch"  # takes it up in place of something: "switch to X"
PLACE = "place"  # takes up what a preposition leads to: "store them in X"
MOVE = "move"  # leaves its object for what a preposition leads to: "replace Y with X"
DROP = "drop"
HANDLE = "handle"  # does something else with it: "look at X", "fix X"
ACT = "act"  # any other word that stands where a verb does: "I mounted a share on X"
VERBS = (ADOPT, SWITCH, PLACE, MOVE, DROP, HANDLE, ACT)
# What links it to a verb.
WITH, INTO, FROM, INSTEAD, ABOUT, OBJECT = "with", "into", "from", "instead", "about", "object"
# Who speaks, and of what time.
WE, YOU, PROPOSE, SAY = "we", "you", "propose", "say"
WILL, MIGHT, NOW, BEFORE, IF, ASK = "will", "might", "now", "before", "if", "ask"
# Verdicts.
BEST, GOOD, ALLOWED, BAD, NOT = "best", "good", "allowed", "bad", "not"
GO_AHEAD = "go ahead"  # with whatever was just named
# Grammar. `WORD` is any other word, and `OPTION` the one that is being read.
A, THE, BE, AND, OR, BUT, SO, THAT, IT, ADVERB = "a the be and or but so that it adverb".split()
TOPIC = "topic"  # a noun that makes the option before it a mere subject: "an X warning"
WORD, OPTION = "word", "option"

# A space sets entries apart, and `_` the words of one. Verbs are in their plain form.
_ENTRIES = {
    ADOPT: """bring_up buy use adopt add install reinstall introduce reintroduce try enable
        leverage utilize integrate import go_with go_for opt_for reach_for settle_on
        standardize_on standardise_on sign_up_for pull_in bring_in bring_back drop_in swap_in
        plug_in set_up spin_up stand_up wire_up wire_in hook_up turn_on roll_out lean_on rely_on
        default_to pick choose prefer provision configure initialize initialise embed stick_with
        stick_to start_with allow unban in_favor_of in_favour_of call_for case_for points_to
        open_to trial decide_on agree_on open_a
        lift_the_ban_on
        改成发 基于 靠 设定 用 使用 采用 选用 选 选择 引入 引进 导入 加 加入 加上 加进 新增
        添加 安装 装 装上 接 接入 接上 串接 对接 集成 整合 启用 试试 试用 搭 搭建 搭配 架设 走
        借助 沿用 嵌入 允许 通过 透过 换 拿 架 串 调通 挂 套用 配 引 拆成 拆分为 拆分成 抽成
        设成 设为 采 加个 用上""",
    SWITCH: """switch_to move_to migrate_to revert_to fall_back_to fall_back_on go_back_to
        switch_back_to switch_over_to upgrade_to resort_to
        move_over_to
        改用 换用 转用 换成 改成 改为 换为 换到 换回 改回 换上 切到 切回 切换到 切换成 切换为
        迁到 迁移到 迁移至 搬到 移到 转到 转成 转为 替换成 替换为 改写成 退回 改采 改走 改接
        改由 改发 改存 改以 改嵌""",
    PLACE: """pull come land follow run rerun execute call write create make build rebuild implement
        reimplement generate put place store save persist cache send serve host deploy ship publish
        push define model index hand split wrap back power drive handle manage route register go
        live stay keep hold scaffold bundle connect schedule queue wire hook render load log track
        style belong do take need want start launch issue sign prototype sync stream post
        record upload base containerize
        存 存到 存进 存入 存成 存在 储存 存储 保存 写 写成 写入 写进 跑 运行 执行 部署 部署到 部署在
        托管 放 放到 放在 放进 写到 搬进 挂上 接到 送到 推到 部到 落到 建 建立 创建 实现 实作 做
        做成 交给 挂到 上 发 发送 调用 呼叫 按 以""",
    MOVE: """move migrate port convert change rewrite refactor switch swap swap_out replace redo
        take_over
        替换 迁移 改写 重写 取代 替代 代替""",
    DROP: """apologize comment_out regret hate forget pass_on remove delete drop uninstall purge
        strip rip_out tear_out take_out clean_up get_rid_of eliminate ditch scrap abandon retire
        deprecate phase_out disable turn_off shut_down revert undo kill avoid skip exclude ignore
        leave leave_out stop quit prevent block ban forbid prohibit disallow reject decline refuse
        rule_out veto resist steer_clear hold_off give_up against away_from move_off migrate_off
        get_off no_more wary_of done_with finished_with put_an_end_to refrain cancel shelve postpone
        后悔 反对 移除 删除 删 删掉 拿掉 去掉 去除 拔掉 砍掉 清掉 清除 清理 卸载 停用 停止 关掉 关闭
        禁用 禁止 严禁 弃用 废弃 淘汰 下线 换掉 改掉 撤掉 撤下 取消 避免 避开 排除 否决 拒绝 放弃
        舍弃 跳过 防止 误用 拒用 慎用 少用 作废""",
    HANDLE: """run_into connect_to work search grep look scan audit check find see notice detect
        read review inspect verify investigate compare benchmark evaluate explain describe document
        confirm list test fix resolve debug update upgrade bump pin mock restart open ensure
        make_sure mention note think_of pick_up improve clarify learn know understand hear expect
        wonder remember reproduce ask_about adjust correct tweak edit patch summarize analyze assume
        mimic mirror match get take_a_look have_a_look go_through_the
        spot encounter trace narrow attribute identify discover observe locate isolate follow_up
        搜 搜索 查 检查 找 发现 看 比较 对比 评估 解释 说明 介绍 确认 研究 参考 测试 修 修复 解决
        遇到 排查 定位
        优化 更新 升级""",
    WITH: "with via through on_top_of behind",
    INTO: "to into onto in on as by at inside 到 在 进",
    FROM: "from off out_of 从",
    INSTEAD: """anything_but beats ban_on alternative_to instead_of rather_than in_place_of without
        than over unlike except
        而不是 而非 与其 无需 不必""",
    ABOUT: """calls_to reference_to references_to changes_to about for of like between around
        alongside before after until
        关于 对""",
    OBJECT: "把 将",
    WE: "i we 我 我们 咱们",
    YOU: "you 你 您 你们",
    PROPOSE: """my_advice_is feel_about lets let_me let_us how_about what_about why_not
        have_you_considered would_not_hurt_to why_do_not_we recommend suggest propose recommendation
        suggestion my_pick my_choice my_vote consider want_me_to like_me_to shall_i shall_we
        should_i should_we ok_if mind_if can_we i_say leaning_towards leaning_toward lean_towards
        inclined_to encourage worth thoughts_on time_to better_off the_plan_is what_if_i
        objection_to could_we makes_sense_to plan_is workaround_is conclusion_is step_is way_is_to
        out_is option_is approach_is_to answer_is lean propose_to i_think_we_should fix_is
        solution_is easier_to simpler_to better_to best_to no_reason_not_to see_no_harm_in
        no_harm_in not_hard_to can_not_go_wrong would_not_it_be next_up do_you_want_to may_i
        objection_if would_be_to might_as_well what_if_we not_see_a_reason_not_to
        nothing_stopping_us_from
        建议 推荐 提议 干脆 最好 是时候 不如 不妨 何不 为什么不 要不 可以考虑 倾向 没有理由不""",
    SAY: """say tell claim ask insist according_to they their he she someone people many typically
        usually often wants others team teams competitors vendor upstream
        每次 说 提到 写着 表示 问 要求 他 她 他们 同事 有人 官方 通常 一般""",
    WILL: """ought_to will going_to plan_to intend_to about_to should must need_to have_to had_to
        ended_up went_ahead_and decided_to like_to want_to has_been have_been
        将会 打算 准备 计划 想 来 接下来 下一步 已经 已 了 先 直接 决定 应该 会 要 就""",
    MIGHT: "can could would may might maybe perhaps 可以 可能 能 也许",
    NOW: """starting_with now as_of from_now_on going_forward instead this_time right_away
        之后 现在 这次 以后 今后""",
    BEFORE: """used_to back_in previously originally formerly at_first initially ago last_year
        earlier yesterday old legacy already still currently existing almost considered was were had
        以前 之前 原本 原来 本来 当时 当初 曾经 过去 目前 旧 还在 仍 现有 原先""",
    IF: """if unless before_i before_we when whenever whether once suppose approval_to permission_to
        the_way
        如果 假如 假设 若 要是 虽然 是否""",
    ASK: """why how what who pros versus vs tell_me_about
        为什么 为何 怎么 如何 什么 吗 呢 会不会 要不要 是不是 能不能 可不可以 有没有""",
    BEST: """make_more_sense natural_next_step best_answer sensible_pick it_is_| job_for best_bet
        the_winner long-term_answer my_recommendation_| what_i_will will_do_| natural_fit
        perfect_fit better_tool do_the_job solves_it solve_it solves_this solves_that fixes_that
        fixes_this fastest_way simplest_way best_fit best_choice best_option right_tool right_choice
        right_fit right_call better_fit better_choice makes_more_sense wins would_solve would_fix
        what_i_recommend what_i_would what_i_am_proposing way_to_go
        最稳妥 就行 就够了 最简单 最省事 最快 更适合 最适合 比较适合 更合适 最合适 首选""",
    GO_AHEAD: """that_settles_it i_think_we_should_| i_have_made_a_start i_have_begun i_am_in_favour
        i_pulled_it_in i_will_set_it_up which_i_have_done i_have_set_it_up
        我这就改 我这就动手 我来配 我就来改 就用它""",
    GOOD: """shave win shrink lower for_free get_us gets_us gives_us give_us cut reduce
        remove_the_need speed_up fix_this better faster simpler easier cleaner nicer safer cheaper
        halve simplify help save_us
        搞定 省 更快 快很多 方便 干净 改善 更好 比较好 比较合适 就能 就好 即可 怎么样""",
    ALLOWED: """fine ok allowed permitted acceptable no_longer_banned no_longer_forbidden not_banned
        is_back
        也可以 也行 可以用 没问题 没关系 解禁""",
    BAD: """problem badly goodbye out_| not_something overkill unnecessary pointless wrong bad worse
        mistake risky unsafe slow slower too accidentally mistakenly broke broken lost fails failed
        lacks gone unused is_out
        are_out off_the_table off_limits off-limits out_of_the_question rules_it_out means_another
        would_mean would_require would_add would_only violates aside away_| worst bottleneck culprit
        错的 出局 太 多余 过度 负担 风险 失败 报错 违反 不行 错误 导致 大材小用 挂了 吃过亏""",
    NOT: """not no never nor neither nothing none nobody no_longer hardly rarely
        不要再 别再 没必要 不 没 没有 别 勿 未 不要 不用再 不再 不是 不会 不能 不准 不得 不可以
        不想""",
    TOPIC: """dashboard credentials rule rules restriction removal error errors warning warnings
        issue_| issues version replacement alternative changes_| changes_required pricing
        -like -style -free -compatible 替代品""",
    A: "a an some another 一个 个",
    THE: "the this these those your our my its each every all 原本的 原来的 这个 那个 这些 所有",
    WORD: "the_team our_team my_team",  # no third party, as another team is
    BE: "is are am be been being has have does 是 被",
    AND: "and then 并 并且 然后 再",
    OR: "or 或 或者 和 跟",
    BUT: "but however though although 但 但是 不过 可是 而是 后来",
    SO: "while whereas so because since hence therefore 所以 因此 因为 于是",
    THAT: "that which where",
    IT: "it them there 它",
    ADVERB: """i_think i_believe i_guess just also only always first next finally actually even
        successfully probably again here anyway yes wait do_not_forget_to go_and go_ahead_and
        feel_free_to no_wait no_problem no_worries
        请 帮我 也 都 还是 只 一律 统一 吧 一下 不错 不少 不同 特别 分别 用户 用于 应用 作用
        费用 加载 加密 接口 上面 以及 按钮 发生 问题 选项 需要""",
}
_IRREGULAR = dict(
    pair.split(":")
    for pair in """brought:bring built:build chose:choose chosen:choose fell:fall found:find did:do
        forbidden:forbid held:hold kept:keep left:leave made:make ran:run rebuilt:rebuild got:get
        rewrote:rewrite rewritten:rewrite said:say saw:see sent:send spun:spin stuck:stick
        gave:give stood:stand
        took:take told:tell tore:tear went:go wrote:write written:write""".split()
)
_KINDS = {
    entry.replace("_", " ") if entry.isascii() else " ".join(entry): kind
    for kind, entries in _ENTRIES.items()
    for entry in entries.split()
} | {BREAK: BREAK, "§": OPTION, "→": INTO}
_OPENERS = {phrase.partition(" ")[0] for phrase in _KINDS}
_MOST_WORDS = 7


class Word:
    """One or more words with one meaning. A verb's `ending` is "", "s", "ed" or "ing"."""

    __slots__ = ("ending", "is_chinese", "kind", "text")

    def __init__(self, text: str, kind: str, ending: str = "") -> None:
        self.text = text
        self.kind = kind
        self.ending = ending
        self.is_chinese = not text.isascii()


def tag(words: list[str]) -> list[Word]:
    """`words` with their meanings, taking the longest entry that fits at each place."""
    tagged: list[Word] = []
    at = 0
    while at < len(words):
        word = _longest_entry(words[at : at + _MOST_WORDS])
        at += word.text.removesuffix(" |").count(" ") + 1
        if word.kind in VERBS and not word.is_chinese and _stands_as_noun(word, tagged):
            word.kind = WORD
        elif word.kind in VERBS and tagged and tagged[-1].text == "将":
            tagged[-1].kind = WILL
        elif word.kind == WORD and _stands_as_verb(word, tagged, words[at : at + 1]):
            word.kind = ACT
            word.ending = word.ending or ("s" if _is_third_person(word.text) else "")
        tagged.append(word)
    return tagged


def _stands_as_noun(word: Word, earlier: list[Word]) -> bool:
    """True for "the store", and for the end of an object: "I moved the old audit log"."""
    before = [each.kind for each in earlier[-4:]]
    if before[-1:] in ([A], [THE]):
        return True
    while before[-1:] in ([WORD], [BEFORE], [BAD]):
        before.pop()
    is_object = before[-1:] in ([A], [THE]) and before[-2:-1] in ([ADOPT], [PLACE], [MOVE])
    return is_object and word.kind in (PLACE, HANDLE) and word.ending in ("", "s")


def _stands_as_verb(word: Word, earlier: list[Word], following: list[str]) -> bool:
    last = next((each for each in reversed(earlier) if each.kind != ADVERB), word)
    if word.is_chinese:
        return last.kind == PROPOSE or (last.kind == WILL and WE in [w.kind for w in earlier[-2:]])
    if not word.text.replace("-", "").isalpha():
        return False
    if word.ending or following in (["a"], ["an"], ["the"], ["each"]):
        return last.kind in (WE, BE, WILL, MIGHT, NOW, PROPOSE, AND, BREAK, SO)
    return last.kind in (WE, WILL, MIGHT)


def _is_third_person(verb: str) -> bool:
    return verb.endswith("s") and not verb.endswith(("ss", "us"))


def _longest_entry(words: list[str]) -> Word:
    plain, ending = _plain_form(words[0])
    for length in range(len(words), 0, -1) if words[0] in _OPENERS or plain in _OPENERS else ():
        text = " ".join(words[:length])
        if kind := _KINDS.get(text):
            return Word(text, kind)
        if (kind := _KINDS.get(" ".join([plain, *words[1:length]]))) in (*VERBS, SAY, PROPOSE):
            return Word(text, str(kind), ending)
    return Word(words[0], WORD, next(filter(words[0].endswith, ("ed", "ing")), ""))


def _plain_form(word: str) -> tuple[str, str]:
    if word in _IRREGULAR:
        return _IRREGULAR[word], "ed"
    for ending in ("s", "ed", "ing"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 1:
            undoubled = root[:-1] if root[-1] in (root[-2], "e") else root
            for plain in (root + "e", root, undoubled, root.removesuffix("i") + "y"):
                if plain in _OPENERS:
                    return plain, ending
    return word, ""
