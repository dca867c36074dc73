// The runs that are kept. Each is fetched whole when it is opened.
async function loadHistory() {
  const runs = await request("runs");
  $("no-runs").hidden = runs.length > 0;
  if (hasChanged("runs", runs)) $("runs").replaceChildren(...runs.map(pastRun));
}

function pastRun(run) {
  const body = make("div", { className: "ending" });
  const title = run.command === "teach" ? `A lesson: ${run.task}` : run.task;
  const line = make("summary", {}, badge(run), make("strong", {}, title), make("span", { className: "muted" }, when(run.time)));
  const whole = async () => (run.name ? request(`runs/${run.name}`) : run); // a request that was refused has no more
  const fetchWhole = () => whole().then((ending) => body.replaceChildren(...endingOf(ending)), showProblem);
  return make("details", { ontoggle: ({ target }) => target.open && fetchWhole() }, line, body);
}
