// Runs before a page's own scripts, to learn what listens for a click or a key, and which timers are waiting.
(() => {
  const listeners = new WeakSet();
  const dragListeners = { touchstart: new WeakSet(), pointerdown: new WeakSet(), mousedown: new WeakSet() };
  const KEY_EVENTS = ["keydown", "keypress", "keyup", "beforeinput", "input"];
  const keyListeners = new WeakSet();
  const timers = new Map();
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (this && ["click", "mousedown", "pointerdown", "touchstart"].includes(type)) listeners.add(this);
    if (this && type in dragListeners) dragListeners[type].add(this);
    if (KEY_EVENTS.includes(type)) keyListeners.add(this ?? window);
    return listen.call(this, type, ...rest);
  };

  const { setTimeout: later, clearTimeout: cancel } = window;
  window.setTimeout = (action, delay = 0, ...rest) => {
    const id = later(action, delay, ...rest);
    timers.set(id, performance.now() + Number(delay));
    return id;
  };
  window.clearTimeout = (id) => {
    timers.delete(id);
    cancel(id);
  };

  const intervals = new Set();
  const { setInterval: repeat, clearInterval: halt } = window;
  window.setInterval = (...given) => {
    const id = repeat(...given);
    intervals.add(id);
    return id;
  };
  window.clearInterval = (id) => {
    intervals.delete(id);
    halt(id);
  };

  let changedAt = 0;
  const changed = () => (changedAt = performance.now());
  new MutationObserver(changed).observe(document, { subtree: true, childList: true, attributes: true });
  listen.call(window, "scroll", changed, true);

  const refused = new WeakSet();
  listen.call(window, "invalid", (event) => refused.add(event.target), true);
  listen.call(window, "input", (event) => refused.delete(event.target), true);

  window[Symbol.for("tapwright")] = {
    listeners,
    // The fields that have failed a form's validation since they were last edited.
    refused,
    focused() {
      let node = document.activeElement;
      while (node?.shadowRoot?.activeElement) node = node.shadowRoot.activeElement;
      return node;
    },
    // Whether any script could tell typing into a node from pasting.
    hearsKeys(node) {
      for (; node; node = node.assignedSlot ?? node.parentNode ?? node.host ?? node.defaultView) {
        if (keyListeners.has(node) || KEY_EVENTS.some((type) => node[`on${type}`])) return true;
      }
      return false;
    },
    // What a sideways swipe at a point must be made with. As under a finger, a list that scrolls that way
    // takes it, unless a row has kept it for itself.
    wayToSwipe(x, y) {
      let node = document.elementFromPoint(x, y);
      for (let inner; (inner = node?.shadowRoot?.elementFromPoint(x, y)) && inner !== node; ) node = inner;
      let drag = null;
      for (; node; node = node.assignedSlot ?? node.parentNode ?? node.host) {
        const hears = (type) => dragListeners[type].has(node) || Boolean(node[`on${type}`]);
        const style = node instanceof Element ? getComputedStyle(node) : {};
        const isWide = node.scrollWidth > node.clientWidth + 2;
        if (isWide && /auto|scroll/.test(style.overflowX)) return "wheel";
        if (isWide && node === document.scrollingElement) break;
        drag ??= hears("touchstart") ? "finger" : hears("pointerdown") || hears("mousedown") ? "mouse" : null;
        if (drag && /^(none|pan-y)/.test(style.touchAction)) break;
      }
      return drag ?? "wheel";
    },
    // A mouse that is dragged within one element clicks it, and a finger would not.
    swallowClick() {
      const swallow = (event) => event.detail && (event.stopImmediatePropagation(), event.preventDefault());
      const nextPress = new AbortController();
      listen.call(window, "pointerdown", () => nextPress.abort(), { capture: true, once: true });
      listen.call(window, "click", swallow, { capture: true, once: true, signal: nextPress.signal });
    },
    // Whether a timer is still to fire, however late.
    hasPlans: () => intervals.size > 0 || [...timers.values()].some((due) => due > performance.now()),
    // Whether anything is moving, or is due within so many milliseconds. A change of colour may be left out.
    isBusy(within, countsColours) {
      const now = performance.now();
      for (const [id, due] of timers) if (due < now - 20) timers.delete(id);
      const ends = (animation) => animation.effect?.getComputedTiming().endTime < Infinity;
      const counts = (animation) => countsColours || !/color$|shadow$/.test(animation.transitionProperty);
      return (
        document.readyState === "loading" ||
        now - changedAt < 40 ||
        [...timers.values()].some((due) => due < now + within) ||
        document.getAnimations().some((animation) => animation.playState === "running" && ends(animation) && counts(animation))
      );
    },
  };
})();
