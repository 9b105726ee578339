"""Folding text to the spelling of the vocabulary: lower case, Simplified Chinese."""

from epitype.base.text import lower

# Each Traditional character that the vocabulary needs, followed by its Simplified form.
_PAIRS = """
    丟丢 並并 乾干 佈布 佔占 併并 來来 係系 個个 們们 偵侦 備备 傢家 傳传 傾倾 僅仅 價价 償偿 優优
    儲储 內内 冊册 凈净 別别 刪删 則则 剛刚 創创 劃划 動动 區区 卻却 厤历 參参 員员 唸念 問问 啟启
    喫吃 單单 嗎吗 嘗尝 噹当 嚐尝 嚮向 嚴严 圖图 團团 埰采 執执 報报 場场 塊块 壓压 壞坏 夠够 妳你
    寀采 實实 審审 寫写 寬宽 將将 專专 尋寻 對对 導导 屬属 帳帐 帶带 幣币 幹干 庫库 廠厂 廢废 張张
    彆别 彈弹 彔录 後后 從从 復复 態态 慮虑 應应 懶懒 戶户 拋抛 捨舍 掃扫 掛挂 採采 換换 擇择 擊击
    擋挡 擔担 擬拟 擱搁 擺摆 攔拦 敗败 數数 斷断 於于 昇升 時时 暫暂 曆历 曏向 會会 朮术 棄弃 業业
    榦干 構构 標标 樣样 機机 檔档 檢检 檯台 欄栏 權权 歡欢 歷历 殘残 殺杀 決决 沒没 沖冲 況况 淨净
    減减 測测 準准 滾滚 滿满 潔洁 為为 無无 煩烦 獃呆 獨独 現现 環环 產产 畢毕 畫画 當当 發发 監监
    確确 碼码 種种 稱称 穩稳 競竞 箇个 節节 範范 篩筛 簡简 簽签 籤签 糰团 紀纪 約约 紅红 級级 紹绍
    終终 組组 結结 絕绝 給给 統统 綁绑 經经 維维 網网 緒绪 線线 編编 緩缓 緻致 縮缩 總总 繞绕 繪绘
    繫系 繼继 續续 纔才 義义 聲声 聽听 脩修 脫脱 臺台 與与 舉举 舊旧 萬万 著着 蒐搜 蔘参 薦荐 號号
    術术 衕同 衝冲 補补 裝装 裡里 製制 複复 襬摆 見见 規规 觀观 觸触 訂订 計计 訊讯 討讨 託托 記记
    訪访 設设 許许 訴诉 註注 評评 詢询 試试 話话 該该 誌志 認认 誤误 說说 誰谁 調调 談谈 請请 論论
    謂谓 講讲 識识 議议 變变 讓让 負负 貨货 責责 貴贵 買买 費费 貼贴 質质 賬账 賴赖 購购 跡迹 蹟迹
    較较 載载 輕轻 輪轮 輯辑 輸输 轉转 辦办 迴回 這这 連连 進进 遊游 運运 過过 違违 適适 遷迁 選选
    遺遗 還还 邊边 邏逻 釋释 針针 鈕钮 銷销 錄录 錯错 錶表 鍼针 鎖锁 鏈链 長长 閉闭 開开 間间 閤合
    閱阅 闆板 關关 陞升 陣阵 隊队 險险 隱隐 隻只 雖虽 雜杂 雞鸡 離离 難难 靈灵 韆千 響响 頁页 項项
    順顺 須须 預预 頒颁 頭头 題题 顏颜 類类 顯显 風风 颱台 餘余 馬马 駁驳 驟骤 體体 髮发 鬆松 鬚须
    麵面 麼么 點点 齊齐 齣出
"""
_FOLDED = {ord(pair[0]): pair[1] for pair in _PAIRS.split()} | {ord("’"): "'"}


def fold(text: str) -> str:
    """`text` as the vocabulary spells it, with every offset unchanged."""
    return lower(text) if text.isascii() else lower(text).translate(_FOLDED)
