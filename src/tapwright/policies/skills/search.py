"""Searches in whatever app is in front."""

from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Direction, Key, Open, Press, Role, Selector, Tap, Type, quote, words
from tapwright.policies.results.rows import Row, cart_entry, is_cart, is_empty, rows
from tapwright.policies.results.sizes import sizes_in, without_size
from tapwright.remedies import Remedy
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import is_narrow, is_shaped_like_a_search_box
from tapwright.screen.prices import is_priced
from tapwright.screen.resolve import matches

_MAX_BACKS = 3
_MAX_SCROLLS_PAST_FILTERS = 3


def search(run: Runner, query: str, is_hasty: bool = False) -> Verdict:
    """Enters a query and waits for its results.

    `is_hasty` is for a box that has already worked: the query is then read back only with its results.
    """
    run = run.within(run.scope.searching())
    start, entry = _reach_entry(run)
    is_repeat = words.tidy(query) in (entry.value, *entry.names)
    if is_repeat and not is_hasty and _answers(start, query) and rows(start)[0].is_product:
        return _verdict(start, query)
    target = _target_for(start, entry)
    typed = start
    # Maps and browsers rewrite a query once it is sent, so outside a shop it must be read back before that.
    is_in_one_go = (is_hasty and entry.role is Role.FIELD) or (run.view.is_slow and bool(cart_entry(start)))
    has_reacted = is_in_one_go and run.do(Type(f"{query}\n", target)).is_proven
    if not has_reacted:
        if is_in_one_go:
            is_hasty = False
            start, entry = _reach_entry(run)
            target = _target_for(start, entry)
        typed = run.ensure(Type(query, target)).after
        has_reacted = run.ensure(Press(Key.ENTER)).is_proven
        is_repeat |= is_in_one_go and _is_rewritten_again(run.screen, entry, query)
    wait = _Wait(run, query, [_listed(start), _listed(typed)], is_hasty and not is_empty(start))
    screen = wait.for_results() if has_reacted else run.screen
    if not _only_suggests(screen):
        screen = _to_first_product(run, screen)
    if (not wait.has_come(screen) or _only_suggests(screen)) and (submit := _submit_control(screen, query)):
        wait.earlier.append(_listed(screen))
        run.ensure(Tap(selector_for(screen, submit)))
        screen = wait.for_results()
    if rows(screen) and not is_empty(screen) and not is_repeat and not wait.is_convincing(screen):
        screen = wait.for_results(is_doubtful=True)
    if not (wait.has_come(screen) or _answers(screen, query) or (is_repeat and rows(screen))):
        change = diff(typed, screen)
        is_acknowledged = any(new.role is Role.TEXT and words.has_words(new.label, query) for _, new in change.altered)
        if rows(screen) or not (change.new or is_acknowledged):
            raise StepError(f"The search for {quote(query)} was typed, but no new results came.")
        return Verdict(f"The screen changed, but shows nothing that reads as results for {quote(query)}.", False)
    if _listed(screen) != _listed(start):
        run.scroller.note_new_list()
    return _verdict(screen, query)


def _is_rewritten_again(screen: Screen, earlier: Element, query: str) -> bool:
    """True if the box changed the query just as it did before, which shows that the first try was typed rightly."""
    entry = search_entry(screen)
    return entry is not None and entry.value == earlier.value and entry.value not in ("", words.tidy(query))


def _target_for(screen: Screen, entry: Element) -> Selector | None:
    """Names the box, unless it has the focus and has lost its name to the last query."""
    return None if entry.focused and entry.value else selector_for(screen, entry)


@dataclass(slots=True)
class _Wait:
    """Waits for new results. The last search's results can linger, and so can the suggestions."""

    run: Runner
    query: str
    earlier: list[list[str]]
    is_hasty: bool
    has_reloaded: bool = False

    def has_come(self, screen: Screen) -> bool:
        self.has_reloaded |= screen.is_loading
        is_new = _listed(screen) not in self.earlier or self.has_reloaded
        return not screen.is_loading and (is_empty(screen) or (bool(rows(screen)) and is_new))

    def is_convincing(self, screen: Screen) -> bool:
        is_relevant = any(_is_about(row, self.query) for row in rows(screen))
        return _answers(screen, self.query) or (self.has_come(screen) and is_relevant)

    def for_results(self, is_doubtful: bool = False) -> Screen:
        """Waits for results, and returns their screen.

        A doubtful list, which has nothing to do with the query, is given a while longer to be replaced.
        """
        shown = _listed(self.run.screen)
        self.run.wait(lambda screen: self.has_come(screen) and not (is_doubtful and _listed(screen) == shown))
        self.run.close_popup()
        screen = self.run.screen if is_empty(self.run.screen) and self.is_hasty else self.run.settled()
        return self.run.settled() if self.run.close_popup() else screen


def search_entry(screen: Screen) -> Element | None:
    """Finds the search box, or the button that opens it."""
    fields = [element for element in screen.elements if element.role is Role.FIELD and not element.password]
    if named := [field for field in fields if _is_about_search(field)]:
        return named[0]
    top = [e for e in screen.elements if e.is_control and screen.is_in_top_bar(e)]
    # A box that shows the last query has lost its name, so it is known by the controls beside it.
    box = min(top, key=lambda element: (element.role is not Role.FIELD, -element.bounds.width), default=None)
    if box is not None:
        beside = [other for other in top if other is not box and other.bounds.level_with(box.bounds)]
        is_beside_search = any(map(_is_about_search, beside))
        is_only_field = box.role is Role.FIELD and len(fields) == 1
        if is_only_field and (box.has_inferred_label or is_beside_search):
            return box
        has_clear = any(words.starts_with(other.label, "clear") for other in beside)
        if has_clear and is_beside_search and not is_narrow(screen, box):
            return box
    buttons = [
        element
        for element in screen.elements
        if element.is_control and _is_about_search(element) and not _is_another_search(element)
        if not is_priced(screen, element) and (len(element.title) < 60 or is_shaped_like_a_search_box(screen, element))
    ]
    asking = (element for element in screen.elements if element.title.endswith("?"))
    buttons = buttons or [element for element in asking if is_shaped_like_a_search_box(screen, element)]
    return min(
        buttons, key=lambda e: (not words.starts_with(e.title, "search"), e.bounds.top, -e.bounds.width), default=None
    )


def _is_another_search(element: Element) -> bool:
    """True for a control that searches by voice or picture, or clears. "Search Settings" names what is searched."""
    is_named_for_its_scope = words.starts_with(element.title, "search") and words.contains(element.title, "searched")
    return words.contains(element.title, "not_typed_search") and not is_named_for_its_scope


def _reach_entry(run: Runner) -> tuple[Screen, Element]:
    """Brings the search box into view, and returns it with its screen.

    An app opens where it was left, which may be under a popup, far down a list or a few pages in.
    """
    app = run.screen.app
    for backs in range(_MAX_BACKS + 1):
        if entry := uncover_entry(run):
            return run.screen, entry
        has_draft = any(e.role is Role.FIELD and e.focused and e.value for e in run.screen.elements)
        if backs == _MAX_BACKS or has_draft or not (run.scope.apps or is_cart(run.screen)):
            break
        if not (outcome := run.go_back()).is_proven:
            break
        if outcome.after.app != app:
            run.do(Open(app))
            break
    raise StepError(f"There is no search box on this screen, so open a page that has one. {Remedy.APP}")


def uncover_entry(run: Runner) -> Element | None:
    """Finds the search box without leaving the page."""
    for uncover in (
        lambda: True,
        run.settled,
        run.close_popup,
        lambda: run.scroller.scroll_back(search_entry),
        lambda: _open_menu_with_entry(run),
    ):
        if uncover() and (entry := search_entry(run.screen)):
            return entry
    return None


def _open_menu_with_entry(run: Runner) -> bool:
    """Opens the menu that holds the search box, as on a narrow web page. Returns whether there was one.

    A menu that does not hold it is closed again.
    """

    def menus(screen: Screen) -> list[Element]:
        top = (e for e in screen.elements if e.is_control and screen.is_near_top(e))
        return [element for element in top if words.equals(element.label, "menu")]

    for index in reversed(range(len(menus(run.screen)))):
        if index >= len(menus(screen := run.screen)):
            continue
        toggle = selector_for(screen, menus(screen)[index])
        outcome = run.ensure(Tap(toggle))
        if run.wait(search_entry, 1):
            return True
        if not outcome.is_proven:
            continue
        closers = (e for e in run.screen.elements if e.is_control and words.starts_with(e.label, "dismiss"))
        if closer := next((element for element in closers if words.contains(element.label, "menu")), None):
            run.ensure(Tap(selector_for(run.screen, closer)))  # on a web page, Back would leave the page
        elif matches(run.screen, toggle):
            run.ensure(Tap(toggle))
        else:
            run.go_back()
    return False


def _to_first_product(run: Runner, screen: Screen) -> Screen:
    """Scrolls to the first product, since a shop's filters can fill the first view of its results."""
    if not cart_entry(screen) or is_empty(screen):
        return screen
    first = screen
    for _ in range(_MAX_SCROLLS_PAST_FILTERS):
        if any(row.is_product for row in rows(screen)) or not (further := run.scroller.scroll(Direction.UP)):
            break
        screen = further
    if screen is not first and not any(row.is_product for row in rows(screen)):  # the results are plain links
        run.scroller.scroll_back(lambda now: _listed(now) == _listed(first))
        return run.screen
    return screen


def _answers(screen: Screen, query: str) -> bool:
    """True if the first result is what was asked for, size and all."""
    first = next((row for row in rows(screen) if not row.is_sponsored), None)
    size = next(iter(sizes_in(query)), None)
    return first is not None and _is_about(first, query) and (size in (None, *first.sizes) or first.has_options)


def _only_suggests(screen: Screen) -> bool:
    return screen.focused_field is not None and all(len(row.card.texts) < 2 for row in rows(screen))


def _submit_control(screen: Screen, query: str) -> Element | None:
    """Finds a Search button, or else the suggestion that is the query itself."""
    buttons = [element for element in screen.elements if element.role in (Role.BUTTON, Role.ITEM)]
    submits = [b for b in buttons if words.equals(b.title, "search") or words.equals(b.title, "submit_search")]
    same = [button for button in buttons if words.fold(button.title) == words.fold(query) and _only_suggests(screen)]
    if submits:
        return min(submits, key=lambda button: button.bounds.top)
    return same[0] if same else None


def _verdict(screen: Screen, query: str) -> Verdict:
    found = rows(screen)
    if is_empty(screen) or not found:
        return Verdict(f"The app found nothing for {quote(query)}.", is_empty(screen))
    return Verdict(f"The results for {quote(query)} begin with {quote(found[0].name)}.")


def _listed(screen: Screen) -> list[str]:
    return [row.name for row in rows(screen)]


def _is_about(row: Row, query: str) -> bool:
    said = {words.stem(word) for text in row.texts for word in words.split(text)}
    return all(words.stem(word) in said for word in words.split(without_size(query) or query))


def _is_about_search(element: Element) -> bool:
    return any(words.contains(name[:60], "search") for name in (*element.names, words.id_words(element.id)))
