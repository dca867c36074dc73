// Choosing the phone and the model.
const phoneForm = $("phones").querySelector("form");
const modelForm = $("models").querySelector("form");
let models = { providers: [] };
let trial = null;

async function choosePhone() {
  const attached = await request("phones");
  const phones = [...attached.map(({ name, problem }) => [name, `${name} ${problem ? `(${problem})` : ""}`]), ["practice", "The practice phone"]];
  const choice = ([name, label]) => make("label", { className: "check" }, make("input", { type: "radio", name: "name", value: name }), label);
  $("phone-list").replaceChildren(...phones.map(choice));
  phoneForm.elements.name.value = view.site ? "site" : view.device || phones[0][0];
  if (view.site) phoneForm.site.value = view.site;
  $("phones").showModal();
}

async function chooseModel() {
  models = await request("models");
  const { providers } = models;
  modelForm.provider.replaceChildren(new Option("No model", "none"), ...providers.map(({ id, name }) => new Option(name, id)));
  modelForm.provider.value = providers.some(({ id }) => id === models.provider) ? models.provider : "none";
  fitProvider();
  modelForm.elements.name.value = models.model;
  modelForm.address.value = models.address;
  noteKey();
  $("models").showModal();
}

const chosenProvider = () => models.providers.find(({ id }) => id === modelForm.provider.value);

// A saved key goes only to the provider and the address that it was saved with.
function noteKey() {
  const isSaved = models.has_key && modelForm.provider.value === models.provider && modelForm.address.value.trim() === models.address;
  modelForm.key.placeholder = isSaved || chosenProvider()?.has_key ? "One is kept. Leave this empty to use it." : "";
}

function stopTrial() {
  if (!trial) return;
  trial.abort();
  request("model/stop", {}).catch(showProblem);
}

function fitProvider() {
  const provider = chosenProvider();
  stopTrial();
  const { name, key, address } = modelForm.elements;
  name.parentElement.hidden = address.parentElement.hidden = !provider;
  key.parentElement.hidden = !provider?.takes_key;
  Object.assign(name, { value: provider?.suggested ?? "" });
  key.value = "";
  Object.assign(address, { value: "", placeholder: provider?.address ?? "" });
  noteKey();
  modelForm.querySelector("[role=status]").textContent = "";
  modelForm.querySelector(".primary").textContent = provider ? "Try it and save" : "Save";
}

$("device").onclick = handling(choosePhone);
$("model").onclick = handling(chooseModel);
phoneForm.site.oninput = () => (phoneForm.elements.name.value = "site");
phoneForm.onsubmit = handling(async () => {
  await request("phone", fieldsOf(phoneForm));
  $("phones").close();
});
modelForm.provider.onchange = fitProvider;
modelForm.onsubmit = handling(async () => {
  const status = modelForm.querySelector("[role=status]");
  status.textContent = "Trying it on a practice screen…";
  trial = new AbortController();
  $("stop-trial").hidden = false;
  const said = await request("model", fieldsOf(modelForm), trial.signal).finally(() => {
    trial = null;
    $("stop-trial").hidden = true;
    status.textContent = "";
  });
  models = await request("models");
  modelForm.key.value = "";
  noteKey();
  status.textContent = said;
});
modelForm.address.oninput = noteKey;
$("stop-trial").onclick = $("models").onclose = stopTrial;
addEventListener("pagehide", () => trial && navigator.sendBeacon(withToken("model/stop")));
for (const dialog of [$("phones"), $("models")]) dialog.querySelector("[data-close]").onclick = () => dialog.close();
