// The tabs, and the forms for a task and for a shopping list.
const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");
const PRACTICE_EXAMPLES = [
  ["search for rice 1 kg, then add 2 of the first result to the cart", "Shop"],
  ["turn on Market", "Clock"],
  ["search for jazz piano, then open the second result", "Video"],
];
let recorder = null;
let previewTimer = null;

async function openTab(name) {
  for (const tab of tabs) {
    const isChosen = panelOf(tab) === name;
    Object.assign(tab, { ariaSelected: isChosen, tabIndex: isChosen ? 0 : -1 });
    $(panelOf(tab)).hidden = !isChosen;
  }
  sessionStorage.tab = name;
  await loadTab();
}

async function loadTab() {
  await { routines: loadRoutines, history: loadHistory }[sessionStorage.tab]?.().catch(showProblem);
}

// Goes to the choice of app in the form that was last sent.
async function chooseApp() {
  const form = $(sessionStorage.sentForm ?? "do");
  await openTab(form.closest("[role=tabpanel]").id);
  form.app.focus();
}

function drawCommands({ activity, is_stopping, device, apps, model }) {
  allowButtons();
  $("stop").disabled = !activity || is_stopping;
  $("model").textContent = model ? `Model: ${model.split("/").at(-1)}` : "No model";
  if (hasChanged("apps", apps)) document.querySelectorAll("select[name=app]").forEach((list) => listApps(list, apps));
  const isOwnPhone = Boolean(device) && device !== "practice";
  if (hasChanged("examples", isOwnPhone)) drawExamples(isOwnPhone);
  if (hasChanged("idle", !activity) && !activity) loadTab();
}

function allowButtons() {
  const allowed = { idle: !view.activity, teaching: view.activity === "teaching", ready: view.activity !== "working" };
  for (const own of document.querySelectorAll("[data-when]")) own.ariaDisabled = !allowed[own.dataset.when];
}

function listApps(list, apps) {
  const chosen = sessionStorage[draftKey(list)];
  list.replaceChildren(new Option("The one in front", ""), ...apps.map((app) => new Option(app, app, false, app === chosen)));
}

function drawExamples(isOwnPhone) {
  $("examples-heading").textContent = isOwnPhone ? "These run on the practice phone, and not on yours" : "Try one, on the practice phone";
  const run = async (task, app) => {
    if (view.device !== "practice") await request("phone", { name: "practice" });
    for (const [name, value] of Object.entries({ task, app })) sessionStorage[`do.${name}`] = $("do")[name].value = value;
    await request("run", { task, app });
  };
  const buttons = PRACTICE_EXAMPLES.map(([task, app]) => button(`${app}: ${task}`, () => run(task, app), "example"));
  buttons.forEach((own) => (own.dataset.when = "idle"));
  $("examples").replaceChildren(...buttons);
}

// What was heard goes into the box, to be read before it is run.
async function listen() {
  if (recorder) return recorder.stop();
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
    throw new Error(`The microphone cannot be used (${error.message}). Allow it in the browser, or type the task.`);
  });
  recorder = new MediaRecorder(stream);
  recorder.ondataavailable = handling(async ({ data }) => {
    stream.getTracks().forEach((track) => track.stop());
    recorder = null;
    Object.assign($("speak"), { ariaPressed: false, disabled: true });
    $("do").task.value = await request("hear", data).finally(() => ($("speak").disabled = false));
    $("do").task.focus();
  });
  recorder.start();
  $("speak").ariaPressed = true;
}

async function previewList() {
  const text = $("shop").text.value;
  const inLines = ({ items, ignored }) => `Read as: ${items.join(" · ")}${ignored.length ? `\nSkipped: ${ignored.join(" · ")}` : ""}`;
  const said = text.trim() && (await request("list", { text }).then(inLines, (error) => error.message));
  if (text === $("shop").text.value) $("preview").textContent = said;
}

// What is being written outlasts a reload.
const draftKey = (input) => `${input.form.getAttribute("id")}.${input.name}`;
for (const input of ["do", "teach", "shop"].flatMap((id) => [...$(id).querySelectorAll("input:not([type]), textarea, select")])) {
  input.value = sessionStorage[draftKey(input)] ?? "";
  input.addEventListener("input", () => (sessionStorage[draftKey(input)] = input.value));
}

for (const id of ["do", "teach", "shop"]) $(id).addEventListener("submit", () => (sessionStorage.sentForm = id));
tabs.forEach((tab) => (tab.onclick = () => openTab(panelOf(tab))));
arrowKeys(tabs[0].parentElement, (tab) => openTab(panelOf(tab)));
$("do").onsubmit = handling(() => request("run", fieldsOf($("do"))));
$("shop").onsubmit = handling(() => request("shop", fieldsOf($("shop"))));
$("shop").text.addEventListener("input", () => {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(previewList, 200);
});
$("speak").onclick = handling(listen);
$("stop").onclick = handling(() => request("stop", {}));
addEventListener("keydown", (event) => event.key === "Escape" && !document.querySelector("dialog[open]") && $("stop").click());
