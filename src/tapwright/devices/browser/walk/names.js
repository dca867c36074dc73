// What a control is called.
const { computeAccessibleName, getRole } = accessibility; // from vendor/
const ICON_CLASS = /^(?:fa|mdi|bi|(?:.+-)?icon|glyphicon|lucide|ion|feather|octicon)-(?!(?:solid|regular|light|fw|xs|sm|lg|\dx|button|btn|only)$)(.+)/;
const STATE_CLASS = /(?:^|[-_])(?:active|selected|checked|open|opened|expanded|collapsed|disabled|focused|hover|pressed)$/;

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

// An icon font draws a word, such as "arrow_back", as one picture.
const isLigature = (element) => /^"?material (icons|symbols)/i.test(getComputedStyle(element).fontFamily);
function hasWords(element) {
  const pictured = [element, ...element.querySelectorAll("i, span, mat-icon")].filter((part) => !part.children.length && isLigature(part));
  return tidy(element.textContent).replace(/ /g, "").length > pictured.map((part) => part.textContent.trim()).join("").length;
}

// What a control with no name shows, as far as its markup says. An id with no number in it was chosen by a person.
function namesOfIcon(element, id) {
  const declared = declaredIcon(element);
  if (id && !/\d/.test(id)) return [id, declared].filter(Boolean);
  const classes = [element, element.querySelector("[class]:not(svg *)")].flatMap((part) => [...(part?.classList ?? [])]);
  return [declared ?? drawingOf(element) ?? classes.filter((name) => !STATE_CLASS.test(name)).join(" ")].filter(Boolean);
}

function declaredIcon(element) {
  const parts = [element, ...element.querySelectorAll("*")].slice(0, 8);
  const declared = (part) =>
    (!part.children.length && isLigature(part) ? tidy(part.textContent) : null) ??
    part.dataset?.icon ?? part.getAttribute("icon") ??
    (part.localName.endsWith("-icon") ? part.getAttribute("name") : null) ??
    (part.localName === "use" ? part.href.baseVal.split("#")[1] : null) ??
    [...part.classList].map((name) => ICON_CLASS.exec(name)?.[1]).find(Boolean);
  return parts.map(declared).find(Boolean)?.replace(/^x$/, "close");
}

// A name for a drawing that has none. It is the same wherever that drawing is, and differs for any other.
function drawingOf(element) {
  const outline = [...element.querySelectorAll("path")].map((path) => path.getAttribute("d")).join("");
  const sum = [...outline].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 99991, 0);
  return outline ? `drawing ${[...String(sum)].map((digit) => "bcdfghjkmn"[digit]).join("")}` : null;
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
