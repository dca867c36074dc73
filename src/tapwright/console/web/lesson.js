// A lesson, and its review.
const GUARDS = { "": "Need not ask", pay: "Ask: it pays", send: "Ask: it sends", delete: "Ask: it deletes" };
let wasInLesson = false;
let reviseTimer = null;
let lastRevision = Promise.resolve();

// Begins with the task that has just failed.
async function offerLesson() {
  await openTab("show");
  const failed = { task: view.task || $("do").task.value, app: view.result?.app ?? $("do").app.value };
  for (const [name, value] of Object.entries(failed)) sessionStorage[`teach.${name}`] = $("teach")[name].value = value;
  $("teach").task.focus();
}

function drawLesson({ is_lesson, is_recording, review, task, notice, activity }) {
  document.body.classList.toggle("in-lesson", is_lesson);
  $("in-lesson").hidden = !is_lesson;
  $("before-lesson").hidden = is_lesson;
  $("teach").hidden = Boolean(review);
  $("review").hidden = !review;
  $("gesture-choice").hidden = $("undo").hidden = is_recording;
  const howTo = is_recording
    ? "Do the task on the phone itself, and then press Finish. For a question, end by tapping the answer."
    : "Click on the phone to do each step, and then press Finish. For a question, end by reading the answer.";
  $("teach-hint").textContent = is_lesson ? howTo : "Use real values, such as a name or a time. Next time you can give others.";
  $("lesson-notice").textContent = activity === "working" ? "One moment…" : notice || (is_recording ? "Recording…" : "");
  if (is_lesson && !wasInLesson) {
    $("teach").task.value ||= task; // it was begun in another tab
    openTab("show");
    $("gesture").focus({ preventScroll: true });
  }
  const isNew = hasChanged("is reviewing", Boolean(review));
  if (hasChanged("review", review) && review) drawReview(review, isNew);
  if (isNew && review) beginReview(review);
  wasInLesson = is_lesson;
}

async function beginReview({ task }) {
  const edited = $("teach").task.value.trim();
  const isEdited = wasInLesson && edited && edited !== task;
  $("review").task.value = isEdited ? edited : task;
  await openTab("show");
  $("review-heading").focus();
  if (isEdited) await revise();
}

const sentenceOf = ({ sentence }) => sentence.map(({ text, slot }) => (slot ? make("mark", {}, text) : text));

function drawReview({ routine, problem, fixed, guarded, success, warnings = [], steps }, isNew) {
  const slotInWords = ({ label, example, options }) => `${label} (${options.join(", ") || example})`;
  const facts = routine && {
    "What can vary": routine.slots.map(slotInWords).join("; ") || "Nothing.",
    "What is fixed": fixed || "Nothing that you said or typed.",
    "It asks before": guarded,
    "How it will know": success,
    "Take note": warnings.join(" "),
  };
  const entries = Object.entries(facts ?? {}).filter(([, text]) => text);
  $("review-sentence").replaceChildren(...(routine ? sentenceOf(routine) : []));
  $("review-problem").textContent = problem ? `This cannot be saved yet. ${problem}` : "";
  $("review-facts").replaceChildren(...entries.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
  $("review").querySelectorAll("[name=then]").forEach((own) => (own.ariaDisabled = Boolean(problem)));
  // The steps are drawn once, so that an answer which comes late cannot take back a later choice.
  if (isNew) $("review-steps").replaceChildren(...steps.map(stepToKeep));
}

function stepToKeep({ place, step, is_struck, may_be_guarded, danger }) {
  const box = make("input", { type: "checkbox", checked: !is_struck, onchange: revise });
  const choices = Object.entries(GUARDS).map(([value, words]) => new Option(words, value, false, value === danger));
  const guard = make("select", { ariaLabel: `Consent for ${step}`, onchange: revise }, ...choices);
  box.dataset.place = guard.dataset.place = place;
  return make("div", { className: "step" }, make("label", { className: "check" }, box, make("code", {}, step)), may_be_guarded && guard);
}

async function revise() {
  clearTimeout(reviseTimer);
  const struck = [...$("review-steps").querySelectorAll("input:not(:checked)")].map((box) => Number(box.dataset.place));
  const guards = [...$("review-steps").querySelectorAll("select")].filter(({ value }) => value);
  const guarded = Object.fromEntries(guards.map(({ dataset, value }) => [dataset.place, value]));
  const send = () => request("lesson/revise", { task: $("review").task.value, struck, guarded }).then(refresh, showProblem);
  await (lastRevision = lastRevision.then(send)); // in order, so that the last one stands
}

async function saveLesson({ submitter }) {
  await revise();
  const { name, is_worse, replaces } = await request("lesson/save", {});
  sessionStorage["teach.task"] = $("teach").task.value = "";
  await openTab("routines");
  const kept = is_worse ? "The earlier routine checks its result better, so it stays. This lesson is among its versions." : "";
  $("routines-said").textContent = kept || `Saved.${replaces ? " The routine that it replaces is among its versions." : ""}`;
  focusCard(name, submitter?.value === "try");
}

$("teach").onsubmit = handling(({ submitter }) => request("teach", { ...fieldsOf($("teach")), way: submitter?.value ?? "" }));
$("review").onsubmit = handling(saveLesson);
$("review").task.oninput = () => {
  clearTimeout(reviseTimer);
  reviseTimer = setTimeout(revise, 400);
};
// Enter in the sentence shows what changed, and does not press a button.
$("review").task.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  revise();
});
$("discard").onclick = handling(async () => {
  if (!(await pick("Discard this lesson?", ["Discard it"]))) return;
  await request("lesson/discard", {});
  await refresh();
  $("teach").task.focus();
});
for (const own of document.querySelectorAll("[data-lesson]")) {
  own.onclick = handling(() => request("lesson", { command: own.dataset.lesson }));
}
