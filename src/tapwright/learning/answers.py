"""The line that reads a model's answer afresh."""

from tapwright.language import Read, Selector, Step, words
from tapwright.learning.demonstration import CannotLearn, Demonstration
from tapwright.learning.slots import Slots
from tapwright.learning.statements import in_full
from tapwright.screen.resolve import matches, surroundings


def reading_of(shown: Demonstration, slots: Slots) -> Step:
    """Makes the step that reads the answer afresh.

    It is anchored on what names the answer, such as "Saturday", and never on the answer itself.
    """
    if words.contains(shown.task, "reckoning"):
        raise CannotLearn("The answer was worked out, not read, so a routine could not give it afresh.")
    cited = [element for text in shown.cited for element in matches(shown.final, Selector(text))[:1]]
    names = [name for element in cited[:1] for member in surroundings(shown.final, element) for name in member.names]
    anchors = sorted((name for name in names if slots.places(name)), key=len, reverse=True)
    if len({element.card or element.number for element in cited}) != 1 or not anchors:
        raise CannotLearn(
            "The answer is not beside anything that the task names, so a routine could not find it afresh."
        )
    within = [text for text in anchors[1:] if not words.has_words(anchors[0], text)]
    label, *others = (slots.claim(text, "name") or text for text in (anchors[0], *within))
    return in_full(Read(Selector(label, tuple(others))))
