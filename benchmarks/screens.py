"""How fast real screens are read, how that grows with size, and how much OCR recovers without their trees."""

import gzip
import re
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from tapwright import read_screen
from tapwright.language import words
from tapwright.runtime.pixel_reader import PixelReader
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Screen, Tree
from tapwright.screen.identity import selector_for
from tapwright.screen.infer import cards

DATA = Path(__file__).parents[2] / "shared" / "data"


def milliseconds(dump: bytes) -> float:
    """The best of five, each with the text caches emptied."""
    times = []
    for _ in range(5):
        for cached in words.tidy, words.fold, words.id_words, cards.is_title, cards._is_add:
            cached.cache_clear()
        began = time.perf_counter()
        str(read_screen(dump))
        times.append(1000 * (time.perf_counter() - began))
    return min(times)


def megabytes(dump: bytes) -> float:
    tracemalloc.start()
    str(read_screen(dump))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def stacked(dump: bytes, copies: int) -> bytes:
    """A screen that many times as tall, with the whole of this one in each part."""
    body = dump.decode()[dump.decode().index("<node") : dump.decode().rindex("</hierarchy>")]
    frame = read_screen(dump).frame

    def lowered(by: int) -> str:
        return re.sub(r"\[(-?\d+),(-?\d+)\]", lambda corner: f"[{corner[1]},{int(corner[2]) + by}]", body)

    parts = "".join(lowered(frame.height * copy) for copy in range(copies))
    return f'<hierarchy><node bounds="[0,0][{frame.width},{frame.height * copies}]">{parts}</node></hierarchy>'.encode()


def speed() -> None:
    dumps = [path.read_bytes() for path in sorted(DATA.glob("screens/*.xml"))]
    times, largest = [milliseconds(dump) for dump in dumps], max(dumps, key=len)
    print(f"{len(dumps)} screens: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    for copies in 1, 10:
        dump = stacked(largest, copies)
        print(f"largest x{copies}: {dump.count(b'<node')} nodes, {milliseconds(dump):.0f} ms, {megabytes(dump):.1f} MB")


def identity() -> None:
    paths = sorted(DATA.glob("*/*.xml*"))
    screens = [read_screen(gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p) for p in paths]
    counted = [bool(selector_for(screen, element).nth) for screen in screens for element in screen.elements]
    print(f"{len(counted)} elements on {len(screens)} screens: {statistics.mean(counted):.1%} need `nth`")


def ocr() -> None:
    """A control is recovered if an element read from pixels lies on it and holds one of its texts."""
    from tapwright.devices.pixels import PictureReader

    recovered: dict[str, list[bool]] = {"all": [], "drawn": []}
    pictures = sorted(DATA.glob("screens/*.jpg"))
    began = time.process_time()
    for picture in pictures:
        reader = PixelReader(Secrets({}), PictureReader().read)
        seen = Screen.of(reader.in_place_of(Tree(()), picture.read_bytes()))
        dump = picture.with_suffix(".xml").read_bytes()
        for control in (e for e in read_screen(dump).elements if e.is_control and words.split("".join(e.texts))):
            on_it = [s.text for e in seen.elements for s in e.spans if control.bounds.holds(s.bounds.centre)]
            read = "".join(words.split(" ".join(on_it)))
            found = any((wanted := "".join(words.split(text))[:20]) and wanted in read for text in control.texts)
            recovered["all"].append(found)
            if any(f' text="{text}"'.encode() in dump for text in control.texts):
                recovered["drawn"].append(found)
                if not found and "--misses" in sys.argv:
                    print(f"{picture.stem}: {control.label[:60]!r} was read as {on_it[:4]}")
    print(f"OCR on {len(pictures)} screenshots, {(time.process_time() - began) / len(pictures):.1f} s of CPU each")
    for name, found in recovered.items():
        print(f"  {name} labelled controls: {sum(found)} of {len(found)}, {statistics.mean(found):.0%}")


def main() -> None:
    if not DATA.is_dir():
        print("The real screens are not in ../shared/data, so they are not measured.")
        return
    for measure in speed, identity, ocr:
        if measure.__name__ in (sys.argv[1:] or [measure.__name__]):
            measure()


if __name__ == "__main__":
    main()
