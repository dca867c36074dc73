import pytest

from tapwright.runtime.guard import danger_of_task

TASKS = {
    "delete": [
        "delete the recording Wedding speech",
        "Please remove {name} from my contacts",
        "in Notes, delete {title}",
        "empty the bin",
        "move {name} to the trash",
        "Notiz {name} löschen",
        "{name}を削除して",
        "{name} notunu sil",
        "lösche die Notiz {name}",
        "supprime la note {name}",
        "удали заметку {name}",
        "{name} 메모 삭제해 줘",
        "删除笔记 {name}",
    ],
    "send": [
        "text Ann that I am late",
        "send the report to {name}",
        "reply to Kim with {text}",
        "schicke {text} an Ann",
    ],
    "pay": ["pay James 25", "send $20 to Ann", "can you order a pizza", "buy {product}", "bezahle die Rechnung"],
    None: [
        "add Delete old files to my list",
        "search for how to send money",
        "don't delete it",
        "add an expense that Ann paid",
        "remove the filter",
        "{name} has left, deactivate their account",
        "tell me the weather in {city}",
        "order by date",
        "{delete}",
        "füge Alte Dateien löschen zur Liste hinzu",
        "añade Borrar fotos a la lista",
        "add sil to my list",
        "记下 删除旧文件",
        "{name} 삭제하지 마",
        "set an alarm, label Pay rent",
        "what did I pay for {item}",
        "rename Send to Outbox",
        "",
    ],
}


@pytest.mark.parametrize("danger", TASKS)
def test_a_task_is_judged_by_its_own_verb(danger):
    assert {task: danger_of_task(task) for task in TASKS[danger]} == dict.fromkeys(TASKS[danger], danger)
