// A routine's form for many rows: those of a file, or of the list on the screen.
async function offerFile(card, form, order, file) {
  const table = await uploaded(file);
  await offerRows(card, form, () => ({ ...order(), table }), file.name, await request("routines/columns", table));
}

// The list is read once for its columns, and again when the rows are run, since it may have changed by then.
async function offerScreen(card, form, order) {
  await request("collect", {});
  do await new Promise((resolve) => setTimeout(resolve, 200)).then(refresh);
  while (view.activity);
  const [columns] = view.result?.table ?? [];
  if (columns) await offerRows(card, form, () => ({ ...order(), from_screen: true }), "The list on the screen", columns);
}

// Asks which column fills each value, and checks every row before any is done.
async function offerRows(card, form, order, title, columns) {
  const squeezed = (text) => text.toLowerCase().replace(/[\W_]/g, "");
  const isLike = (column, { label }) => squeezed(column) && (squeezed(column).includes(squeezed(label)) || squeezed(label).includes(squeezed(column)));
  const timeColumnFor = ({ label }) => (/^(hour|minute|am or pm)$/.test(label) ? columns.find((column) => /time/i.test(column)) : null);
  const byName = card.slots.map((slot) => columns.find((column) => isLike(column, slot)) ?? timeColumnFor(slot));
  const spare = columns.filter((column) => !byName.includes(column));
  const goesByOrder = spare.length === byName.filter((column) => !column).length;
  const columnFor = (slot, place) => {
    const guess = byName[place] ?? (goesByOrder ? spare.shift() : "");
    const choices = columns.map((column) => new Option(column, column, false, column === guess));
    return make("label", {}, `${slot.label} comes from`, make("select", { name: slot.name }, new Option("the box above", ""), ...choices));
  };
  const checked = make("p", { role: "status" });
  const filter = make("select", {}, new Option("every row", ""), ...columns.map((column) => new Option(`rows whose ${column}`, column)));
  const wanted = make("input", {});
  const wantedLabel = make("label", { hidden: true }, "is", wanted);
  const again = make("input", { type: "checkbox" });
  const where = () => (filter.value ? { [filter.value]: wanted.value } : {});
  const whole = () => ({ ...order(), columns: fieldsOf(form), where: where(), again: again.checked });
  const warnings = () => {
    const [chosen, { values }] = [fieldsOf(form), order()];
    const fixed = card.slots.filter(({ name }) => !chosen[name]).map(({ name, label }) => `Every row gets “${values[name]}” as its ${label}.`);
    const unused = columns.filter((column) => !Object.values(chosen).includes(column) && column !== filter.value);
    return unused.length ? [...fixed, `Not used: ${unused.join(", ")}.`] : fixed;
  };
  const inLines = ({ said, bad }) => [said, ...warnings(), ...bad.slice(0, 10)].filter(Boolean).join("\n");
  const preview = () => (order().table ? request("routines/check", whole()) : Promise.resolve({ bad: [] }));
  const check = async () => {
    wantedLabel.hidden = !filter.value;
    const hasAColumn = Object.values(fieldsOf(form)).some(Boolean);
    const said = hasAColumn ? preview().then(inLines, (error) => error.message) : "Say which column gives which value.";
    checked.textContent = await said;
  };
  const run = make("button", { className: "primary" }, "Run every row");
  run.dataset.when = "idle";
  form.replaceChildren(
    make("strong", {}, title),
    make("div", { className: "slots" }, ...card.slots.map(columnFor)),
    make("div", { className: "slots" }, make("label", {}, "Do it for", filter), wantedLabel),
    make("label", { className: "check" }, again, "Repeat rows that are done"),
    checked,
    make("div", { className: "row" }, button("Put it away", () => (form.hidden = true)), run),
  );
  Object.assign(form, { hidden: false, onchange: check, onsubmit: handling(() => request("routines/run", whole())) });
  form.querySelector("select").focus();
  await check();
}
