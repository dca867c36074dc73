from tapwright.knowledge.library import Library
from tapwright.knowledge.versions import versions_of
from tests.policies.wording.routines import write_routine


def test_removing_a_routine_twice_keeps_both_texts(home):
    library = Library(home / "apps")
    texts = []
    for steps in 'tap "Ring"', 'tap "Knock"':
        path = write_routine("bell", "ring the bell", steps)
        texts.append(path.read_text())
        library.remove(path)

    assert library.routines() == []
    assert [version.path.read_text() for version in versions_of(path)] == texts
