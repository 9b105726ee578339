import sqlite3

import pytest

from epitype.search import corpus
from epitype.search.corpus import Corpus
from epitype.search.rank import Ranking

CARDS = [
    "The tide table is cached for six hours",
    "Update the file and run the build when the code changes",
    "La copia de la base se guarda en el almacén",
    "Отчёты о продажах отправляем по понедельникам",
    "Die Rechnungen werden mit der Post an den Steuerberater geschickt",
    "Les sauvegardes sont dans le coffre pour une semaine",
    "A senha do roteador fica com o gerente da loja",
    "สำรองฐานข้อมูลทุกคืนก่อนที่จะปิดร้าน",
    "請求書は毎月末に経理へ送っています",
    "Faturalar her ay muhasebeciye gönderilir ve bir kopya saklanır",
    "배포는 금요일에 하지 않는다",
    "正式環境部署前要先備份資料庫",
]


def spoken(prompt, cards=CARDS):
    connection = sqlite3.connect(":memory:")
    connection.executescript(corpus.SCHEMA)
    documents = Corpus(connection)
    for number, text in enumerate(cards):
        documents.add(number, text)
    documents.flush()
    ranking = Ranking([documents], prompt)
    connection.close()
    return [cards[hit.document] for hit in ranking.hits if ranking.convinces(hit)]


@pytest.mark.parametrize(
    ("prompt", "number"),
    [
        ("why is the tide wrong?", 0),
        ("run the build", 1),
        ("¿dónde guardamos las copias?", 2),
        ("отправь отчёт по продажам", 3),
        ("schick die Rechnung an den Steuerberater", 4),
        ("où est la sauvegarde de la semaine", 5),
        ("qual é a senha dos roteadores", 6),
        ("ช่วยสำรองฐานข้อมูลให้หน่อย", 7),
        ("請求書を経理に送って", 8),
        ("bu faturayı muhasebeci için hazırla", 9),
        ("금요일 배포 괜찮아?", 10),
        ("幫我備份資料庫", 11),
        ("帮我备份资料库", 11),
    ],
)
def test_telling_words_find_their_card_in_any_language_and_with_any_ending(prompt, number):
    assert spoken(prompt) == [CARDS[number]]
    assert spoken(prompt, [CARDS[number]]) == [CARDS[number]]


@pytest.mark.parametrize(
    "prompt",
    [
        "rename the variable in this file and update the docstring",
        "yes, do it",
        "centra el icono en la barra de menú",
        "arregla el botón",
        "поправь отступы по краям и о шрифте не забудь",
        "mach die Schrift mit der Maus an den Rand",
        "mets les icônes dans le menu pour une page",
        "troca a cor do botão com o tema da página",
        "เปลี่ยนสีปุ่มก่อนที่จะส่ง",
        "ボタンの色を変えています",
        "bir düğme ekle ve her şeyi ortala",
    ],
)
def test_common_and_small_words_are_no_evidence(prompt):
    assert spoken(prompt) == []


def test_length_alone_does_not_convince_and_does_not_hide_a_telling_sentence():
    padding = "Please rename the file. Then look at the header and tell me what changes. " * 3
    assert spoken(padding + "I also need a button in the table.") == []
    assert spoken(padding + "The cached tide table is stale.") == [CARDS[0]]
