"""Verbs, grouped by what they do to their object."""

from epitype.language import cues

PHRASES = {
    cues.ADOPT: """
        use adopt add install reinstall introduce reintroduce try try_out enable reenable employ
        leverage utilize utilise embrace integrate incorporate import vendor_in go_with go_for
        opt_for opt_into reach_for settle_on standardize_on standardise_on land_on pull_in bring_in
        bring_back bring_up drop_in throw_in slot_in plug_in swap_in sub_in add_in set_up spin_up
        stand_up wire wire_up wire_in hook_up hook_in turn_on switch_on roll_out lean_on rely_on
        depend_on default_to resort_to turn_to pick choose select grab provision configure scaffold
        bootstrap initialize initialise init restore put_back start_with sign_up_for move_ahead_with
        proceed_with bet_on invest_in buy_into lean_into pair_with onboard bake_in layer_on tack_on
        bolt_on splash_out_on trial pilot
        用 使用 采用 选用 选 选择 引入 引进 导入 加入 加 加上 加装 加进 加个 新增 添加 增加 安装 装
        装上 装好 重装 接 接入 接上 接好 串接 串 串好 对接 集成 整合 启用 开启 开通 试试 试用 试一下
        尝试 搭 搭建 搭好 架 架设 架好 配置 配好 走 借助 依赖 改走 改发 改存 改寄 改传 改跑 改以
        上线 拉进 拉 搬出 补上 补装 装个 用上 用个 上个 采 采取 换 想用 要用 还是用 只用
    """,
    cues.ADOPT | cues.TO: """
        改用 换用 转用 换成 改成 改为 换为 换到 换回 改回 换上 切到 切回 切成 切换到 切换成 切换为
        迁到 迁往 迁至 迁移到 迁移至 搬到 搬去 搬上 移到 移至 转到 转成 转为 转向 转换成 转换为
        替换成 替换为 改写成 重写成 重构成 退回 回退到 升级到 改采 改装 搬进 移进 移入 迁入 迁进
        挪到 挪进 转进 换进 改接 改走 改选 改由 改放 转投 切去 升到 换去
    """,
    cues.HANDLE: """
        run rerun execute invoke call write create make build implement generate regenerate produce
        put place store save persist cache send text deliver dispatch fire trigger issue mint sign
        return emit encode serve expose mount host deploy redeploy ship publish push release package
        launch start land merge do perform click press define declare model represent cast compute
        calculate wrap back power drive handle manage authenticate secure protect notify alert route
        register attach carry go live sit stick draft prototype orchestrate containerize bundle
        offer provide connect schedule queue layer set pull bring hook spin plug commit hand offload
        delegate outsource index serialize serialise dump style poll subscribe stream sync feed pipe
        proxy front log_in encrypt hash compile lint track monitor render express rebuild follow
        instrument terminate split break_up carve_out rebase target apply assign forward consume
        enqueue broadcast replicate sit_behind talk_to speak front_with reuse paste embed inject
        insert append repackage repack wrap_up bundle_up drop_into put_in lay_out draw plot record
        capture collect report_to bill charge pay process automate kick_off fire_up boot_up whip_up
        knock_up put_together throw_together roll code_up compose assemble construct craft design
        sketch stub seed populate fill load_up link link_up bind bridge tie couple extend augment
        enhance equip outfit retrofit rig arm dockerize containerise virtualize centralize
        consolidate unify normalize structure organize organise lift hoist promote elevate stash
        park buffer memoize memoise throttle funnel channel relay tunnel surface present display
        vend distribute circulate ping push_down subclass instantiate inherit buy purchase
        subscribe_to activate allocate reserve begin
        发 发送 发出 发放 发一 补发 加发 群发 寄 寄送 传 传送 推送 签发 颁发 返回 回传 存 储存 存储
        保存 存成 存为 存到 存进 存入 存放 写 写成 写入 写进 写到 编写 跑 跑在 运行 执行 部署 部署到
        部署在 部到 发布到 托管 放 放到 放在 放进 建 建立 创建 新建 生成 产生 实现 实作 做 做成 设成
        设为 设定 定义 定义为 声明为 宣告 提供 暴露 开 包 封装 合并 调用 呼叫 交给 点 按 带上 补
        上到 丢到 挂 上 挂到 挂上 同步到 序列化 订阅 监听 渲染 打包成 记成 算成 交由 建在 放上 推到
        配 套 套用 加装 引 起 拆 拆成 拆分 拆出 抽成 抽出 独立成 转发 落到 上报 送到 丢给 遵循 存在
        贴 贴上 嵌 嵌入 内嵌 注入 插入 埋 埋入 挂载 画 绘制 收款 产出 包装成 组 构建成 改造成 下沉到
        抽到 收进 塞 塞进 塞到 写个 开个 弄 弄成 搞 搞个 购买 申请了 注册
    """,
    cues.TOUCH: """
        get receive take give keep hold load pin bump upgrade update open record accept mock test
        hit pass parse format verify validate fetch query point include need require want retain
        edit patch tweak touch
        需要 收到 保留 更新
    """,
    cues.CHANGE: """
        move migrate port convert change rewrite refactor translate transition shift flip turn
        substitute redo rework rebuild reimplement repoint relocate fall_back cut_over
        替换 迁移 改写 重写 转换
    """,
    cues.CHANGE | cues.EXCHANGE: "swap swap_out switch switch_out trade exchange",
    cues.CHANGE | cues.SUCCEED: "replace supersede 取代 替代 代替",
    cues.HANDLE | cues.DERIVE: "build serve start base derive boot deploy",
    cues.DROP: """
        remove delete drop uninstall rm purge strip strip_out rip_out tear_out tear_down take_out
        pull_out back_out clean_up clean_out clear_out get_rid_of eliminate ditch scrap discard
        abandon retire decommission deprecate sunset phase_out disable deactivate turn_off
        switch_off shut_down shut_off cancel revoke revert undo roll_back kill prune wipe unplug
        avoid skip omit exclude ignore leave_out stop quit cease prevent block ban forbid prohibit
        disallow reject decline refuse rule_out veto dismiss resist refrain discourage
        steer_clear_of hold_off pass_on give_up forgo decide_against advise_against
        recommend_against warn_against opt_out forget comment_out nuke axe untick uncheck clear_of
        stay_away keep_away keep_out do_without live_without get_by_without move_away move_off
        migrate_off migrate_away get_off wean_off walk_away shy_away can_go has_to_go should_go
        argue_against vote_against push_back push_back_on turn_down say_no shelve yank excise evict
        expunge erase unset unhook unwire unregister archive dismantle bypass dodge spare outlaw bar
        deny trim toss cut_out set_aside scrub best_avoided fail_on unmount unlink detach disconnect
        unsubscribe wind_down spin_down switch_away cut_ties fold_back goodbye say_goodbye
        goodbye_to say_goodbye_to
        farewell_to so_long_to
        save_us_from save_you_from free_us_from
        am_done_with are_done_with defer postpone
        移除 删除 删 删掉 删了 拿掉 去掉 去除 移掉 拔掉 砍掉 清掉 清除 清理 卸载 卸掉 解除安装 停用
        停掉 停止 关掉 关闭 禁用 禁止 严禁 弃用 废弃 淘汰 下线 下架 退役 换掉 改掉 替换掉 撤掉 撤销
        撤回 还原 回滚 取消 避免 避开 绕开 排除 否决 拒绝 放弃 舍弃 跳过 防止 阻止 拦截 挡 挡掉 摆脱
        迁出 搬离 脱离 剔除 婉拒 驳回 停发 砍 拆掉 拆除 干掉 丢掉 抛弃 废除 废止 撤下 撤除 摘掉 屏蔽
        封锁 杜绝 绕过 省去 省掉 免去 告别 退掉 否掉 反对 打消 卸除 卸下 解除 清空 删光 拔除 退场
        除役 终止 停机 合回 合并回 并回 收回 注释掉 注解掉 少用 慎用 搁置 暂缓
    """,
    cues.INSPECT: """
        search search_for grep rg look_for look_at look_up scan audit check check_for find see
        notice spot detect flag catch read review inspect investigate compare benchmark evaluate
        explain describe document summarize summarise clarify reproduce confirm list count reference
        mimic emulate resemble mirror think_of look_into research assess weigh verify_that make_sure
        ensure wonder remember recall realize realise learn trace simulate imitate
        搜 搜索 搜寻 查 查找 检查 扫描 找 找到 发现 看到 看了 侦测 检测 比较一下 对比 评估 解释 说明
        介绍 了解 重现 复现 确认 研究 参考 模仿 模拟 仿照 参照
    """,
    cues.WEIGH: """
        compare explain describe evaluate benchmark investigate research look_into assess
        tell_me_about think_of think_about thoughts_on curious pros versus vs
        比较 比较一下 对比 评估 解释 说明 介绍 研究 了解 讲讲 说说 看看 调研
    """,
    cues.SAY: """
        say tell mention state claim report note warn complain ask request insist argue assume
        expect instruct show print log reply answer respond comment list warn_that write_that
        说 说过 提到 提过 写着 写道 写的是 表示 指出 提示 显示 问 问的 问到 要求 交代 声称 回复 回覆
        记载 注明 标明
    """,
    cues.ADVISE: """
        recommend suggest propose advise advocate vote vote_for favor favour prefer consider urge
        lean lean_toward lean_towards encourage argue_for push_for
        建议 推荐 提议 主张 倾向 考虑 首推 偏向
    """,
    cues.STAY: """
        stay stay_on stay_with stick_with stick_to keep remain continue
        维持 保持 沿用 继续 保留 照旧 一样 照样 还是用 只用 只寄 只发
    """,
    cues.HELP: """
        solve fix resolve address simplify speed_up cut reduce save improve help unblock cover
        sidestep halve shave let_us give_us give_you get_us buy_us allow_us let_you take_care_of
        do_the_job do_the_trick work pay_off shine fit suit handle give provide offer support
        do_that do_this do_exactly make_this make_that make_it come_with ship_with win win_back
        recover beat outperform boost shrink spare_us take_the_load get_you buy_you get_around
        work_around close_the_gap
        解决 搞定 简化 加快 省 省下 节省 改善 提升 缩短 减少 支持 支援 自带 内建 内置 满足 做到
    """,
    cues.WANT: """
        use want like prefer favor favour go_with go_for adopt standardize_on standardise_on opt_for
        target have_in_mind recommend set_up deploy standardize standardise build rather
        do_you_want_to would_you_like_to would_you_rather want_me_to like_me_to
        用 使用 采用 选用 走 想要 喜欢 倾向 透过 通过 希望 偏好 偏向 发 寄 存 存成 想用 要用
    """,
    cues.PICK: """
        pick choose select decide decide_on settle settle_on land_on commit_to agree_on specify
        lock_in nail_down pin_down finalize finalise confirm please_pick please_choose
        please_specify please_decide please_confirm
        选 选择 挑 决定 定 敲定 拍板 指定 请选择 请决定 请指定 选定 确定
    """,
    cues.RECONSIDER: """
        reconsider revisit rethink reopen reevaluate change switch swap replace
        换 更换 改用 换成 改成 换掉 重新考虑 重新评估 重新选 重新讨论 换一个 换个
    """,
}

IRREGULAR_PAST = {
    "brought": "bring", "built": "build", "caught": "catch", "chose": "choose", "chosen": "choose",
    "driven": "drive", "fallen": "fall", "fell": "fall", "forbade": "forbid",
    "forbidden": "forbid", "found": "find", "gave": "give", "given": "give", "got": "get",
    "held": "hold", "kept": "keep", "left": "leave", "made": "make", "ran": "run",
    "rebuilt": "rebuild", "redid": "redo", "reran": "rerun", "rewritten": "rewrite",
    "rewrote": "rewrite", "said": "say", "saw": "see", "seen": "see", "sent": "send",
    "spun": "spin", "stood": "stand", "stuck": "stick", "taken": "take", "threw": "throw",
    "told": "tell", "took": "take", "tore": "tear", "torn": "tear", "undid": "undo", "went": "go",
    "written": "write", "wrote": "write",
}  # fmt: skip
