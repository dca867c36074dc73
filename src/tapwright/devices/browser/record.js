// Reports what a person does on a page. Each gesture comes with the page as it was before its own scripts heard of it.
(walk, reporter) => {
  const stop = new AbortController();
  const hear = (type, action) =>
    addEventListener(type, (event) => event.isTrusted && action(event, event.composedPath()[0]), { capture: true, passive: true, signal: stop.signal });
  const report = (kind, facts, before) => window[reporter]?.({ kind, corner: cornerOf(window), ...facts, ...before });
  // Where a frame is on the page. A frame from another site cannot tell.
  const cornerOf = ({ frameElement: frame, parent, self }) => {
    if (self === top) return [0, 0];
    const [outer, box] = [frame && cornerOf(parent), frame?.getBoundingClientRect()];
    return outer && [outer[0] + box.left + frame.clientLeft, outer[1] + box.top + frame.clientTop];
  };
  const snapshot = () => (window === top ? { page: walk(0), url: location.href } : {});
  const middleOf = (element) => {
    const box = element.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
  };
  const placeOf = (event) => [event.clientX, event.clientY];
  const tap = (place, before) => report("touch", { start: place, end: place }, before);
  const isDropDown = (node) => node.matches?.("select:not([multiple])") && node.size < 2;
  const takesText = (node) =>
    node.isContentEditable || node.matches?.("textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=range], [type=file])");
  const DOUBLE_CLICK_MILLISECONDS = 400;
  const SCROLL_PAUSE_MILLISECONDS = 500;
  const SWIPE_PIXELS = 100;

  let press = null;
  let beforeEdit = null;
  let edited = null; // the control that the latest gestures have changed
  let hasUsedArrows = false;
  let liftedAt = -Infinity;
  let scrolledAt = -Infinity;

  hear("pointerdown", (event, node) => {
    edited = null;
    hasUsedArrows = false;
    if (event.button !== 0 || !event.isPrimary) return;
    // The browser draws a drop-down's menu itself, so only the choice is heard of.
    if (isDropDown(node)) beforeEdit = snapshot();
    else press = { event, before: snapshot(), isInField: takesText(node) };
  });
  for (const type of ["pointerup", "drop"]) {
    hear(type, (event) => {
      if (!press) return;
      const start = placeOf(press.event);
      const moved = press.isInField ? {} : { end: placeOf(event), seconds: (event.timeStamp - press.event.timeStamp) / 1000 };
      const isRepeat = press.event.timeStamp - liftedAt < DOUBLE_CLICK_MILLISECONDS;
      report("touch", { start, end: start, ...moved, isRepeat }, press.before);
      [press, beforeEdit, liftedAt] = [null, null, event.timeStamp];
    });
  }

  hear("wheel", (event) => {
    if (event.timeStamp - scrolledAt > SCROLL_PAUSE_MILLISECONDS) {
      const [x, y] = placeOf(event);
      const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      const end = isSideways ? [x - Math.sign(event.deltaX) * SWIPE_PIXELS, y] : [x, y - Math.sign(event.deltaY) * SWIPE_PIXELS];
      report("touch", { start: [x, y], end }, snapshot());
    }
    [scrolledAt, edited] = [event.timeStamp, null];
  });

  hear("beforeinput", (event, node) => (beforeEdit = node === edited ? null : snapshot()));
  hear("input", (event, node) => {
    if (node.type === "file") report("unknown", { what: "the choice of a file" });
    if (!takesText(node) && !isDropDown(node)) return;
    const text = isDropDown(node) ? node.selectedOptions[0]?.label : node.isContentEditable ? node.innerText : node.value;
    const before = beforeEdit ?? (node === edited ? {} : snapshot());
    report("key", { start: middleOf(node), text: node.type === "password" ? "•" : text }, before);
    [beforeEdit, edited, hasUsedArrows] = [null, node, false];
  });

  hear("keydown", (event, node) => {
    hasUsedArrows ||= ["ArrowDown", "ArrowUp"].includes(event.key) && node.localName === "input";
    if (node.matches("body, canvas") && !takesText(node) && document.querySelector("canvas")) {
      // Only the picture shows where such a key went.
      if (event.key === "Enter") report("enter", {});
      else if (event.key.length === 1 || ["Backspace", "Delete"].includes(event.key)) report("key", {});
    } else if (!takesText(node)) {
      const activates = event.key === (node.matches("[type=checkbox], [type=radio]") ? " " : "Enter") || (event.key === " " && node.matches("button"));
      if (activates && node !== document.body && !isDropDown(node)) tap(middleOf(node), snapshot());
    } else if (event.key === "Enter" && !event.isComposing) {
      pressEnter(event, node);
    }
  });

  function pressEnter(event, field) {
    const before = snapshot();
    const suggestion = field.getRootNode().getElementById(field.getAttribute("aria-activedescendant"));
    if (hasUsedArrows && suggestion) tap(middleOf(suggestion), before);
    else if (hasUsedArrows) report("unknown", { what: "a choice that was made with the arrow keys" });
    else if (field.localName === "input") report("enter", {}, before);
    else queueMacrotask(() => event.defaultPrevented && report("enter", {}, before)); // else it is a new line
    [edited, hasUsedArrows] = [null, false];
  }

  function queueMacrotask(action) {
    AbortSignal.timeout(0).onabort = action;
  }

  // The browser's own buttons tell the page nothing when they lead to another document. That one then says how it came.
  function reportArrival() {
    const { navigationType, from, entry } = navigation.activation ?? {};
    if (from && navigationType !== "reload") report("arrived", { isBack: navigationType === "traverse" && entry.index < from.index });
  }
  if (window === top && window.navigation) {
    navigation.addEventListener("navigate", ({ navigationType, userInitiated, destination }) => {
      if (navigationType === "traverse" && userInitiated) report("back", {}, snapshot());
      if (!destination.sameDocument) report("leaving");
    }, { signal: stop.signal });
    hear("pageshow", (event) => event.persisted && reportArrival());
    if (document.readyState === "loading") reportArrival();
  }

  for (const name of ["confirm", "prompt"]) {
    const ask = window[name];
    window[name] = (...given) => {
      const answer = ask(...given);
      report("answer", { isYes: answer !== false && answer !== null, text: name === "prompt" ? answer : null });
      return answer;
    };
    stop.signal.addEventListener("abort", () => (window[name] = ask));
  }
  window[Symbol.for(reporter)] = () => stop.abort();
}
