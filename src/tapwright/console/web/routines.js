// Routines as cards: what to say, a form to run each, a table to drop on it, and its versions.
const shownCards = new Map();

async function loadRoutines() {
  const { cards, others } = await request("routines");
  $("no-routines").hidden = cards.length > 0;
  for (const card of cards) {
    const { runs, proven, ...lasting } = card;
    if (hasChanged(`card ${card.name}`, lasting) || !shownCards.has(card.name)) shownCards.set(card.name, cardOf(card));
    const record = runs ? `Worked in ${proven} of ${counted(runs, "run")}` : "Not run yet";
    shownCards.get(card.name).querySelector(".record").textContent = `${card.app} · ${record}`;
  }
  const wanted = cards.map(({ name }) => shownCards.get(name));
  const isInPlace = wanted.length === $("cards").children.length && wanted.every((own, place) => own === $("cards").children[place]);
  if (!isInPlace) $("cards").replaceChildren(...wanted);
  $("other-files").hidden = !others.length;
  $("other-files").lastElementChild.replaceChildren(...others.map((name) => button(fileInWords(name), () => edit(name))));
  allowButtons();
}

function fileInWords(name) {
  const [app, kind, file] = name.replace(/\.toml$/, "").split("/");
  return file ? `Mend ${file.replaceAll("-", " ")} (${app})` : `The ${kind} on ${app}`;
}

function focusCard(name, isToRun) {
  const card = shownCards.get(name);
  const target = (isToRun && card.querySelector("input, select, button")) || card.querySelector("h2");
  target.focus();
  target.select?.();
}

function cardOf(card) {
  const run = make("button", { className: "primary" }, "Run");
  run.dataset.when = "idle";
  const file = make("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  const fromScreen = button("Use the list on the screen", () => offerScreen(card, tableForm, order));
  fromScreen.dataset.when = "idle";
  const rowChoices = card.slots.length ? [make("label", { className: "button" }, "Use a table", file), fromScreen] : [];
  const form = make(
    "form",
    {},
    make("div", { className: "slots" }, ...card.slots.map(slotInput)),
    make("div", { className: "row" }, ...rowChoices, run),
  );
  const order = () => ({ name: card.name, values: fieldsOf(form) });
  const tableForm = make("form", { className: "table-form", hidden: true });
  const takeTable = (chosen) => chosen && offerFile(card, tableForm, order, chosen);
  form.onsubmit = handling(() => request("routines/run", order()));
  file.onchange = handling(async () => (await takeTable(file.files[0]), (file.value = "")));
  return make(
    "article",
    { className: "routine", ondragover: (event) => event.preventDefault(), ondrop: handling(({ dataTransfer }) => takeTable(dataTransfer.files[0])) },
    make("h2", { className: "sentence", tabIndex: -1 }, ...sentenceOf(card)),
    make("p", { className: "muted record" }),
    form,
    tableForm,
    moreOf(card),
  );
}

function slotInput({ name, label, example, options, is_list }) {
  const choices = options.map((option) => new Option(option, option, false, option.toLowerCase() === example.toLowerCase()));
  const input = options.length && !is_list ? make("select", { name }, ...choices) : make("input", { name, value: example, required: true });
  return make("label", {}, label, input);
}

function moreOf({ name, file, wordings, success, versions }) {
  const restore = async (number) => {
    await request("routines/restore", { name, number });
    await loadRoutines();
    $("routines-said").textContent = "That version is back. The one that it replaced is now among the earlier ones.";
    focusCard(name);
  };
  const remove = async () => {
    if (!(await pick("Remove this routine?", ["Remove it"]))) return;
    await request("files/remove", { name: file });
    await loadRoutines();
    $("routines-said").textContent = "Removed. A copy is kept in Tapwright's folder.";
  };
  const version = ({ number, time }) => make("li", {}, `Version ${number}, from ${when(time)} `, button("Bring it back", () => restore(number)));
  const download = make("a", { href: withToken("files/export", { name: file }), download: file.split("/").at(-1) }, "Export");
  return make(
    "details",
    {},
    make("summary", {}, "More"),
    make("p", {}, success),
    wordings.length > 0 && make("p", {}, `It also answers to: ${wordings.join("; ")}`),
    versions.length > 0 && make("ul", { ariaLabel: "Earlier versions" }, ...versions.map(version)),
    make("div", { className: "choices" }, button("Edit the file", () => edit(file)), button("Remove", remove, "danger"), download),
  );
}

$("import").onchange = handling(async () => {
  const file = await uploaded($("import").files[0]);
  $("import").value = "";
  const name = await request("files/import", file);
  await loadRoutines();
  $("routines-said").textContent = "Imported. If someone else wrote it, read its file before you run it.";
  focusCard(name);
});
