"""The words of each language, and the grammar that puts them together."""

import pytest

from tapwright.language import Danger, guard_words, words
from tapwright.runtime.guard.labels import meaning_of
from tapwright.runtime.guard.lexicon import ENGLISH

TABLES = guard_words.tables()
OTHERS = sorted(TABLES.keys() - {ENGLISH})


def phrases(language, kind):
    return [phrase.strip("*") for phrase in words.tidy(TABLES[language][kind]).split(", ")]


def label(language, verb, noun):
    return f"{noun} {verb}" if TABLES[language]["verb_position"] in ("last", "either") else f"{verb} {noun}"


def test_at_least_thirty_languages_have_every_kind_of_word_that_a_label_needs():
    needed = {*Danger, "emptying_verb", "away", "edit", "confirm", "bin", "data_noun", "view_noun", "page_noun"}

    assert len(OTHERS) >= 30
    assert {language: needed - TABLES[language].keys() for language in OTHERS} == {code: set() for code in OTHERS}
    assert {kind for table in TABLES.values() for kind in table} == set(TABLES[ENGLISH])


@pytest.mark.parametrize("language", OTHERS)
def test_every_guarded_verb_is_stopped_in_any_letter_case(language):
    verbs = [verb for danger in Danger for verb in phrases(language, danger)]

    assert [text for verb in verbs for text in (verb, verb.upper()) if not meaning_of(text).danger] == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_noun_decides_what_clearing_and_removing_do(language):
    clear, delete = phrases(language, "emptying_verb")[0], phrases(language, "delete")[0]
    trash, view = phrases(language, "bin")[0], phrases(language, "view_noun")[0]

    assert meaning_of(label(language, clear, trash)).danger == "delete"
    assert meaning_of(label(language, delete, "Xyzzy Plugh")).danger == "delete"
    assert meaning_of(label(language, delete, view)).danger is None


@pytest.mark.parametrize("language", OTHERS)
def test_leaving_and_saving_are_harmless(language):
    labels = [phrases(language, kind)[0] for kind in ("away", "edit", "rescue_verb")]

    assert [text for text in labels if not meaning_of(text).is_harmless] == []


def test_no_other_languages_guarded_verb_is_a_harmless_english_word():
    english = {word for kind in ("away", "edit", "common", "lead_in") for word in phrases(ENGLISH, kind)}

    assert [verb for danger in Danger for verb in words.phrases(danger) if verb in english] == []


@pytest.mark.parametrize(
    ("danger", "labels"),
    [
        ("delete", ["휴지통 비우기", "In den Papierkorb", "Mover a la papelera", "Sterge profil", "保存して削除"]),
        ("delete", ["Suchverlauf löschen", "Удалить поисковую систему", "Notu sil", "Confirm delete"]),
        ("pay", ["Finalizar compra", "Fortsätt till kassan", "ยืนยันการชำระเงิน", "Pay Ann Price", "Commander"]),
        ("send", ["Uložit a odeslat", "保存并发送", "Send the details"]),
        (None, ["Nicht löschen", "Ne pas envoyer", "削除しない", "삭제 안 함", "已发送", "Don't send", "Kaydetme"]),
        (None, ["支付方式", "Способы оплаты", "Filter entfernen", "Dua Lipa", "Commander Keen", "Post-op notes"]),
    ],
)
def test_a_translation_gets_the_verdict_of_its_english(danger, labels):
    assert {text: meaning_of(text).danger for text in labels} == dict.fromkeys(labels, danger)


@pytest.mark.parametrize("text", ["Don't save", "Leave without saving", "Nicht speichern", "Gem ikke", "保存しない"])
def test_turning_down_a_rescue_is_not_known_to_be_harmless(text):
    assert not meaning_of(text).is_harmless
