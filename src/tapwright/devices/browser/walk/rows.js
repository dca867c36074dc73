// The rows of lists and tables.
const headers = new Map();
const boxesThatScroll = [];

// A script may slide a list inside a box that has no scroll bar, so that box's content is measured.
function noteScroll(node, style, box) {
  const hidden = node.scrollHeight - node.clientHeight;
  let above = node.scrollTop + (style.flexDirection === "column-reverse" ? hidden : 0);
  let below = hidden - above;
  if (!/auto|scroll/.test(style.overflowY) && node.firstElementChild && (hidden > 2 || node.clientHeight * 3 > innerHeight)) {
    const own = node.getBoundingClientRect();
    const parts = [...node.children].map((child) => child.getBoundingClientRect()).filter((part) => part.height);
    const content = document.createRange(); // a recycled row may stand outside its list, which only guesses its height
    content.selectNodeContents(node.firstElementChild);
    above = Math.max(own.top - (parts[0] ?? own).top, 0);
    below = Math.max(content.getBoundingClientRect().bottom, ...parts.map((part) => part.bottom)) - own.bottom;
  }
  if (above > 2 || below > 2) boxesThatScroll.push([box, above, below]);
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
  const isApart = row.closest("tfoot") || (row.children.length === 1 && row.children[0].colSpan > 1); // a sum, or a note
  const grid = { collection: isApart ? "note" : "table", cells: textsOfCells(row), headers: headersOf(row) };
  const headings = [...(row.closest("table")?.querySelectorAll(":scope > tbody > tr > th[colspan]:only-child") ?? [])];
  const heading = headings.findLast((cell) => cell.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isGrouped = headings.length > 1 && grid.headers.length === grid.cells.length;
  return isGrouped ? { ...grid, cells: [...grid.cells, tidy(heading?.innerText)], headers: [...grid.headers, "Group"] } : grid;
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
      .findLast((other) => other.closest("table, [role=table], [role=grid], [role=treegrid]") === table && other.textContent.trim() && (other.closest("thead") || !rowKind(other)));
    const nameIn = (cell) => {
      const [shown, own] = [tidy(cell.innerText), tidy(cell.textContent)];
      return shown.toLowerCase() === own.toLowerCase() ? own : shown;
    };
    headers.set(table, [...(heading?.children ?? [])].map((cell) => ({ cell, name: nameIn(cell) })));
  }
  // A style may hide a header and leave its cells, so the two are paired by their places where that can be done.
  const named = headers.get(table) ?? [];
  const isPaired = named.length === row.children.length && named.every(({ cell }, at) => cell.colSpan === row.children[at].colSpan);
  return named.flatMap(({ cell, name }, at) => ((isPaired ? row.children[at] : cell).getClientRects().length ? Array(Math.min(cell.colSpan ?? 1, 50)).fill(name) : []));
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
