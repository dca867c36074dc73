// What a page declares: its headings, forms, errors and live regions.
const forms = [...document.forms];
const contexts = new Map();
const regions = []; // the live ones, in view or not
let isBusy = false;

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
