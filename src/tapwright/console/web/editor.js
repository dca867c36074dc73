// A routine's file, or an app's notes, as text.
const editor = $("editor").querySelector("form");
let opened = null;
const hasEdits = () => $("editor").open && editor.text.value !== opened.was;

async function edit(name) {
  opened = { name, was: await request("files/read", { name }) };
  editor.text.value = opened.was;
  $("editor-heading").textContent = name.split("/").at(-1);
  noteEdit();
  await closing($("editor"));
  await loadRoutines();
}

function noteEdit() {
  $("line-numbers").textContent = editor.text.value.split("\n").map((_, place) => place + 1).join("\n");
  editor.querySelector("[role=status]").textContent = "";
}

async function closeEditor(event) {
  event.preventDefault();
  if (!hasEdits() || (await pick("Drop your changes?", ["Drop them"]))) $("editor").close();
}

editor.text.oninput = noteEdit;
editor.text.onscroll = () => ($("line-numbers").scrollTop = editor.text.scrollTop);
editor.onsubmit = handling(async () => {
  const text = editor.text.value;
  await request("files/save", { ...opened, text });
  opened.was = text;
  editor.querySelector("[role=status]").textContent = "Saved.";
});
$("editor").oncancel = editor.querySelector("[data-close]").onclick = closeEditor;
addEventListener("beforeunload", (event) => hasEdits() && event.preventDefault());
