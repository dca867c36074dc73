"""Screenshots. One that fails says why; it is never replaced by a made-up frame."""

import contextlib
import io
import re

from tapwright.devices.android.link import Link
from tapwright.errors import NoPicture, NotDelivered

_PNG = b"\x89PNG\r\n\x1a\n"


class Camera:
    timeout = 15.0

    def __init__(self, link: Link) -> None:
        self._link = link

    def capture(self) -> bytes:
        warning, picture = self._screencap("")
        if not _is_black(picture):
            return picture
        if warning:  # a foldable, which may have captured the display that is off
            for display in re.findall(r"Display (\d+)", self._link.text("dumpsys SurfaceFlinger --display-id")):
                with contextlib.suppress(NoPicture):
                    _, picture = self._screencap(f" -d {display}")
                    if not _is_black(picture):
                        return picture
        raise NoPicture("The screenshot is black: this is a secure screen, which Android keeps out of captures.")

    def _screencap(self, options: str) -> tuple[bytes, bytes]:
        try:
            output = self._link.collect(f"exec:screencap -p{options}", self.timeout)
        except TimeoutError:
            raise NoPicture(f"The screenshot timed out after {self.timeout:g} s.") from None
        except (OSError, NotDelivered):
            raise NoPicture("The link dropped during the screenshot.") from None
        warning, signature, rest = output.partition(_PNG)
        if not signature:
            said = " ".join(output[:200].decode("utf-8", "replace").split()) or "it printed nothing"
            raise NoPicture(f"`screencap` gave no picture ({said}). Some phones answer so on a secure screen.")
        return warning, signature + rest


def _is_black(png: bytes) -> bool:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(png)) as image:
            bar = image.height // 12  # the system's bars show even on a secure screen
            return image.crop((0, bar, image.width, image.height - bar)).convert("L").getbbox() is None
    except (OSError, SyntaxError):
        raise NoPicture("The screenshot arrived damaged.") from None
