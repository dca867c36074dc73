// Choosing the phone and the model.
const phoneForm = $("phones").querySelector("form");
const modelForm = $("models").querySelector("form");
let providers = [];

async function choosePhone() {
  const attached = await request("phones");
  const phones = [...attached.map(({ name, problem }) => [name, `${name} ${problem ? `(${problem})` : ""}`]), ["practice", "The practice phone"]];
  const choice = ([name, label]) => make("label", { className: "check" }, make("input", { type: "radio", name: "name", value: name }), label);
  $("phone-list").replaceChildren(...phones.map(choice));
  const isSite = view.device.startsWith("browser:");
  phoneForm.elements.name.value = isSite ? "site" : view.device || phones[0][0];
  if (isSite) phoneForm.site.value = view.device.replace("browser:", "");
  $("phones").showModal();
}

async function chooseModel() {
  const now = await request("models");
  providers = now.providers;
  modelForm.provider.replaceChildren(new Option("No model", "none"), ...providers.map(({ id, name }) => new Option(name, id)));
  modelForm.provider.value = providers.some(({ id }) => id === now.provider) ? now.provider : "none";
  fitProvider();
  modelForm.elements.name.value = now.model;
  modelForm.address.value = now.address;
  $("models").showModal();
}

function fitProvider() {
  const provider = providers.find(({ id }) => id === modelForm.provider.value);
  const { name, key, address } = modelForm.elements;
  name.parentElement.hidden = address.parentElement.hidden = !provider;
  key.parentElement.hidden = !provider?.takes_key;
  Object.assign(name, { value: provider?.suggested ?? "" });
  Object.assign(key, { value: "", placeholder: provider?.has_key ? "One is kept. Leave this empty to use it." : "" });
  Object.assign(address, { value: "", placeholder: provider?.address ?? "" });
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
  const said = await request("model", fieldsOf(modelForm)).finally(() => (status.textContent = ""));
  if (modelForm.key.value) Object.assign(modelForm.key, { value: "", placeholder: "One is kept. Leave this empty to use it." });
  status.textContent = said;
});
for (const dialog of [$("phones"), $("models")]) dialog.querySelector("[data-close]").onclick = () => dialog.close();
