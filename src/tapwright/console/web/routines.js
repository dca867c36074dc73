// Routines as cards: what to say, a form to run each, a table to drop on it, and its versions.
const shownCards = new Map();

async function loadRoutines() {
  const { cards, others, removed } = await request("routines");
  $("no-routines").hidden = cards.length > 0;
  for (const card of cards) {
    card.is_twin = cards.some((other) => other !== card && phraseOf(other) === phraseOf(card));
    const { runs, proven, held, ...lasting } = card;
    if (hasChanged(`card ${card.name}`, lasting) || !shownCards.has(card.name)) shownCards.set(card.name, cardOf(card));
    const record = runs ? `Worked in ${proven} of ${counted(runs, "run")}` : "Not run yet";
    shownCards.get(card.name).querySelector(".record").textContent = `${card.is_twin ? card.name : card.app} · ${record}`;
    for (const input of shownCards.get(card.name).querySelectorAll("[data-secret]")) {
      input.placeholder = held.includes(input.dataset.secret) ? "Held until the console ends" : "";
    }
  }
  const wanted = cards.map(({ name }) => shownCards.get(name));
  const isInPlace = wanted.length === $("cards").children.length && wanted.every((own, place) => own === $("cards").children[place]);
  if (!isInPlace) $("cards").replaceChildren(...wanted);
  $("other-files").hidden = !others.length;
  $("other-files").lastElementChild.replaceChildren(...others.map((name) => button(fileInWords(name), () => edit(name))));
  $("removed").hidden = !removed.length;
  if (hasChanged("removed", removed)) $("removed").lastElementChild.replaceChildren(...removed.map(removedRoutine));
  allowButtons();
}

const phraseOf = ({ sentence }) => sentence.map(({ text, slot }) => (slot ? "{}" : text)).join("");

function removedRoutine(routine) {
  const bringBack = async () => {
    await request("routines/bring-back", { name: routine.name });
    await loadRoutines();
    $("routines-said").textContent = "It is back.";
    focusCard(routine.name);
  };
  return make("li", {}, ...sentenceOf(routine), ` (${routine.app}) `, button("Bring it back", bringBack));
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
  const trial = make("button", { value: "trial", title: "Follow it, and stop before it saves anything" }, "Trial");
  trial.dataset.when = "idle";
  const secrets = card.secrets.map(secretInput);
  const rowChoices = card.slots.length ? [make("label", { className: "button" }, "Use a table", file), fromScreen] : [];
  const form = make(
    "form",
    {},
    make("div", { className: "slots" }, ...card.slots.map(slotInput), ...secrets),
    make("div", { className: "row" }, run, trial, ...rowChoices),
  );
  const order = () => ({ name: card.name, values: fieldsOf(form), secrets: secretsIn(form) });
  const tableForm = make("form", { className: "table-form", hidden: true });
  const takeTable = (chosen) => chosen && offerFile(card, tableForm, order, chosen);
  form.onsubmit = handling(async ({ submitter }) => {
    await request("routines/run", { ...order(), is_trial: submitter === trial });
    form.querySelectorAll("[data-secret]").forEach((input) => (input.value = ""));
  });
  file.onchange = handling(async () => (await takeTable(file.files[0]), (file.value = "")));
  return make(
    "article",
    { className: "routine", ondragover: (event) => event.preventDefault(), ondrop: handling(({ dataTransfer }) => takeTable(dataTransfer.files[0])) },
    make("h2", { className: "sentence", tabIndex: -1 }, ...sentenceOf(card)),
    make("p", { className: "muted record" }),
    card.is_twin && make("p", { className: "muted" }, "Another routine has the same sentence. This one does:"),
    card.is_twin && make("pre", {}, card.steps),
    card.asks_to.length > 0 && grantOf(card),
    form,
    tableForm,
    moreOf(card),
  );
}

function secretInput(name) {
  const input = make("input", { type: "password", autocomplete: "off" });
  input.dataset.secret = name;
  return make("label", {}, `The secret ${name}`, input);
}

function secretsIn(form) {
  return Object.fromEntries([...form.querySelectorAll("[data-secret]")].map(({ dataset, value }) => [dataset.secret, value]));
}

function grantOf({ name, asks_to }) {
  const grant = async () => {
    await request("routines/grant", { name, asks_to });
    await loadRoutines();
    $("routines-said").textContent = "Allowed.";
    focusCard(name);
  };
  return make("div", { className: "row grant" }, make("p", {}, `It asks to ${asks_to.join(", and to ")}.`), button("Allow that", grant));
}

function slotInput({ name, label, example, options, is_list }) {
  const choices = options.map((option) => new Option(option, option, false, option.toLowerCase() === example.toLowerCase()));
  const input = options.length && !is_list ? make("select", { name }, ...choices) : make("input", { name, value: example, required: true });
  return make("label", {}, label, input);
}

function moreOf({ name, file, wordings, success, versions, steps, is_twin }) {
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
    $("routines-said").textContent = "Removed. It can be brought back from below.";
  };
  const version = ({ number, time }) => {
    const text = make("pre", {});
    const read = () => request("files/version", { name: file, number }).then((own) => (text.textContent = own), showProblem);
    const title = make("summary", {}, `Version ${number}, from ${when(time)}`);
    return make("li", {}, make("details", { ontoggle: read }, title, text, button("Bring it back", () => restore(number))));
  };
  const download = make("a", { href: withToken("files/export", { name: file }), download: file.split("/").at(-1) }, "Export");
  return make(
    "details",
    {},
    make("summary", {}, "More"),
    !is_twin && make("pre", {}, steps),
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
