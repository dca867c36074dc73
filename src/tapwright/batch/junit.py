"""The endings of a batch as JUnit XML."""

import re

from lxml import etree

from tapwright.batch.jobs import Ending

_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit(name: str, endings: list[Ending], seconds: float) -> bytes:
    """Returns the endings as JUnit XML. Only `done` passes: a task that is not proven is a failure."""
    skipped = sum(ending.device is None for ending in endings)
    failures = sum(ending.status != "done" for ending in endings) - skipped
    counts = {"tests": len(endings), "failures": failures, "errors": 0, "skipped": skipped, "time": round(seconds, 2)}
    root = etree.Element("testsuites")
    suite = _child(root, "testsuite", name=name, **counts)
    for ending in endings:
        job, result = ending.job, ending.result
        case = _child(suite, "testcase", classname=job.app or name, name=job.task, line=job.line, time=ending.seconds)
        if ending.device is None:
            _child(case, "skipped", message=ending.reason)
        elif ending.status != "done":
            _child(case, "failure", ending.reason, type=ending.status, message=ending.reason)
        said = [f"Phone: {ending.device}", *(f"{s['step']}: {s['change']}" for s in result.get("steps", ()))]
        if "trace" in result:
            said.append(f"Trace: {result['trace']}")
        _child(case, "system-out", "\n".join(said))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _child(parent: etree._Element, tag: str, text: str = "", /, **attributes: object) -> etree._Element:
    cleaned = {key: _NOT_XML.sub("\ufffd", str(value)) for key, value in attributes.items()}
    child = etree.SubElement(parent, tag, cleaned)
    child.text = _NOT_XML.sub("\ufffd", text) or None
    return child
