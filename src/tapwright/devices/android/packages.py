"""The phone's apps, by its stock commands. None of those gives an app's label."""

import re
import shlex

from tapwright.devices import App
from tapwright.devices.android.link import Link
from tapwright.errors import TargetNotFound
from tapwright.language import Open

_LAUNCHER = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"


def installed(link: Link) -> list[App]:
    # Without a user it fails on a phone with Secure Folder or a work profile, and some old phones know no `current`.
    for command in "pm list packages --user current", "pm list packages":
        if packages := re.findall(r"^package:(\S+)", link.text(command), re.MULTILINE):
            return list(map(App, packages))
    return []


def launch(link: Link, app_or_url: str) -> None:
    """Opens an app or an address. It does not use `monkey`, which turns auto-rotate on."""
    if Open(app_or_url).is_url:
        intent = f"-a android.intent.action.VIEW -d {shlex.quote(app_or_url)}"
    else:
        intent = f"-n {shlex.quote(_activity_of(link, app_or_url))} {_LAUNCHER}"
    said = link.send(f"am start {intent}").decode("utf-8", "replace")
    if refusal := re.search(r"^Error.*", said, re.MULTILINE):
        raise TargetNotFound(f"The phone could not open {app_or_url}: {refusal[0].strip()}")


def _activity_of(link: Link, package: str) -> str:
    # For an app with two icons, the first of these gives the system's chooser.
    for query in "resolve-activity --brief", f"query-activities --brief {_LAUNCHER}":
        said = link.text(f"cmd package {query} {shlex.quote(package)}")
        if found := re.search(rf"^\s*({re.escape(package)}/\S+)", said, re.MULTILINE):
            return found[1]
    raise TargetNotFound(f"{package} is not an app that can be opened on this phone.")
