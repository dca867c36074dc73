// Runs before a page's own scripts, to learn what listens for a click and which timers are waiting.
(() => {
  const listeners = new WeakSet();
  const dragListeners = { touchstart: new WeakSet(), pointerdown: new WeakSet(), mousedown: new WeakSet() };
  const timers = new Map();
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (this && ["click", "mousedown", "pointerdown", "touchstart"].includes(type)) listeners.add(this);
    if (this && type in dragListeners) dragListeners[type].add(this);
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
    // Whether anything is moving, or is due within so many milliseconds.
    isBusy(within) {
      const now = performance.now();
      for (const [id, due] of timers) if (due < now - 20) timers.delete(id);
      const ends = (animation) => animation.effect?.getComputedTiming().endTime < Infinity;
      return (
        document.readyState === "loading" ||
        now - changedAt < 40 ||
        [...timers.values()].some((due) => due < now + within) ||
        document.getAnimations().some((animation) => animation.playState === "running" && ends(animation))
      );
    },
  };
})();
