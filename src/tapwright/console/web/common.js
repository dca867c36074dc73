// These files are joined into one module. Whatever comes from the phone is only ever set as text.
const token = new URLSearchParams(location.search).get("token");
const $ = (id) => document.getElementById(id);
const withToken = (path, query = {}) => `/api/${path}?${new URLSearchParams({ ...query, token })}`;
const fieldsOf = (form) => Object.fromEntries(new FormData(form));
const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
let view = { version: -1 };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const button = (label, action, className = "") => make("button", { type: "button", className, onclick: handling(action) }, label);

// What each button beside a problem does. The server sends only their names.
const REMEDIES = {
  teach: ["Show me how", () => offerLesson()],
  model: ["Choose a model", () => chooseModel()],
  phone: ["Choose a phone or a website", () => choosePhone()],
  practice: ["Use the practice phone", () => request("phone", { name: "practice" })],
  app: ["Choose the app", () => chooseApp()],
  routines: ["Open the routines", () => openTab("routines")],
  examples: ["See examples", () => (openTab("tell"), $("examples").querySelector("button")?.focus())],
  resume: ["Go on from there", () => request("again", { resume: true })],
  rest: ["Try the rest again", () => request("rest", {})],
  again: ["Try again", () => request("again", { resume: false })],
  dismiss: ["OK", () => {}],
};
const remedyButtons = (names) => names.map((name) => button(...REMEDIES[name]));

async function request(path, body, signal) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": body instanceof Blob ? body.type : "application/json" };
  const options = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
  const reply = await fetch(`/api/${path}`, { headers, signal, ...options }).catch(() => {
    if (signal?.aborted) throw signal.reason;
    throw new Error("The console has stopped. Start it again, and open the address that it prints.");
  });
  const said = await reply.json().catch(() => null);
  if (reply.ok) return said;
  throw Object.assign(new Error(said?.text ?? `The console refused that (${reply.status}).`), { buttons: said?.buttons });
}

// A problem is shown in the dialog that is open, where the form itself is the remedy, or else above the commands.
function showProblem(error) {
  const inDialog = document.querySelector("dialog[open] [role=alert]");
  const names = inDialog ? [] : error.buttons?.length ? error.buttons : ["dismiss"];
  const place = inDialog ?? $("error");
  place.replaceChildren(make("p", {}, error.message), ...remedyButtons(names));
  place.scrollIntoView({ block: "nearest" });
}

// A handler whose failure is shown, and whose effect is fetched at once. The second half of a double click is ignored.
function handling(action) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    const pressed = event?.submitter ?? event?.currentTarget;
    if (isBusy || event?.detail > 1 || pressed?.ariaDisabled === "true") return;
    isBusy = true;
    document.querySelectorAll("[role=alert]").forEach((place) => place.replaceChildren());
    try {
      await action(event);
    } catch (error) {
      if (error.name !== "AbortError") showProblem(error);
    }
    await refresh();
    isBusy = false;
  };
}

// Draws a part again only if what it shows has changed, so that the focus and a selection stay.
const lastDrawn = new Map();
function hasChanged(part, facts) {
  const now = JSON.stringify(facts ?? null);
  return lastDrawn.get(part) !== now && Boolean(lastDrawn.set(part, now));
}

function closing(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

// Gives the label that was picked, or nothing.
function pick(question, labels) {
  $("picking-heading").textContent = question;
  const choices = labels.map((label) => make("button", { value: label }, label));
  $("picking").querySelector(".choices").replaceChildren(...choices, make("button", { value: "", autofocus: true }, "Cancel"));
  return closing($("picking"));
}

function uploaded(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve({ source: file.name, content: reader.result.split(",")[1] ?? "" }),
      onerror: () => reject(new Error(`${file.name} cannot be read. Choose it again.`)),
    });
    reader.readAsDataURL(file);
  });
}

// Arrow keys move among a group's members, of which only one is a stop for Tab.
function arrowKeys(group, arrive = () => {}) {
  group.addEventListener("keydown", (event) => {
    const members = [...group.children];
    const here = members.indexOf(event.target);
    const there = { ArrowRight: here + 1, ArrowDown: here + 1, ArrowLeft: here - 1, ArrowUp: here - 1, Home: 0, End: -1 }[event.key];
    if (there === undefined) return;
    event.preventDefault();
    const member = members.at(there % members.length);
    members.forEach((other) => (other.tabIndex = other === member ? 0 : -1));
    member.focus();
    arrive(member);
  });
}
