// What a finger could reach, as the browser itself judges it.
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const edges = (box) => [box.left, box.top, box.right, box.bottom];
const cut = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
const hasArea = (box) => box[2] - box[0] > 1 && box[3] - box[1] > 1;
const hull = (boxes) => [0, 1, 2, 3].map((side) => Math[side < 2 ? "min" : "max"](...boxes.map((box) => box[side])));
const parentOf = (node) => node.assignedSlot ?? node.parentNode ?? node.host;
const holds = (outer, node) => Boolean(node) && (node === outer || holds(outer, parentOf(node)));
const isToggle = (element) => ["checkbox", "radio"].includes(element?.type);

let [reached, covered] = [0, 0];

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
  const isPageBlocked = getComputedStyle(document.body ?? element).pointerEvents === "none"; // as under a dialog
  const isOnTop = ([x, y]) => {
    const hit = topAt(x, y);
    return holds(element, hit) || (ignoresTouch && holds(hit, element) && !(isPageBlocked && hit === document.documentElement));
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
