// The checklist, the approval card and the result.
const MARKS = { done: "✓", added: "✓", failed: "✕", not_found: "✕", out_of_stock: "✕", unverified: "?", needs_approval: "!" };
const ASKS = { pay: "Approve this payment?", send: "Approve sending this?", delete: "Approve deleting this?" };
const inWords = (status) => status.replaceAll("_", " ");
let openQuestion = null;
let shownResult = "";

function drawActivity({ items, notice, result, run, question }) {
  $("quiet").hidden = Boolean(items.length || result || question);
  $("notice").textContent = notice;
  $("checklist").replaceChildren(...items.map(checklistItem));
  const working = $("checklist").querySelector(".working");
  if (working) $("checklist").scrollTop = working.offsetTop + working.offsetHeight - $("checklist").clientHeight + 60;
  if (JSON.stringify(result) !== shownResult) $("result").replaceChildren(...(result ? ending(result, run) : []));
  shownResult = JSON.stringify(result);
  if (question?.id !== openQuestion?.id) drawQuestion(question);
}

function checklistItem({ text, state, by, note, steps }) {
  const line = ({ step, change, state }) => make("p", { className: `muted ${state}` }, make("code", {}, step), ` · ${change}`);
  return make(
    "li",
    { className: state },
    make("span", { className: "mark", role: "img", ariaLabel: inWords(state) }, MARKS[state] ?? ""),
    make("strong", {}, text),
    make("span", { className: by && "badge" }, by === "list" ? inWords(state) : by.replace("user", "you")),
    ...(note ? [make("p", { className: "muted" }, note)] : steps.map(line)),
  );
}

function ending({ status, reason, answer }, run) {
  return [
    make("span", { className: `badge ${status ?? "failed"}` }, inWords(status ?? "not started")),
    make("p", {}, reason),
    ...(run ? [make("a", { href: withToken("report"), target: "_blank" }, "Report")] : []),
    ...(answer ? [make("pre", {}, answer)] : []),
  ];
}

function drawQuestion(question) {
  const form = $("question");
  openQuestion = question;
  form.hidden = !question;
  document.title = question ? "Waiting for you · Tapwright" : "Tapwright";
  if (!question) return;
  $("asks").textContent = ASKS[question.danger] ?? (question.wants_text && !question.wants_value ? "The model needs you" : "A question for you");
  $("amount").textContent = question.amount ?? "";
  $("subject").textContent = question.danger ? [question.recipient && `To ${question.recipient}`, question.subject].filter(Boolean).join(": ") : question.text;
  $("control").textContent = question.danger ? question.text : "";
  $("approve").textContent = question.wants_text ? "Go on" : question.danger ? "Approve" : "Yes";
  $("decline").textContent = question.wants_text || question.danger ? "Decline" : "No";
  Object.assign(form.reply, { hidden: !question.wants_text, value: "" });
  (question.wants_text ? form.reply : $("decline")).focus(); // so that a stray Enter approves nothing
  form.scrollIntoView({ block: "nearest" });
}

$("question").onsubmit = handling(() => request("answer", { question: openQuestion.id, reply: $("question").reply.value }));
$("decline").onclick = handling(() => request("answer", { question: openQuestion.id }));
