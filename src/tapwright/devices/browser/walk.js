// Describes one frame as a tree of nodes. Only what a finger could reach is kept, as the browser itself judges it.
(firstForm) => {
  const { listeners = new WeakSet(), refused = new WeakSet() } = window[Symbol.for("tapwright")] ?? {};
  const viewport = [0, 0, innerWidth, innerHeight];
  const { computeAccessibleName, getRole } = accessibility; // from vendor/
  // The kind of node for each role that takes a touch.
  const CONTROLS = {
    button: "button", link: "button", menuitem: "button", option: "button", treeitem: "button", combobox: "button",
    checkbox: "checkbox", menuitemcheckbox: "checkbox", radio: "radio", menuitemradio: "radio",
    switch: "switch", slider: "slider", tab: "tab",
  };
  const ICON_CLASS = /^(?:fa|mdi|bi|icon|glyphicon|lucide|ion|feather|octicon)-(?!(?:solid|regular|light|fw|xs|sm|lg|\dx|button|btn|only)$)(.+)/;
  const STATE_CLASS = /(?:^|[-_])(?:active|selected|checked|open|opened|expanded|collapsed|disabled|focused|hover|pressed)$/;
  const pinned = [];
  const headers = new Map();
  const forms = [...document.forms];
  const contexts = new Map();
  const regions = []; // the live ones, in view or not
  let isBusy = false;
  let hasShownFocus = false;
  const pictures = []; // those with no name and no sign of taking a touch, which a lesson may still touch
  let [reached, covered, hasDialog] = [0, 0, false];

  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const edges = (box) => [box.left, box.top, box.right, box.bottom];
  const cut = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const hasArea = (box) => box[2] - box[0] > 1 && box[3] - box[1] > 1;
  const hull = (boxes) => [0, 1, 2, 3].map((side) => Math[side < 2 ? "min" : "max"](...boxes.map((box) => box[side])));
  const parentOf = (node) => node.assignedSlot ?? node.parentNode ?? node.host;
  const holds = (outer, node) => Boolean(node) && (node === outer || holds(outer, parentOf(node)));
  const isToggle = (element) => ["checkbox", "radio"].includes(element?.type);

  // A toggle may have several labels, such as a heading and a caption. The nearest one stands for it.
  function standIn(toggle) {
    const top = (node) => node.getBoundingClientRect().top;
    const distance = (label) => (label.contains(toggle) ? -1 : Math.abs(top(label) - top(toggle)));
    const shown = [...toggle.labels].filter((label) => label.getClientRects().length);
    return shown.sort((one, other) => distance(one) - distance(other))[0];
  }

  function topAt(x, y) {
    let found = document.elementFromPoint(x, y);
    for (let inner; (inner = found?.shadowRoot?.elementFromPoint(x, y)) && inner !== found; ) found = inner;
    return found;
  }

  // A tap is rounded to the device's pixels, so it may land a little to any side of a box's middle.
  function aroundMiddle([left, top, right, bottom]) {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const margin = Math.min(1, (right - left) / 4, (bottom - top) / 4);
    return [[x - margin, y - margin], [x + margin, y - margin], [x - margin, y + margin], [x + margin, y + margin]];
  }

  // The box if its middle is on top, else the largest part of it that is, else nothing.
  function uncovered(element, box) {
    if (!hasArea(box)) return null;
    const [left, top, right, bottom] = box;
    const strips = (share) => {
      const [x, y] = [(right - left) * share, (bottom - top) * share];
      return [[left, top, right, top + y], [left, bottom - y, right, bottom], [left, top, left + x, bottom], [right - x, top, right, bottom]];
    };
    const parts = [box, ...strips(0.5), ...strips(0.15)];
    const ignoresTouch = getComputedStyle(element).pointerEvents === "none";
    const isOnTop = ([x, y]) => {
      const hit = topAt(x, y);
      return holds(element, hit) || (ignoresTouch && holds(hit, element));
    };
    const part = parts.find((part) => aroundMiddle(part).every(isOnTop));
    part ? reached++ : covered++;
    return part ?? null;
  }

  // A link within a label takes the touch for itself, so the label's own first line is what stands for its box.
  function besideLinks(element, box) {
    const link = element.localName === "label" && element.querySelector("a[href]");
    if (!link) return box;
    const [line, hole] = [element, link].map((part) => edges(part.getClientRects()[0] ?? part.getBoundingClientRect()));
    const before = cut([line[0], line[1], hole[1] < line[3] ? hole[0] : line[2], Math.min(line[3], hole[3])], box);
    return hasArea(before) ? before : cut([hole[2], hole[1], line[2], hole[3]], box);
  }

  function labellersOf(element) {
    const ids = (element.getAttribute("aria-labelledby") ?? "").split(" ");
    return [...ids.map((id) => element.getRootNode().getElementById(id)), ...(element.labels ?? [])].filter(Boolean);
  }

  // The accessible name, where the page has given a label. A hidden input may still be drawn through its label.
  function nameOf(element) {
    if (!element.ariaLabel && !labellersOf(element).length) return "";
    return computeAccessibleName(element) || computeAccessibleName(element, { hidden: true });
  }

  // Its labels as they are written, with the parts that a screen reader skips. A step may call it this too.
  function writtenLabel(element) {
    const ownText = (label) => tidy([...label.childNodes].filter((n) => !holds(n, element)).map((n) => n.textContent).join(" "));
    return tidy(element.ariaLabel) || [...new Set(labellersOf(element).map(ownText))].join(" ").trim();
  }

  // What a control with no name shows, as far as its markup says: an icon's name, or else classes that are no state.
  function iconOf(element) {
    const parts = [element, ...element.querySelectorAll("*")].slice(0, 8);
    const declared = (part) =>
      part.dataset?.icon ?? part.getAttribute("icon") ??
      (part.localName.endsWith("-icon") ? part.getAttribute("name") : null) ??
      (part.localName === "use" ? part.href.baseVal.split("#")[1] : null) ??
      [...part.classList].map((name) => ICON_CLASS.exec(name)?.[1]).find(Boolean);
    const classes = [element, element.querySelector("[class]:not(svg *)")].flatMap((part) => [...(part?.classList ?? [])]);
    return parts.map(declared).find(Boolean) ?? classes.filter((name) => !STATE_CLASS.test(name)).join(" ");
  }

  // A live region that holds a page's own parts announces that page, and is no message.
  function isLiveRegion(element) {
    if (element.matches("[role=alert], [role=status]")) return true;
    return element.matches("[aria-live]:not([aria-live=off])") && !element.querySelector("main, h1, form, table, input, textarea");
  }

  function numberOf(form) {
    if (!forms.includes(form)) forms.push(form);
    return firstForm + forms.indexOf(form) + 1;
  }

  // What a node is by lying inside something: a heading, a live region or a form.
  function contextOf(node) {
    if (!node) return {};
    if (!contexts.has(node)) {
      const context = { ...contextOf(parentOf(node)) };
      if (node.matches?.(":is(h1, h2, h3, h4, h5, h6):not([role]), [role=heading]")) context.is_heading = true;
      if (node.matches && isLiveRegion(node)) context.is_alert = true;
      const form = node.matches?.("form, [role=form]") ? node : node.form;
      if (form instanceof Element) context.form = numberOf(form);
      contexts.set(node, context);
    }
    return contexts.get(node);
  }

  // A script that empties a required field after saving leaves it :user-invalid, though nothing was refused.
  function validityOf(control) {
    const isRefused = control.matches(":user-invalid") && (refused.has(control) || !control.validity.valueMissing);
    if (isRefused) return { is_invalid: true, error: control.validationMessage };
    if (!control.ariaInvalid || control.ariaInvalid === "false") return {};
    const ids = control.getAttribute("aria-errormessage") ?? control.getAttribute("aria-describedby") ?? "";
    const messages = ids.split(" ").map((id) => control.getRootNode().getElementById(id)).filter((message) => message?.checkVisibility());
    return { is_invalid: true, error: tidy(messages.map((message) => message.innerText).join(" ")) };
  }

  // What is only there for a screen reader has a box of one pixel.
  function noteStatus(element) {
    const isWorking = element.matches("[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow], progress)");
    const isLive = isLiveRegion(element);
    if (!(isWorking || isLive) || !element.checkVisibility({ visibilityProperty: true })) return;
    const box = element.getBoundingClientRect();
    isBusy ||= isWorking && hasArea(edges(box)) && !element.closest("[aria-hidden=true]");
    if (isLive && (box.width > 1 || box.height !== 1)) regions.push(element);
  }

  function alerts() {
    const innermost = regions.filter((region) => !regions.some((other) => other !== region && holds(region, other)));
    const slotted = (region) => [...region.querySelectorAll("slot")].flatMap((slot) => slot.assignedNodes({ flatten: true }));
    const textOf = (region) => tidy([region, ...slotted(region)].map((part) => part.innerText ?? part.textContent).join(" "));
    return [...new Set(innermost.map(textOf).filter(Boolean))];
  }

  function shownValue(input) {
    const [year, month, day] = input.value.split("-");
    if (input.type === "date" && input.value) return `${month}/${day}/${year}`;
    const [hour, minute] = input.value.split(":");
    if (input.type === "time" && input.value) return `${hour % 12 || 12}:${minute} ${hour < 12 ? "AM" : "PM"}`;
    if (input.type === "datetime-local") return input.value.replace("T", " ");
    return input.type === "password" ? "•".repeat(input.value.length) : input.value;
  }

  function formControl(element) {
    const [tag, name] = [element.localName, nameOf(element)];
    const source = tag === "label" && isToggle(element.control) && standIn(element.control) === element ? element.control : element;
    if (isToggle(source)) {
      const state = { checkable: true, checked: source.checked, enabled: !source.disabled, ...validityOf(source) };
      return { kind: CONTROLS[getRole(source)] ?? source.type, text: nameOf(source), caption: writtenLabel(source), ...state };
    }
    if (tag === "select" && !element.multiple && element.size < 2) {
      const shown = tidy(element.selectedOptions[0]?.label);
      return { kind: "dropdown", text: shown, description: name || element.title };
    }
    if (tag === "option") return { kind: "checkbox", text: tidy(element.label), checkable: true, checked: element.selected };
    if (tag === "input" && ["button", "submit", "reset", "image", "file", "color", "range"].includes(element.type)) {
      return { kind: element.type === "range" ? "slider" : "button", text: element.value || element.alt || element.type, description: name };
    }
    const thumb = thumbOf(element);
    if (thumb) return { kind: "slider", text: thumb.ariaValueNow ?? thumb.value ?? "", description: name || nameOf(thumb) };
    const isEditor = element.isContentEditable && !element.parentElement?.isContentEditable;
    if (tag !== "input" && tag !== "textarea" && !isEditor) return null;
    return {
      kind: "field",
      text: isEditor ? element.innerText.trim() : shownValue(element),
      hint: name || element.placeholder || element.title || captionOf(element) || nameOfReplaced(element),
      description: name && element.placeholder,
      password: element.type === "password",
      focused: element.getRootNode().activeElement === element && document.hasFocus(),
    };
  }

  // A slider that a page draws itself is a thumb that takes the keys, on a track that takes the taps.
  function thumbOf(element) {
    if (element.getAttribute("role") === "slider") return element;
    if (!/slider/i.test(element.getAttribute("class") ?? "")) return null;
    const knobs = element.querySelectorAll(":scope > :is([class*=handle i], [class*=thumb i])");
    if (knobs.length !== 1) return null;
    return knobs[0].querySelector("input[type=range]") ?? (knobs[0].hasAttribute("tabindex") ? knobs[0] : null);
  }

  // A label that is not tied to its input still stands in one box with it, before it or after it.
  function captionOf(input) {
    const box = input.parentElement;
    const caption = box?.querySelectorAll("input, select, textarea, button, a").length === 1 ? tidy(box.innerText) : "";
    return input.localName === "input" && !input.placeholder && caption.length < 30 && /\p{L}{2}/u.test(caption) ? caption : "";
  }

  // A rich editor hides the form's own input, which keeps the label.
  function nameOfReplaced(editor) {
    for (let box = editor.parentElement; box && !box.matches("form, body"); box = box.parentElement) {
      const others = [...box.querySelectorAll("input:not([type=hidden]), textarea")].filter((input) => input !== editor);
      if (others.length) return others.length === 1 && !others[0].getClientRects().length ? nameOf(others[0]) : "";
    }
    return "";
  }

  function isClickable(element, style, children) {
    if (element === document.body || element === document.documentElement) return false;
    const parent = parentOf(element) instanceof ShadowRoot ? parentOf(element).host : parentOf(element);
    const hasOwnPointer = style.cursor === "pointer" && getComputedStyle(parent).cursor !== "pointer";
    const isNative = element.matches("a[href], button, summary, [draggable=true]") || getRole(element) in CONTROLS;
    const hasOwnContent = (part) => !part.clickable && (!part.children?.length || part.children.some(hasOwnContent));
    const onlyDelegates = children.length > 0 && !children.some(hasOwnContent);
    const isListening = Boolean(element.onclick) || (listeners.has(element) && style.cursor !== "move"); // a handle to drag by
    return isNative || hasOwnPointer || (isListening && !onlyDelegates);
  }

  function textNode(node, clip) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()].map((line) => cut(edges(line), clip)).filter(hasArea);
    const owner = node.parentElement ?? parentOf(parentOf(node));
    const shown = tidy(node.data) && lines.length && uncovered(owner, lines[0]);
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
    const shown = [...inner].filter((child) => isVisible || child.nodeType !== Node.TEXT_NODE);
    let children = joined(shown.flatMap((child) => describe(child, clips ? box : clip)), node);
    const isWhole = String(box) === String(edges(node.getBoundingClientRect()));
    const unseen = children.length ? "" : tidy(node.alt || node.getAttribute("title") || (isWhole && node.matches("a, button") ? node.textContent : ""));
    const role = getRole(node);
    const isNamedByContent = !children.length && isWhole && hasArea(box) && (role in CONTROLS || node.localName === "svg");
    const name = nameOf(node) || (isNamedByContent && computeAccessibleName(node)) || unseen;
    let clickable = isVisible && isClickable(node, style, children) && (children.length > 0 || !tidy(node.innerText) || name);
    if (clickable && ["list", "table", "rowgroup"].includes(role) && children.some(holdsRow)) {
      [clickable, children] = [false, children.map(withClickableRows)];
    }
    const scrollsDown = /auto|scroll/.test(style.overflowY) && node.scrollHeight > node.clientHeight + 2;
    const scrollsAcross = /auto|scroll/.test(style.overflowX) && node.scrollWidth > node.clientWidth + 2;
    const scrollable = !isPage && (scrollsDown || scrollsAcross);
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
    const grid = row ? { collection: pathOf(parentOf(node)), ...(row === "table row" && gridOf(node)) } : {};
    // A breadcrumb's last part is current too, but it is no control.
    const isCurrent = Boolean(node.ariaCurrent) && node.ariaCurrent !== "false" && Boolean(clickable || children[0]?.clickable);
    const selected = node.ariaSelected === "true" || isCurrent;
    if (!clickable && !scrollable && children.length === 1 && !beside.length) {
      return [{ ...grid, ...children[0], selected: selected || children[0].selected }];
    }
    const state = node.ariaChecked ?? node.ariaPressed;
    const looks = `${node.getAttribute("class") ?? ""} ${node.querySelector("[class]")?.getAttribute("class") ?? ""}`;
    const isKnownByLooks = clickable && !common.id && !common.caption && !unseen && !node.textContent.trim();
    const description = clickable || !children.length ? name : "";
    return [{
      ...common,
      id: isKnownByLooks ? looks.trim() : clickable ? common.id : "",
      icon: isKnownByLooks ? iconOf(node) : "",
      caption: description && (common.caption || unseen),
      kind: scrollable ? "scroller" : role === "progressbar" ? "progress" : ((clickable && CONTROLS[role]) || row || (node.localName === "img" ? "image" : "view")),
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

  // One handler may serve a whole list. Each row then takes a touch of its own.
  const holdsRow = (part) => Boolean(part.collection) || Boolean(part.children?.some(holdsRow));
  function withClickableRows(part) {
    if (part.collection) return { ...part, clickable: true };
    return part.children ? { ...part, children: part.children.map(withClickableRows) } : part;
  }

  // A header's row and a menu's entries are no rows of data.
  function rowKind(node) {
    if (node.matches("tr, [role=row]")) return node.querySelector("td, [role=cell], [role=gridcell]") ? "table row" : null;
    return node.matches("li, [role=listitem]") && !node.closest("nav, [role=menu], [role=tablist]") ? "list item" : null;
  }

  // A name for a list that outlasts its rows, which a page may draw afresh as it scrolls.
  function pathOf(list) {
    const tags = [];
    for (let node = parentOf(list); node; node = parentOf(node)) tags.push(node.localName);
    return `${list.localName ? styleOf(list) : "list"} ${tags.length}`;
  }

  // Where a table sorts its rows under headings that span it, a row's heading is one more of its cells.
  function gridOf(row) {
    const grid = { cells: textsOfCells(row), headers: headersOf(row) };
    const headings = [...(row.closest("table")?.querySelectorAll(":scope > tbody > tr > th[colspan]:only-child") ?? [])];
    const heading = headings.findLast((cell) => cell.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING);
    const isGrouped = headings.length > 1 && grid.headers.length === grid.cells.length;
    return isGrouped ? { cells: [...grid.cells, tidy(heading?.innerText)], headers: [...grid.headers, "Group"] } : grid;
  }

  // What each column holds: its text, or else its input's value or its picture's name. A wide cell fills several.
  function textsOfCells(row) {
    return [...row.children].filter((cell) => cell.getClientRects().length).flatMap((cell) => {
      const input = cell.querySelector("input:not([type=hidden], [type=submit], [type=button], [type=password]), select, textarea");
      const held = isToggle(input) ? (input.checked ? "on" : "off") : input?.selectedOptions?.[0]?.label ?? (input && shownValue(input));
      const shown = tidy(cell.innerText);
      const text = input && (!shown || input.localName === "select") ? held : shown || cell.querySelector("img[alt]")?.alt;
      return [tidy(text), ...Array(Math.min(cell.colSpan ?? 1, 50) - 1).fill("")];
    });
  }

  // A header's own letters are taken, since a style often turns them to capitals.
  function headersOf(row) {
    const table = row.closest("table, [role=table], [role=grid], [role=treegrid]");
    if (table && !headers.has(table)) {
      const heading = [...table.querySelectorAll("thead tr, tr:first-child, [role=row]:first-child")]
        .findLast((other) => other.closest("table, [role=table], [role=grid], [role=treegrid]") === table && (other.closest("thead") ? other.textContent.trim() : !rowKind(other)));
      const cells = [...(heading?.children ?? [])].filter((cell) => cell.getClientRects().length);
      const nameIn = (cell) => {
        const [shown, own] = [tidy(cell.innerText), tidy(cell.textContent)];
        return shown.toLowerCase() === own.toLowerCase() ? own : shown;
      };
      headers.set(table, cells.flatMap((cell) => Array(Math.min(cell.colSpan ?? 1, 50)).fill(nameIn(cell))));
    }
    return headers.get(table) ?? [];
  }

  function cellsBeside(row, shown) {
    const isBeside = (box) => box.width > 0 && (box.right <= shown[0] + 4 || box.left >= shown[2] - 4);
    const isData = (cell) => !cell.querySelector("button, input, select");
    const textBox = (cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getBoundingClientRect();
    };
    return [...row.children].filter((cell) => isData(cell) && isBeside(textBox(cell))).map((cell) => tidy(cell.innerText)).filter(Boolean);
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

  // An input that is kept out of sight still takes the keys. It stands for the figure that the page draws in its place.
  function unseenFocus() {
    let input = document.activeElement;
    while (input?.shadowRoot?.activeElement) input = input.shadowRoot.activeElement;
    const field = !hasShownFocus && input?.matches("input, textarea") && !isToggle(input) ? formControl(input) : null;
    const isDrawn = (node) => hasArea(edges(node.getBoundingClientRect()));
    if (!field?.focused || (isDrawn(input) && getComputedStyle(input).opacity !== "0")) return [];
    let holder = input.parentElement;
    while (holder && !isDrawn(holder)) holder = holder.parentElement;
    const bounds = holder && cut(edges(holder.getBoundingClientRect()), viewport);
    return bounds && hasArea(bounds) ? [{ ...contextOf(input), ...field, id: input.id, clickable: true, bounds }] : [];
  }

  const body = describe(document.body ?? document.documentElement, viewport);
  const page = document.scrollingElement;
  const isWide = Boolean(page) && page.scrollWidth > innerWidth + 2;
  const scrolls = isWide || (page && page.scrollHeight > innerHeight + 2);
  const children = [...(scrolls && body.length ? [{ kind: "scroller", scrollable: true, scrolls_sideways: isWide, bounds: viewport, children: body }] : body), ...pinned, ...unseenFocus(), ...pictures];
  return {
    root: { kind: "group", bounds: viewport, children },
    modal: hasDialog || (covered > 3 && covered > reached && !body.length),
    alerts: alerts(),
    busy: isBusy,
    locale: document.documentElement.lang ?? "",
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
  };
}
