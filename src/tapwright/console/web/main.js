// Keeping the page up to date.
let isLost = false;

async function refresh() {
  const fresh = await request(`state?seen=${view.version}`).catch((error) => {
    view = { ...view, version: -1, activity: "", question: null, is_stopping: false };
    drawQuestion(null); // nobody is left to take its answer
    $("doing").textContent = "";
    $("device").textContent = "Disconnected";
    if (!isLost) showProblem(error);
    isLost = true;
  });
  if (!fresh || fresh.version <= view.version) return;
  view = fresh;
  isLost = false;
  for (const draw of [drawPhone, drawCommands, drawLesson, drawActivity]) draw(view);
}

openTab(sessionStorage.tab ?? "tell");
previewList();
for (;;) {
  if (!document.hidden || view.activity) await refresh();
  await new Promise((resolve) => setTimeout(resolve, view.activity ? 150 : 400));
}
