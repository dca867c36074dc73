"""Adds the pages and links that a run went through to its app's map."""

from collections.abc import Sequence

from tapwright.knowledge.maps import TO_SUBJECT, AppMap
from tapwright.language import Fit, Role, Selector, Set, Step, Tap, words
from tapwright.learning.demonstration import Move
from tapwright.runtime import is_safe_to_explore, target_on
from tapwright.screen.pages import headings, is_among_like, page_name, signature


def with_moves(app_map: AppMap, moves: Sequence[Move]) -> AppMap:
    for move in filter(_only_leads_on, moves):
        for step in _links_of(move):
            for screen in move.before, move.after:
                app_map = app_map.with_page(page_name(screen) or "page", signature(screen))
            start, end = (app_map.page_with(signature(screen)) for screen in (move.before, move.after))
            if start and end and start.name != end.name:
                app_map = app_map.with_link(start, step, end)
    return app_map


def _only_leads_on(move: Move) -> bool:
    target = move.target
    if target is None or move.before.app != move.after.app or (move.before.is_modal and move.after.is_modal):
        return False
    is_a_link = (isinstance(move.action, Tap) and target.checked is None) or (
        isinstance(move.action, Tap | Set) and target.role is Role.TAB
    )
    return is_a_link and not (move.commits or move.goes_back) and is_safe_to_explore(move.before, target)


def _links_of(move: Move) -> list[Step]:
    """Gives the link that a tap was: to the page of any row if that page is headed by it, and to its own page."""
    assert move.target
    title = move.target.title
    is_headed_by_it = any(words.fold(heading.title) == words.fold(title) for heading in headings(move.after))
    to_subject = [TO_SUBJECT] if is_headed_by_it and is_among_like(move.before, move.target) else []
    own = Tap(Selector(title, fit=Fit.EXACT))
    is_fixed = 0 < len(title) < 40 and not any(map(str.isdigit, title)) and target_on(move.before, own) is move.target
    return [own, *to_subject] if is_fixed else [*to_subject]
