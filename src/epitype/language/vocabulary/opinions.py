"""Words that pass judgement on an option."""

from epitype.language import cues

PHRASES = {
    cues.ENDORSE: """
        best better_fit better_choice better_option better_home better_tool better_bet better_match
        better_suited good_fit good_choice good_option good_match good_idea great_fit great_choice
        right_choice right_tool right_call right_fit right_answer right_move obvious_choice
        obvious_pick obvious_answer natural_fit natural_choice safest safe_bet safer_bet simplest
        easiest cleanest quickest fastest ideal perfect way_to_go way_forward makes_sense
        makes_more_sense make_sense make_more_sense makes_the_most_sense winner wins no-brainer
        the_answer preferable what_we_need what_you_want what_we_want what_you_need exactly_what
        worth_it worth_a worth_trying worth_considering worth_adding worth_the my_pick my_choice
        my_recommendation my_vote my_preference not_a_bad would_not_hurt tailor-made made_for_this
        least_painful path_of_least_resistance sensible pragmatic clear_winner hard_to_beat
        gets_my_vote has_my_vote built_for_this designed_for_this just_the the_ticket better_here
        fits_this suits_this fits_our suits_our fits_better fits_the_bill warranted called_for
        to_the_rescue right_next_step natural_next_step logical_next_step obvious_next_step
        the_next_step right_way right_solution right_approach better_way better_approach
        better_solution stronger_choice strongest_candidate all_we_need all_you_need
        long-term_answer real_answer
        front-runner frontrunner worth_a_try
        更适合 最适合 比较适合 更合适 最合适 比较合适 很适合 很合适 最好 最佳 首选 最简单 最省事
        最快 最方便 比较好 更好 正解 不二之选 就对了 刚好 正好 不错 值得 最稳 最划算 就行 就好 即可
        就可以 最合理 最直接 最干净 最理想 更划算 更省事 才是 再适合不过 就能 就够
    """,
    cues.PRAISE: """
        better faster simpler easier cleaner nicer safer lighter smaller quicker cheaper neater
        stronger good great nice handy convenient fine enough trivial painless reliable robust
        flexible effective for_free out_of_the_box natively nicely well disappear go_away built_in
        built-in shorter less_code mature solid elegant natural
        更快 快很多 快得多 比较快 简单 方便 省事 轻松 清爽 干净 灵活 弹性 稳定 好用 直观 划算 适合
        合适 可行 更稳 轻量 容易 更高 高很多 顺 现成 开箱即用 成熟 省心 简洁
    """,
    cues.FAULT: """
        overkill unnecessary unneeded redundant pointless wrong bad worse worst poor mistake risky
        risk unsafe dangerous slow slower heavy heavier expensive costly cost costs overhead bloat
        burden complexity complicate complicates downside drawback drawbacks problem problems
        trouble bug bugs buggy broken break breaks broke fail fails failed failing crash crashes
        lose loses lost drift imprecise inaccurate errors incompatible unsupported unmaintained
        unused obsolete dead gone absent missing harder impossible violate violates contradict
        contradicts conflict cause causes caused culprit a_second insecure fragile brittle painful
        awkward clumsy wasteful hassle headache hammer hurt hurts lock-in trap flaky arbitrary
        vulnerable vulnerability drain drains chokes struggles too_much too_heavy too_big too_slow
        too_complex would_mean would_require would_force more_than_we means another_service
        extra_service one_more a_lot_of machinery
        误差 问题 风险 麻烦 复杂 太 过度 多余 浪费 昂贵 贵 慢 失败 出错 报错 错误 坏 丢失 遗失 失真
        不准确 不精确 不稳 不划算 不行 违反 违背 冲突 导致 负担 大材小用 杀鸡 小题大做 客诉 代价
        不见 不安全 漏洞 隐患 太重 负载 压力 吃掉 拖慢 打挂 无法恢复 不值得 得不偿失 不值
    """,
    cues.EFFORT: """
        hard difficult much_work much_effort a_lot_of_work take_long take_much big_job big_change
        big_deal big_lift crazy unreasonable too_late
        难 费事
    """,
    cues.RULING: """
        off_the_table off_limits off-limits out_of_the_question out_of_scope non-starter no-go
        ruled_out banned forbidden prohibited disallowed vetoed decision ruling policy rule
        convention conventions settled agreed decided_against goes_against go_against you_said
        you_asked_me you_wanted you_do_not_want is_out are_out stays_out stay_out
        规定 规范 决议 决策 约定 定案 拍板 你的决定 之前的决定 已决定 说好 原则 政策 禁令 规矩
        你说过 你要求
    """,
    cues.GO_AHEAD: """
        what_i_would_do what_i_would_use what_i_would_pick what_i_would_go what_i_recommend
        what_i_used what_i_did what_i_went_with what_i_picked what_i_chose what_i_will_use
        make_the_switch made_the_switch make_the_jump make_the_move take_the_plunge go_that_route
        go_that_way went_that_route that_is_my_recommendation that_is_my_pick that_is_the_plan
        go_ahead went_ahead proceed give_it_a_try give_it_a_go give_it_a_shot what_i_have_used
        what_i_have_done what_i_have_gone what_i_will_do what_i_am_using what_i_suggest
        what_i_would_suggest what_i_would_recommend what_i_added the_one_i_would the_one_i_picked
        the_one_i_chose the_one_i_recommend which_i_have_just which_i_added which_i_have_added
        which_i_installed which_i_have_installed that_is_where that_is_the_route that_is_the_way
        that_is_the_one doing_that_now doing_it_now doing_so_now on_it_now am_going_ahead
        就用它 就选它 换过去 切过去 迁过去 搬过去 改过去 就这么做 照这个方向 就这样做 来配 来接 来装
        来弄 来换 来改 就这么办 就这么定 就选这个 就用这个 先这样做
    """,
    cues.OTHER_WAY: """
        instead same own by_hand manually ourselves myself existing already equivalent similar
        built-in plain current
        自己 手写 现有 既有 同样 类似 原生
    """,
    cues.ANYWAY: """
        anyway anyhow regardless nevertheless nonetheless after_all exception
        还是 破例 例外
    """,
    cues.PERMIT: """
        fine ok okay allowed acceptable permitted allow exception go_ahead sure happy comfortable
        committed have_to_be
        可以 允许 没问题 没关系 破例 也行 就行
    """,
}
