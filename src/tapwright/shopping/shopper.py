"""Works through a shopping list. An item that cannot be had is reported, and the next one is tried."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.agent.result import Purchase
from tapwright.errors import Impossible, StepError
from tapwright.language import quote
from tapwright.policies.results.rows import Row, SoldOut, rows
from tapwright.policies.results.sizes import Size, size_pattern, without_size
from tapwright.policies.worklist import Worklist
from tapwright.remedies import Remedy
from tapwright.runtime import Actor, CountRefused, Runner, Verdict
from tapwright.shopping.cart import add_unseen, put_in_cart
from tapwright.shopping.choosing import NoSuchProduct
from tapwright.shopping.consent import BuyConsent, MayHaveOrdered
from tapwright.shopping.finding import Finder
from tapwright.shopping.items import ListItem
from tapwright.shopping.matching import Wanted
from tapwright.shopping.pieces import counted, packs_for
from tapwright.shopping.progress import Progress
from tapwright.shopping.reconciling import EmptyCart, holds, reconcile
from tapwright.shopping.sheets import NoSuchPack

Helper = Callable[[Runner, ListItem], Verdict]
"""Adds an item by other means, for a shop that the skills do not fit."""

_REMEDY = f'This shop needs a lesson of one item, such as "add 2 milk to the cart". {Remedy.TEACH} {Remedy.RESUME}'
_REMEDY_IN_FRONT = (
    f"The app in front may not be a shop. {Remedy.APP} If it is one, it needs a lesson of one item. {Remedy.TEACH}"
    f" {Remedy.RESUME}"
)
_ADDS_TO_TRUST = 2
_MOST_UNSEEN = 3


class Shopper:
    def __init__(
        self,
        items: Sequence[ListItem],
        progress: Progress,
        helpers: Callable[[str], Sequence[tuple[Actor, Helper | None]]],
    ) -> None:
        """Starts a purchase for each item, keeping those that an interrupted run has added.

        `helpers` lists a package's helpers in order, with None for the skills.
        """
        self._package = ""
        self._items, self._progress, self._helpers = items, progress, helpers
        self._worklist = Worklist(len(items), "items", _REMEDY)
        added = progress.added()
        untried = (Purchase(item.name, item.quantity, note="It was not reached.") for item in items)
        self.purchases = [added.get(index, purchase) for index, purchase in enumerate(untried)]
        self._unconfirmed = set(added)
        """The items that only an earlier run has seen in the cart, which may have been paid for since."""
        self._finder = Finder()
        self._has_added = False
        self._consent = BuyConsent()
        self._verified_adds = 0
        """How often Add has put a counter in its place, and opened nothing."""
        self._fast_add_disabled = False

    def stages(self, run: Runner, app: str | None) -> Iterator[list[Goal]]:
        """Gives a goal for each item, in the named app or else the one in front."""
        screen = run.screen
        if not app:
            self._worklist = Worklist(len(self._items), "items", _REMEDY_IN_FRONT)
        self._package = next(iter(run.apps_called(app)), "") if app and screen.is_system else screen.app
        for index, purchase in enumerate(self.purchases):
            if purchase.status == "added":
                self._record(run, index, purchase, is_fresh=False)
        waiting = [index for index, purchase in enumerate(self.purchases) if purchase.status != "added"]
        check = Goal("check the cart", (Strategy(Actor.SKILL, self._finish),), may_follow_doubt=True)
        goals = [*map(self._goal, waiting), check]
        yield [replace(goal, apps=(app or screen.app,)) for goal in goals]

    def _goal(self, index: int) -> Goal:
        item = self._items[index]
        strategy = Strategy(Actor.LIST, partial(self._fetch, index))
        return Goal(f"{item.quantity} x {item.name}", (strategy,), (item.name,))

    def _fetch(self, index: int, run: Runner) -> Verdict:
        run = self._consent.restrict(run)
        blank = Purchase(self._items[index].name, self._items[index].quantity)
        self._unconfirmed.discard(index)
        self._record(run, index, replace(blank, note=f"It was interrupted. {Remedy.RESUME}"), is_news=False)
        try:
            purchase = self._by_any_helper(run, self._items[index])
            if self._consent.is_on_trial:
                self._check_first_buy(run, purchase)
        except MayHaveOrdered as error:
            self._record(run, index, replace(blank, note=str(error)))
            raise
        self._record(run, index, purchase)
        self._worklist.count(purchase.note if purchase.status == "failed" else None)
        return Verdict(purchase.note or purchase.status)

    def _by_any_helper(self, run: Runner, item: ListItem) -> Purchase:
        purchase = blank = Purchase(item.name, item.quantity)
        for actor, helper in self._helpers(self._package):
            run = run.within(run.scope.acting_as(actor))
            try:
                if helper is None:
                    return self._by_skills(run, item)
                helper(run, item)
                return replace(blank, status="added")
            except MayHaveOrdered:
                raise
            except Impossible as error:
                purchase = replace(blank, status="not_found", note=str(error))
            except StepError as error:
                purchase = replace(blank, note=str(error))
        return purchase

    def _check_first_buy(self, run: Runner, purchase: Purchase) -> None:
        """Trusts the shop's Buy button if the cart now holds the product. Anything less may mean an order."""
        try:
            is_in_cart = holds(run, purchase)
        except StepError as error:
            raise MayHaveOrdered("the cart could not be checked") from error
        if not is_in_cart:
            raise MayHaveOrdered(f"the cart does not hold {quote(purchase.name)}")
        self._consent.trust()

    def _by_skills(self, run: Runner, item: ListItem) -> Purchase:
        purchase = Purchase(item.name, item.quantity)
        # The size in "eggs 6 pcs" is only how "6 eggs" was read, so any pack that makes up the count will do.
        wanted = Wanted(without_size(item.name) if item.pieces else item.name, item.pieces, item.number)
        try:
            row = self._finder.find(run, wanted)
        except NoSuchProduct as error:
            return replace(purchase, status="not_found", alternatives=tuple(error.alternatives))
        count, note = counted(item.quantity, wanted, row.name)
        if wanted.text != item.name and packs_for(item.pieces, row.name) is None:
            note = f"The shop does not say how many are in a pack. Write how many packs, as in 1 x {wanted.text}."
            return replace(purchase, status="not_found", alternatives=(row.name,), note=note)
        purchase = replace(purchase, quantity=count, note=note)
        pack = size_pattern().search(wanted.text) if not row.sizes else None
        if pack:
            purchase = replace(purchase, product=f"{row.name}, {pack[0]}", price="")
        else:
            purchase = replace(purchase, product=row.name, price=row.price)
        # Two lines of a list may come to one product.
        sharing = sum(
            one.quantity for one in self.purchases if one.product == purchase.product and one.status == "added"
        )
        try:
            self._put(run, row, purchase.quantity + sharing, wanted.size if pack else None)
        except SoldOut:
            others = [
                other.name
                for other in rows(run.screen)
                if other.add and not other.is_sold_out and other.name != row.name
            ]
            return replace(purchase, status="out_of_stock", alternatives=tuple(others[:3]))
        except NoSuchPack as error:
            return replace(purchase, status="not_found", product=None, alternatives=tuple(error.alternatives))
        except CountRefused as error:
            is_limit = 0 < error.reached < purchase.quantity + sharing
            note = f"The shop stops at {error.reached}, which are in the cart." if is_limit else str(error)
            return replace(purchase, status="out_of_stock" if is_limit else "failed", in_cart=error.reached, note=note)
        return replace(purchase, status="added", in_cart=purchase.quantity)

    def _put(self, run: Runner, row: Row, count: int, size: Size | None) -> None:
        is_plain = bool(row.add) and not (row.has_options or row.stepper or row.quantity or row.is_sold_out)
        is_trusted = self._verified_adds >= _ADDS_TO_TRUST and not self._fast_add_disabled
        if is_plain and is_trusted and run.view.is_slow and count <= _MOST_UNSEEN:
            add_unseen(run, row, count)
            return
        spent = run.scope.budget.spent
        steps_before = spent.steps
        has_counter = put_in_cart(run, row, count, size, self._has_added).is_proven
        self._has_added = True
        if is_plain and has_counter and spent.steps - steps_before == count:
            self._verified_adds += 1
        elif is_plain:
            self._fast_add_disabled = True

    def _finish(self, run: Runner) -> Verdict:
        """Checks the cart against the list, fetches what is missing once more, and judges the whole run."""
        doubt = ""
        for may_retry in True, False:
            try:
                checked, missing = reconcile(self._consent.restrict(run), self.purchases)
            except StepError as error:
                doubt = f"The cart could not be checked. {error}"
                self._retract(run, is_empty=isinstance(error, EmptyCart))
                break
            self._unconfirmed.clear()
            for index, purchase in enumerate(checked):
                if purchase != self.purchases[index]:
                    self._record(run, index, purchase, is_news=purchase.status != self.purchases[index].status)
            if not (missing and may_retry):
                break
            self._fast_add_disabled = True
            for index in missing:  # such as one that was taken out of the cart before a resume
                self._fetch(index, run)
        if short := [purchase for purchase in self.purchases if purchase.status != "added"]:
            named = ", ".join(f"{quote(purchase.name)} ({purchase.status.replace('_', ' ')})" for purchase in short[:8])
            raise StepError(
                f"{len(short)} of {len(self.purchases)} items were not added in full: {named}. {doubt}".strip()
            )
        if not doubt and any(purchase.in_cart is None for purchase in self.purchases):
            doubt = "Every item is in the cart, which does not show how many of each."
        held = f"all {len(self.purchases)} items, in the quantities" if len(self.purchases) > 1 else "the quantity"
        return Verdict(doubt or f"The cart holds {held} asked for.", not doubt)

    def _retract(self, run: Runner, is_empty: bool) -> None:
        """Takes back what the cart does not bear out. It is not added again, since it may have been bought."""
        for index, purchase in enumerate(self.purchases):
            if purchase.status == "added" and (is_empty or index in self._unconfirmed):
                note = "It was added, but the cart does not show it. Unless you have paid for it, run the list again."
                self._record(run, index, replace(purchase, status="failed", in_cart=0 if is_empty else None, note=note))

    def _record(self, run: Runner, index: int, purchase: Purchase, is_news: bool = True, is_fresh: bool = True) -> None:
        self.purchases[index] = purchase
        self._progress.save(index, purchase)
        run.trace.record("purchase", place=index + 1, of=len(self.purchases), news=is_news, item=asdict(purchase))
        if is_news:
            is_added = purchase.status == "added"
            outcome = (purchase.product or "added") if is_added else purchase.status
            item = self._items[index]
            self._worklist.report(
                run, index, item.written or f"{item.quantity} x {item.name}", outcome, is_added, is_fresh
            )
