"""A messenger in which Enter sends, and whose label is not in its package's name."""

from functools import partial

from tapwright.practice.system import App
from tapwright.practice.views import BODY, INK, MUTED, WHITE, View, at, card, dialog, entry, icon, label, page, toolbar


class Messages(App):
    label = "Messages"
    package = "dev.tapwright.chatter"
    colour = "#0d9488"
    icon = "chat"

    def show_home(self) -> View:
        rows = [(210, partial(self._thread, name)) for name in self.state.threads]
        return page(toolbar("Messages", self.colour, None), self.listing(BODY, "chat.threads", rows))

    def show_thread(self) -> View:
        name = self.values["chat.thread"]
        own = [text for thread, text in self.state.sent if thread == name]
        bubbles = [(130, partial(self._bubble, text, text in own)) for text in self.state.threads[name][-7:]]
        top = 1390 if self.state.has_keyboard else 2180
        send = icon(at(900, top, 140, 140), "send", self.word("Send", "Send message"), self._send, self.colour)
        return page(
            toolbar(name, self.colour, self.back),
            self.listing(BODY._replace(bottom=top - 10), "chat.bubbles", bubbles),
            entry(at(36, top, 850, 140), "chat.draft", "Message", self._send),
            send,
        )

    def show_delete(self) -> list[View]:
        answers = ("Cancel", self.back), ("OK", self._delete)
        return [
            self.show_home(),
            dialog("Delete this conversation?", self.values["chat.thread"], self.colour, *answers),
        ]

    def _thread(self, name: str, top: int) -> View:
        row = card(
            at(36, top, 1008, 210),
            View(at(66, top + 35, 140, 140), "ImageView", icon="person", ink=WHITE, fill=self.colour, radius=70),
            label(at(240, top + 30, 760, 80), name, 46, bold=True),
            label(at(240, top + 110, 760, 60), self.state.threads[name][-1], 38, MUTED),
            on_tap=partial(self.go, "thread", **{"chat.thread": name, "chat.draft": ""}),
        )
        row.on_hold = partial(self.go, "delete", **{"chat.thread": name})
        return row

    def _bubble(self, text: str, is_own: bool, top: int) -> View:
        left = 244 if is_own else 36
        said = label(at(left + 36, top, 730, 130), text, 42, WHITE if is_own else INK)
        return View(at(left, top, 800, 130), children=[said], fill=self.colour if is_own else WHITE, radius=44)

    def _send(self) -> None:
        if text := self.values.get("chat.draft"):
            self.state.threads[self.values["chat.thread"]].append(text)
            self.state.sent.append([self.values["chat.thread"], text])
            self.values["chat.draft"] = ""

    def _delete(self) -> None:
        del self.state.threads[self.values["chat.thread"]]
        self.back()
