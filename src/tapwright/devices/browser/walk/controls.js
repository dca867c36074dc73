// Fields, toggles, sliders and whatever else takes a touch.
// The kind of node for each role that takes a touch.
const CONTROLS = {
  button: "button", link: "button", menuitem: "button", option: "button", treeitem: "button", combobox: "button",
  checkbox: "checkbox", menuitemcheckbox: "checkbox", radio: "radio", menuitemradio: "radio",
  switch: "switch", slider: "slider", tab: "tab",
};
let hasShownFocus = false;

// A toggle may have several labels, such as a heading and a caption. The nearest one stands for it.
function standIn(toggle) {
  const top = (node) => node.getBoundingClientRect().top;
  const distance = (label) => (label.contains(toggle) ? -1 : Math.abs(top(label) - top(toggle)));
  const shown = [...toggle.labels].filter((label) => label.getClientRects().length);
  return shown.sort((one, other) => distance(one) - distance(other))[0];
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

function isClickable(element, style, children) {
  if (element === document.body || element === document.documentElement) return false;
  const parent = parentOf(element) instanceof ShadowRoot ? parentOf(element).host : parentOf(element);
  const isAnchorsIcon = element.localName === "a" && !element.textContent.trim(); // it inherits the pointer of its row
  const hasOwnPointer = style.cursor === "pointer" && (isAnchorsIcon || getComputedStyle(parent).cursor !== "pointer");
  const isNative = element.matches("a[href], button, summary, [draggable=true]") || getRole(element) in CONTROLS;
  const hasOwnContent = (part) => !part.clickable && (!part.children?.length || part.children.some(hasOwnContent));
  const onlyDelegates = children.length > 0 && !children.some(hasOwnContent);
  const isListening = Boolean(element.onclick) || (listeners.has(element) && style.cursor !== "move"); // a handle to drag by
  return isNative || hasOwnPointer || (isListening && !onlyDelegates);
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
