"""Function words: prepositions, persons, negation, mood, time and conjunctions."""

from epitype.language import cues

PHRASES = {
    cues.TO: """
        to into onto over_to back_to toward towards in_favor_of in_favour_of → -> =>
        到 至 成
    """,
    cues.BY_MEANS: """
        with via through by using courtesy_of thanks_to
        透过 通过 经由 基于 靠 以 利用 藉由 由
    """,
    cues.AT_PLACE: "in on as under behind over inside atop on_top_of 在 at",
    cues.FOR: "for",
    cues.FROM: "from off off_of away_from out_of 从",
    cues.ABOUT: """
        about regarding concerning against like such_as versus vs compared_to compared_with
        similar_to same_as compatible_with compatibility_with equivalent_to equivalent_of
        reference_to references_to mention_of mentions_of due_to because_of caused_by familiar_with
        conflict_with conflicts_with problem_with issue_with as_in as_with between search_for
        scan_for check_for grep_for test_for checks_for tests_for own_version_of port_of clone_of
        subset_of stand-in_for drop-in_for modelled_on modeled_on inspired_by copy_of
        关于 有关 类似 像 相比 相较于 比起 针对 兼容 相容
    """,
    cues.EXCLUDE: """
        instead_of rather_than in_place_of in_lieu_of as_opposed_to without than unlike except
        other_than alternative_to alternatives_to replacement_for substitute_for free_of minus sans
        down_from up_from as_you_would
        而不是 而非 与其 不同于 不像 比 免得 以免 省得 而不用
    """,
    cues.THAN: "than 比",
    cues.AWAY: "out off away aside alone",
    cues.FRONTED: "把 将",
    cues.SPEAKER: "i me 我",
    cues.WE: "we us 我们 咱们",
    cues.YOU: "you 你 您 你们",
    cues.OUTSIDER: """
        they he she someone somebody anyone people others folks many_teams some_teams most_teams
        other_teams many_projects some_projects most_projects other_projects companies the_team
        other_team reviewer contributor colleague teammate author maintainer maintainers contractor
        vendor vendors upstream third-party third_party external competitor competitors tutorial
        article blog dependabot another_team another_project sample example vendored transitive
        internally snippet their one_might one_could one_would customer's partner's vendor's
        他 她 他们 对方 别人 有人 人家 同事 厂商 供应商 上游 第三方 官方 社区 社群 作者 其他团队
        很多团队 有些团队 很多人 很多公司 别的团队 其他项目 其他专案 业界 网上 网路上 教程 文章 范例
        示例 外包 竞品 审查者 内部用了 内部使用 内部依赖 内部是用 客户那边
    """,
    cues.PRONOUN: "it them that this one 它 这个",
    cues.NOT: """
        not no never none nothing nobody neither nowhere zero no_longer no_more hardly wary_of
        reluctant hesitant loath unwilling think_twice little_point little_reason against_the_idea
        不 没 没有 未 并未 尚未 别 勿 不要 不会 不再 不能 不可 不可以 不该 不应 不应该 不必 不需
        不需要 无需 无须 毋须 不准 不许 不得 不是 并非 不想 没必要 用不着 用不到 无法 懒得 不宜
        不至于 犯不着 谈不上
    """,
    cues.NOT | cues.ADOPT: "不用",
    cues.BE: "is are am be been being was were 是 就是 算是",
    cues.AUXILIARY: "do does did have has had 有 被",
    cues.PAST: "was were did had",
    cues.MODAL: """
        would could can should might may must ought
        可以 可 能 应该 应 该 必须 就得 还得 得先 得要
    """,
    cues.CAN: "can may 可以 可 能 会",
    cues.WOULD: "would",
    cues.PERFECT: "have has been",
    cues.FUTURE: """
        will shall going_to gonna about_to plan_to planning_to intend_to let's let_me want_me_to
        like_me_to shall_i should_i shall_we should_we happy_to time_to
        会 将会 要 打算 准备 计划 预计 接下来 下一步 想 决定 想用 要用
    """,
    cues.PROPOSE: """
        let's lets how_about what_about why_not why_do_not_we why_do_not_you why_do_not_i what_if
        want_me_to like_me_to shall_i shall_we should_i should_we happy_to time_to worth better_off
        might_as_well go_ahead_and feel_free_to please mind_if ok_if okay_if alright_if object_if
        open_to no_choice_but no_harm would_not_hurt can_not_hurt not_go_wrong would_not_it
        is_not_it should_not_we could_not_we nothing_stopping nothing_stops nothing_prevents
        nothing_preventing nothing_wrong_with no_downside my_recommendation my_suggestion my_pick
        my_choice my_vote my_preference my_proposal my_advice my_plan the_plan_is no_reason_not_to
        not_see_a_reason_not_to not_see_any_reason_not_to not_see_why_not
        not_think_of_a_reason_not_to let_me any_objection any_objections any_objection_if
        how_do_you_feel_about
        how_would_you_feel_about what_do_you_think_of what_do_you_think_about what_would_you_say_to
        thoughts_on you_ok_with you_okay_with case_for calls_for cries_out_for job_for candidate_for
        you_considered you_thought_about you_thought_of you_looked_at you_tried do_you_want_to
        would_you_like_to would_you_rather no_way_around no_getting_around not_a_bad_idea
        not_be_a_bad_idea not_against not_opposed_to not_mind not_say_no_to not_object_to
        hard_to_beat hard_to_argue_against can_not_avoid no_option_but no_alternative_but
        nothing_for_it_but i_say be_better_to be_easier_to be_simpler_to makes_sense_to
        make_sense_to you_up_for time_we time_i nothing_beats am_thinking any_reason_not_to
        any_reason_we_can_not any_reason_we_should_not any_reason_i_can_not all_for belongs_in
        belong_in belongs_on is_not_this is_not_that argues_for makes_the_case_for
        no_reason_to_avoid no_good_reason_to_avoid a_shame_not_to silly_not_to no_alternative_to
        no_substitute_for
        which_points_to this_points_to that_points_to all_points_to wants_to_be you_might_like
        there_is_always
        不如 不妨 何不 为什么不 为何不 干嘛不 要不要 要不 不然 最好 请 还是得 没理由不 没有理由不
        值得 是不是该 是不是可以 能不能 可不可以 是否可以 何妨 做法是 办法是 方案是 解法是 吧 倒不如
        还不如 没道理不 没什么理由不 未尝不可 不反对 要不然 是时候 不如就 有没有考虑 考不考虑
        是不是应该 是否要 是否考虑 需不需要 可否 作法是 唯有 非得
    """,
    cues.OUTRIGHT: "直接 只好 只能 不得不 干脆 索性",
    cues.TENTATIVE: """
        initially at_first briefly in_theory in_principle technically tried tempting normally
        ordinarily tempted
        本来 一开始 起初 理论上 尝试 试过 试了 虽然 固然
    """,
    cues.UNREAL: """
        almost nearly would_have could_have might_have should_have thought_about toyed_with
        was_going_to was_about_to had_planned otherwise accidentally mistakenly by_mistake
        was_tempted were_tempted
        差点 原想 本想 本来想 本来要 本来打算 原本想 原本打算 考虑过 想过 否则 不小心 误
    """,
    cues.IF: """
        if unless whether when whenever suppose supposing in_case even_if before
        如果 若 若是 假如 假设 要是 万一 一旦 除非 即使 就算 的话
    """,
    cues.NOW: """
        now from_now_on going_forward from_here_on henceforth from_then_on as_of_this as_of
        starting_with_this starting_today from_this_release from_this_commit in_this_pr
        next_commit next_pr
        现在 今后 以后 之后 往后
    """,
    cues.NEW: """
        new newly instead in_its_place this_pr this_change this_commit this_patch here_is_a
        here_is_an new_dependency
        新 新的 改 全面 统一 一律 这次
    """,
    cues.STILL: """
        still currently already existing right_now at_the_moment at_present as_things_stand
        仍 仍然 依然 还在 现有 既有 在用 还有
    """,
    cues.DONE: "done finished 已 已经 了 好了 完成 刚 刚刚 顺便 顺手",
    cues.FORMERLY: """
        used_to previously formerly originally historically ago back_then back_when back_in
        at_the_time at_one_point in_the_past early_on early_days last_year last_spring last_summer
        last_autumn last_fall last_winter last_quarter years_back dates_from dates_back date_from
        predates until prior_to before_the before_we first_version earlier_version earlier_versions
        old_version original era history once_used once_ran started_out started_life began_life
        began_as started_as at_launch in_those_days months_back earlier_this_year long_gone was_once
        were_once back_from inherited
        以前 之前 从前 先前 过去 曾 曾经 当时 当初 当年 那时 那时候 早期 早年 早先 最初 最早 原本
        原先 原来 去年 前年 年前 旧版 初期 历史 时期 时代 用过 第一版 上一版 前一版 老版本 那阵子
        起先 一度 上个月 上一任
    """,
    cues.GENERALLY: """
        typically usually generally commonly often in_general traditionally for_example for_instance
        e.g by_default popular widely terminology in_practice tends_to tend_to
        通常 一般 一般来说 常见 常用 往往 例如 比如 举例 所谓 普遍 场景 场合 概念 本质上 简单说
        简单来说
    """,
    cues.HERE: """
        here our us for_now for_this this_project this_repo this_case this_problem this_workload
        your_case exactly let_us give_us get_us buy_us allow_us
        这里 这边 我们 咱们 目前 这个需求 这个场景 这种场景 这种情况 这个问题 这种需求 这个项目
        这个专案
    """,
    cues.STOP: "; ， ； 。 ! ? ！ ？",
    cues.PAUSE: ", : ： — – - -- ( ) （ ） | && then 然后",
    cues.COLON: ": ： — – -- -",
    cues.AND: "and plus 并 并且 而且",
    cues.OR: "or nor 或 或是 或者 还是",
    cues.BUT: """
        but however yet though although whereas while except_that
        但 但是 不过 可是 然而 却 而是 只是
    """,
    cues.SO: "so therefore hence thus 所以 因此 于是",
    cues.BECAUSE: "because since given_that now_that as_soon_as 因为 由于 毕竟 既然 where",
    cues.RELATIVE: "which that who whose 的",
    cues.ARTICLE: """
        a an the some any its our your my this these those their_own its_own
        一个 一种 一套 个
    """,
    cues.DEFINITE: "the its your their this that these those existing their_own its_own",
    cues.FILLER: """
        today
        just simply also first next finally actually really probably definitely maybe perhaps
        quickly even only all both always yes ok okay sure alternatively honestly personally
        not_only not_just no_problem no_worries yet_another as_well as_well_as went_ahead_and
        就 也 都 先 再 还 又 另外 其实 全部 好的 没问题 没错 不仅 不只 不但 不管 不少 不断 不同 不久
        到底 究竟 部分 方面 这块 这部分 的部分 一下 比较 大概 也许 或许 暂时 同时 一并
    """,
    # Words that only look as if they began or ended with a cue.
    0: """
        support_for config_for configuration_for manifests_for chart_for client_for schema_for
        用户 用途 用法 用例 用量 用来 用于 使用者 费用 作用 应用 通用 信用 引用 专用 实用 适用 共用
        开发 触发 并发 发生 发票 发货 发布 开始 开头 开销 开源 公开 库存 内存 缓存 接口 接着 链接
        接受 架构 框架 装置 包装 包含 包括 打包 加密 加载 加总 更加 选项 筛选 按钮 按照 重点 节点
        端点 地点 有点 一点 缺点 优点 小数点 字串 字符串 特别 分别 区别 类别 型别 级别 识别 币别
        个别 差别 别名 未来 功能 性能 效能 可能 能力 主要 重要 只要 摘要 必要 会员 会话 会计 机会
        请求 申请 邀请 问题 访问 查询 比例 对比度 百分比 以及 以上 以下 更新 重新 最新 修改 改动
        改变 成本 成功 造成 变成 所有 上传 传统 放心 开放 做法 写法 对应 响应 回应 定时 固定 稳定性
        一定 指定 绑定 除了 为了 想法 该项 建置 构建 目的 的确 到货 到期 遇到 其他 其它 省略 误解
        将近 正在 实在 上面 上次 上限 上下文 线上 马上 晚上 早上 起来 一起 配合 分配 套件 引起 引发
        引擎 拉取 拉长 采集 补充 加快 加速 加班 参加 附加 走向 会议 定期 稳定 存取 存档 暂存 没想到
        别忘了 用掉 有用 好用 够用 可用 占用 复用 重用 写完 点击 点数 包裹 红包 开关 开会 建构 理由
        自由 路由 由来 换行 换算 交换 轮换
    """,
}
