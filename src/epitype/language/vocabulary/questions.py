"""Words that ask, and words that tell what is being asked."""

from epitype.language import cues

PHRASES = {
    cues.WHICH: """
        which what whichever what_kind_of what_sort_of what_type_of which_kind_of which_type_of
        哪 哪个 哪一个 哪种 哪一种 哪套 哪一套 哪家 哪一家 哪款 哪一款 哪些 哪类 哪一类 什么 甚么 啥
        何种 什么样
    """,
    cues.WHY: "why how_come who_told who_said 为什么 为何 为啥 干嘛 怎么又 怎么还 谁叫 谁让",
    cues.HOW: "how 怎么 怎样 如何 怎么样",
    cues.ASK: """
        let_me_know tell_me please_confirm please_pick please_choose please_specify please_advise
        please_decide please_clarify need_to_know like_to_know need_you_to need_your up_to_you
        need_a_decision i_wonder wondering weigh_in say_the_word waiting_on_you to_ask need_a_steer
        need_an_answer like_your you_decide over_to_you please question_for_you questions_for_you
        open_questions your_call not_sure do_not_know can_not_tell remind_me your_pick
        decision_needed do_you_care need_from_you
        请问 告诉我 跟我说 请告知 请确认 请选择 请决定 请指定 想确认 想问 跟你确认 和你确认 需要你
        麻烦你 由你决定 你来定 吗 呢 要不要 是否 请 还需要你 等你 要你 待你 想请教 想知道 会不会
    """,
    cues.ASKED: "asked you_ask your_question were_asking 你问 问的 问到 问过",
    cues.PREFERENCE: """
        preferred preference preferences favorite favourite of_choice choice in_mind opinion
        thoughts different another particular go-to something_else call decision verdict input view
        views steer feelings choices your_call standard official usual thoughts_on your_pick
        your_choice your_preference your_decision your_input
        偏好 想法 意见 属意 别的 其他的 看法 建议 要求 选型
    """,
    cues.UNDECIDED: """
        undecided open_question still_open not_decided not_chosen not_picked not_settled
        need_to_pick need_to_choose need_to_decide need_to_settle have_to_pick have_to_choose
        up_in_the_air not_yet_decided not_yet_chosen not_yet_picked yet_to_pick yet_to_choose
        yet_to_decide to_be_decided tbd unsettled up_for_discussion up_for_debate set_in_stone
        negotiable locked_in is_settled is_decided been_decided been_chosen up_to_me thing_to_settle
        left_to_settle open_to_other open_to_alternatives you_set_on
        还没定 还没决定 还没确定 尚未决定 未定 待定 待确认 定了 定下来 决定了 决定好 确定了 想好
        选好 还没选 没定 你拍板 你决定 你来定 再讨论 重新讨论 怎么选 怎么定 如何选 怎么决定 如何选择
        有定案 定案了
    """,
    cues.DETAIL: """
        version versions name names named called url host port password credentials user account
        region size tier instance replica staging production prod dev local snapshot backup index
        table column timeout flag flags setting settings config reporter locale timezone color
        colour label template message title threshold limit plugin folder directory docs readme
        cache profile token secret secrets key keys plan_tier workers concurrency retry retries
        schema environment cluster job ones backups mode hosts ports users accounts regions tables
        columns indexes labels templates plugins logs
        版本 名称 名字 命名 网址 密码 帐号 账号 区域 正式 正式环境 测试环境 生产环境 索引 格式 颜色
        字体 字型 标题 文案 范本 模板 预设值 默认值 上限 长度 宽度 对齐 排序 显示 千分位 位置 时间
        页面 图示 图标 心跳 间隔 权限 参数 精度 单位 栏宽 模式
    """,
    cues.OPERATE: """
        against connect restore point seed wipe reset restart migration backfill dump
        连 连线 连接 还原 重启 清空 备份
    """,
    cues.KIND: """
        one kind type tool library framework approach strategy solution method stack scheme provider
        choice
        型别 类型 型态 方案 方式 工具 框架 套件 库 平台 管道 渠道 做法 策略 机制
    """,
}
