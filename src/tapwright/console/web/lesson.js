// A lesson, and its review.
let wasInLesson = false;
let reviseTimer = null;

// Begins with the task that has just failed.
async function offerLesson() {
  await openTab("show");
  for (const name of ["task", "app"]) sessionStorage[`teach.${name}`] = $("teach")[name].value = $("do")[name].value;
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
  if (hasChanged("review", review) && review) drawReview(review);
  if (hasChanged("is reviewing", Boolean(review)) && review) beginReview(review);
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

function drawReview({ routine, problem, fixed, success, warnings = [], steps }) {
  const slotInWords = ({ label, example, options }) => `${label} (${options.join(", ") || example})`;
  const facts = routine && {
    "What can vary": routine.slots.map(slotInWords).join("; ") || "Nothing.",
    "What is fixed": fixed || "Nothing that you said or typed.",
    "How it will know": success,
    "Take note": warnings.join(" "),
  };
  const entries = Object.entries(facts ?? {}).filter(([, text]) => text);
  $("review-sentence").replaceChildren(...(routine ? sentenceOf(routine) : []));
  $("review-problem").textContent = problem ? `This cannot be saved yet. ${problem}` : "";
  $("review-facts").replaceChildren(...entries.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
  $("review").querySelectorAll("[name=then]").forEach((own) => (own.ariaDisabled = Boolean(problem)));
  const focused = document.activeElement?.dataset.place;
  $("review-steps").replaceChildren(...steps.map(stepToKeep));
  $("review-steps").querySelector(`[data-place="${focused}"]`)?.focus();
}

function stepToKeep({ place, step, is_struck }) {
  const box = make("input", { type: "checkbox", checked: !is_struck, onchange: revise });
  box.dataset.place = place;
  return make("label", { className: "check" }, box, make("code", { className: is_struck ? "undone" : "" }, step));
}

async function revise() {
  clearTimeout(reviseTimer);
  const struck = [...$("review-steps").querySelectorAll("input:not(:checked)")].map((box) => Number(box.dataset.place));
  await request("lesson/revise", { task: $("review").task.value, struck }).then(refresh, showProblem);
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
$("review").task.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), revise());
$("discard").onclick = handling(async () => {
  if (!(await pick("Discard this lesson?", ["Discard it"]))) return;
  await request("lesson/discard", {});
  await refresh();
  $("teach").task.focus();
});
for (const own of document.querySelectorAll("[data-lesson]")) {
  own.onclick = handling(() => request("lesson", { command: own.dataset.lesson }));
}
