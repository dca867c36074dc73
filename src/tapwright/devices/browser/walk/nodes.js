// Describes one frame as a tree of nodes. It runs last, in one scope with the other files here.
const { listeners = new WeakSet(), refused = new WeakSet() } = window[Symbol.for("tapwright")] ?? {};
const viewport = [0, 0, innerWidth, innerHeight];
const pinned = [];
const pictures = []; // those with no name and no sign of taking a touch, which a lesson may still touch
const coveredTexts = [];
let hasDialog = false;
const LONG_LIST = 100;

// Anything may hold a dialog that is pinned in view, so only the rows of a long list are passed over for this.
function isFarOff(node) {
  const box = node.getBoundingClientRect?.();
  return box?.height > 0 && (box.bottom < -innerHeight || box.top > 2 * innerHeight) && !node.contains(document.activeElement);
}

// An ellipsis stands for the plain text that it has pushed out of its line, as it does for the end of a long word.
function ellipsisOver(owner) {
  const style = getComputedStyle(owner);
  if (style.display !== "inline") return style.textOverflow === "ellipsis" && owner;
  return !owner.matches("a") && owner.parentElement && ellipsisOver(owner.parentElement);
}

function textNode(node, clip) {
  const range = document.createRange();
  range.selectNodeContents(node);
  const owner = node.parentElement ?? parentOf(parentOf(node));
  const drawn = [...range.getClientRects()].map(edges);
  const cutter = drawn[0]?.[0] >= clip[2] - 2 && ellipsisOver(owner);
  const lines = drawn.map((line) => cut(cutter ? [clip[2] - 8, ...line.slice(1)] : line, clip)).filter(hasArea);
  const shown = tidy(node.data) && lines.length && !isLigature(owner) && uncovered(cutter || owner, lines[0]);
  if (shown === null) coveredTexts.push(lines[0]);
  return shown ? [{ kind: "text", text: tidy(node.data), class_name: styleOf(owner), bounds: hull(lines) }] : [];
}

// What a cell shares with the same cell of other rows.
function styleOf(element) {
  const marks = [...element.classList, ...Object.values(element.dataset ?? {})].filter((mark) => /^[a-z_-]{1,30}$/i.test(mark));
  return [element.localName, ...marks.slice(0, 2)].join(".");
}

function describe(node, clip) {
  const inContext = (described) => described.map((part) => ({ ...contextOf(node), ...part }));
  if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? inContext(textNode(node, clip)) : [];
  if (node.nodeType !== Node.ELEMENT_NODE) return [];
  const style = getComputedStyle(node);
  if (style.display === "none" || (style.opacity === "0" && !node.matches("input, select"))) return [];
  if (isToggle(node) && standIn(node)) return [];
  noteStatus(node);
  const isPinned = style.position === "fixed" || style.position === "sticky";
  const box = cut(edges(node.getBoundingClientRect()), isPinned || style.position === "absolute" ? viewport : clip);
  const described = inContext(element(node, style, box, isPinned || style.position === "absolute" ? viewport : clip));
  return isPinned ? (pinned.push(...described), []) : described;
}

function element(node, style, box, clip) {
  const isVisible = style.visibility === "visible";
  const common = {
    id: node.id || node.getAttribute("name") || "",
    enabled: !node.disabled && node.ariaDisabled !== "true",
    submits: Boolean(node.form) && ["submit", "image"].includes(node.type),
    caption: writtenLabel(node),
    ...validityOf(node),
  };
  const control = node.localName === "iframe" ? { kind: "group" } : formControl(node);
  if (control) {
    const bounds = isVisible && uncovered(node, besideLinks(node, box));
    if (bounds && control.focused) hasShownFocus = true;
    const frame = node.localName === "iframe" ? { frame: edges(node.getBoundingClientRect()) } : { clickable: true };
    return bounds ? [{ ...common, ...control, ...frame, bounds }] : [];
  }
  const isPage = node === document.body || node === document.documentElement;
  const clips = !isPage && style.overflow !== "visible" && !["inline", "contents"].includes(style.display);
  if (clips && !hasArea(box)) return [];
  const inner = node.shadowRoot?.childNodes ?? (node.assignedNodes?.().length ? node.assignedNodes() : node.childNodes);
  const near = inner.length > LONG_LIST ? [...inner].filter((child) => !isFarOff(child)) : [...inner];
  const shown = near.filter((child) => isVisible || child.nodeType !== Node.TEXT_NODE);
  let children = joined(shown.flatMap((child) => describe(child, clips ? box : clip)), node);
  const isWhole = String(box) === String(edges(node.getBoundingClientRect()));
  const unseen = children.length ? "" : tidy(node.alt || node.getAttribute("title") || (isWhole && node.matches("a, button") && hasWords(node) ? node.textContent : ""));
  const role = getRole(node);
  const isNamedByContent = !children.length && isWhole && hasArea(box) && (hasWords(node) || !node.textContent.trim()) && (role in CONTROLS || node.localName === "svg");
  const name = nameOf(node) || (isNamedByContent && computeAccessibleName(node)) || unseen;
  let clickable = isVisible && isClickable(node, style, children) && (children.length > 0 || !tidy(node.innerText) || !hasWords(node) || name);
  if (clickable && ["list", "table", "rowgroup"].includes(role) && children.some(holdsRow)) {
    [clickable, children] = [false, children.map(withClickableRows)];
  }
  const scrollsDown = /auto|scroll/.test(style.overflowY) && node.scrollHeight > node.clientHeight + 2;
  const scrollsAcross = /auto|scroll/.test(style.overflowX) && node.scrollWidth > node.clientWidth + 2;
  const scrollable = !isPage && (scrollsDown || scrollsAcross);
  if (clips && children.length) noteScroll(node, style, box);
  hasDialog ||= children.length > 0 && node.matches("dialog:modal, [aria-modal=true]");
  if (!children.length && !clickable && !(name && isVisible)) {
    const isPicture = isVisible && hasArea(box) && (node.matches("img, svg, canvas, i") || style.backgroundImage !== "none");
    if (isPicture) pictures.push({ kind: "image", id: common.id || node.getAttribute("class") || node.localName, bounds: box });
    return [];
  }
  const whole = hull([...[box].filter(hasArea), ...children.map((child) => child.bounds)]);
  const isTouched = !children.length || (clickable && children.every((child) => child.kind === "text"));
  const free = isTouched ? uncovered(node, children.length ? whole : box) : whole;
  if (!free && !children.length) return [];
  const row = rowKind(node);
  const beside = row === "table row" ? cellsBeside(node, box) : [];
  const grid = row ? (row === "table row" ? gridOf(node) : { collection: pathOf(parentOf(node)) }) : {};
  // A breadcrumb's last part is current too, but it is no control.
  const isCurrent = Boolean(node.ariaCurrent) && node.ariaCurrent !== "false" && Boolean(clickable || children[0]?.clickable);
  const selected = node.ariaSelected === "true" || isCurrent;
  if (!clickable && !scrollable && children.length === 1 && !beside.length) {
    return [{ ...grid, ...children[0], selected: selected || children[0].selected }];
  }
  const state = node.ariaChecked ?? node.ariaPressed;
  const looks = `${node.getAttribute("class") ?? ""} ${node.querySelector("[class]")?.getAttribute("class") ?? ""}`;
  const isAnIcon = clickable && !common.caption && !name && !hasWords(node);
  const isKnownByLooks = isAnIcon && !common.id;
  const description = clickable || !children.length ? name : "";
  return [{
    ...common,
    id: isKnownByLooks ? looks.trim() : clickable ? common.id : "",
    icons: isAnIcon ? namesOfIcon(node, common.id) : [],
    caption: description && (common.caption || unseen),
    kind: scrollable ? "scroller" : role === "progressbar" ? "progress" : ((clickable && CONTROLS[role]) || row || ({ img: "image", canvas: "canvas" }[node.localName] ?? "view")),
    link: node.matches("a[href]:not([href='#'], [href=''], [href^='javascript:'])") ? node.getAttribute("href") : "",
    unseen: beside,
    ...grid,
    description,
    clickable: Boolean(clickable),
    checkable: ["true", "false"].includes(state),
    checked: state === "true",
    selected,
    collapsed: node.ariaExpanded === "false" || node.matches("details:not([open]) > summary"),
    scrollable,
    scrolls_sideways: scrollable && scrollsAcross,
    bounds: scrollable ? box : (free ?? whole),
    whole: free && String(free) !== String(whole) ? whole : null,
    children: free && free !== whole ? children.map((child) => ({ ...child, bounds: free })) : children,
  }];
}

// A sentence with a bold word or a link in it is one text. Its links are listed as well.
function joined(children, node) {
  // A word may be drawn a letter at a time, so that each can move.
  const isLetter = (child) => child.kind === "text" && child.text.length === 1;
  if (children.length > 2 && children.every(isLetter) && /^\S+$/.test(node.innerText.trim())) {
    return [{ ...contextOf(node), kind: "text", id: node.id, text: node.innerText.trim(), bounds: hull(children.map((child) => child.bounds)) }];
  }
  const links = children.filter((child) => child.kind !== "text");
  const isProse = () => children.some((child) => child.kind === "text" && /\p{L}+ \p{L}/u.test(child.text));
  const isRun = children.length > 1 && (!links.length || (links.length < 3 && links.every((link) => link.link) && isProse()));
  const isInline = () => [...node.children].every((child) => getComputedStyle(child).display === "inline" && child.localName !== "br");
  const hasOwnText = () => [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
  if (!isRun || !isInline() || !hasOwnText()) return children;
  return [{ ...contextOf(node), kind: "text", text: tidy(node.innerText), bounds: hull(children.map((child) => child.bounds)) }, ...links];
}

function walk() {
  const body = describe(document.body ?? document.documentElement, viewport);
  const page = document.scrollingElement;
  const isWide = Boolean(page) && page.scrollWidth > innerWidth + 2;
  const scrolls = isWide || (page && page.scrollHeight > innerHeight + 2);
  const children = [...(scrolls && body.length ? [{ kind: "scroller", scrollable: true, scrolls_sideways: isWide, bounds: viewport, children: body }] : body), ...pinned, ...unseenFocus(), ...pictures];
  return {
    root: { kind: "group", bounds: viewport, children },
    modal: hasDialog || (covered > 3 && covered > reached && !body.length),
    alerts: alerts(),
    covered: coveredTexts,
    scrolls: scrolls && body.length ? [...boxesThatScroll, [viewport, page.scrollTop, page.scrollHeight - innerHeight - page.scrollTop]] : boxesThatScroll,
    busy: isBusy,
    locale: document.documentElement.lang ?? "",
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
  };
}
