"""Words that tell what kind of thing a passage is about."""

from epitype.language import cues

PHRASES = {
    cues.LEFTOVER: """
        old legacy stray stale leftover leftovers remaining former previous outdated orphaned
        remnant remnants relic holdover vestige traces dead unused obsolete abandoned
        旧 旧的 原本的 原来的 原有的 之前的 以前的 原先的 残留 遗留 剩下 剩余 留下 痕迹 替代品
        替代方案 最后一个 老的 废弃的
    """,
    cues.WRITING: """
        note notes comment comments section paragraph entry docs documentation guide write-up
        comparison question explanation glossary adr ticket issue reference references mention
        mentions equivalent equivalents replacement alternative alternatives compatibility compat
        removal cleanup ban error errors warning warnings hits users fans
        说明 文档 文件说明 注释 注解 段落 章节 字样 字眼 错误 警告 替代品 替代方案 的替代
    """,
    cues.GUARD: """
        gitignore dockerignore npmignore denylist deny_list deny-list blocklist block_list blacklist
        ban_list banned_list ignore_list ignore_file forbidden_list restricted no-restricted-imports
        only-allow lint_rule eslint_rule linter_rule guard guardrail regression_test ci_check
        preinstall preinstall_check ban_rule banned-api list_of_banned list_of_forbidden
        list_of_rejected banned_packages banned_imports forbidden_packages rejected_options
        黑名单 禁用清单 禁用列表 忽略清单 忽略列表 检查规则 防呆
    """,
    cues.OUTPUT: """
        output log logs error warning traceback stack_trace trace stderr stdout message notice
        result results excerpt hits matches turned_up failure exception not_found not_defined
        deprecated err warn fatal enoent changelog transcript verbatim quote reads prints
        输出 日志 错误 错误讯息 错误信息 报错 警告 结果 讯息 纪录 记录 原文 内容如下 摘录 得到 印出
        打印
    """,
    cues.PLAN: """
        plan next_steps next_step steps todo to-do follow-ups follow-up action_items roadmap phase
        proposed changes changed what_i_did summary dependencies stack setup implementation updated
        after choice chosen recommendation proposal done completed added features fix work tasks
        remaining_work approach task estimate
        计划 规划 步骤 下一步 待办 后续 方案 变更 改动 修改 进度 做法 实作 技术选型 完成 新增 建议
    """,
    cues.SURVEY: """
        options alternatives candidates considered compared comparison pros cons findings found
        inventory audit usages occurrences timeline background
        选项 候选 备选 比较
    """,
    cues.REMEDY: """
        fix solution option answer approach way bet move path route step idea workaround
        recommendation proposal suggestion plan choice pick tool candidate verdict remedy cure
        way_out way_forward all_it_takes new_dependency
        方案 办法 做法 解法 首选 结论
    """,
    cues.IN_PLACE: """
        in_place is_live are_live is_up are_up up_and_running is_ready are_ready is_back is_used
        are_used be_used takes_over took_over take_over
        就绪 到位 上线 生效 接手 负责
    """,
    cues.DEFINES | cues.BE | cues.ARTICLE: "is_a is_an",
    cues.DEFINES: """
        is_simply is_just is_the_name stands_for refers_to means consists_of works_by difference
        differ differs
        是一种 是一个 是一套 是指 指的是 意思是 全名 全称 原理 组成 区别 差别 意思 定义是 是把
        是用来
    """,
}
