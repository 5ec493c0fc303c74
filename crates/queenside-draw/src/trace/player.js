// The controls. Everything on the page is a function of `now`, the number of steps taken.

const element = (id) => document.getElementById(id);
let now = 0;
let timer = null;

function goTo(target) {
  now = Math.max(0, Math.min(lastStep, target));
  const step = steps[now];
  const ending = record.cutShort ? " The record ends here, but the search does not." : " The search is over.";
  element("board").innerHTML = drawBoard(step);
  element("path").innerHTML = drawPath(now);
  drawTree(element("tree"), now);
  element("reason").textContent = explain(step) + (now === lastStep ? ending : "");
  element("reason").className = step.kind === "place" && attackAt(step) ? "failed" : step.kind;
  for (const total of ["nodes", "cuts", "solutions"]) element(total).textContent = grouped(step[total]);
  element("position").textContent = `Step ${grouped(now)} of ${grouped(lastStep)}`;
  element("slider").value = now;
}

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
}

function play() {
  pause();
  if (now === lastStep) goTo(0);
  const perSecond = Number(element("speed").value);
  const stride = Math.ceil(perSecond / 25);
  element("play").textContent = "Pause";
  timer = setInterval(() => {
    goTo(now + stride);
    if (now === lastStep) pause();
  }, (1000 * stride) / perSecond);
}

function jump(target) {
  pause();
  goTo(target);
}

// Moves to the nearest step of a kind in one direction, or else to that end of the record.
function seek(kind, direction) {
  let target = now + direction;
  while (steps[target] && steps[target].kind !== kind) target += direction;
  jump(target);
}

const BUTTONS = {
  start: () => jump(0),
  back: () => jump(now - 1),
  play: () => (timer ? pause() : play()),
  forward: () => jump(now + 1),
  "next-solution": () => seek("solution", 1),
  end: () => jump(lastStep),
};

const KEYS = {
  " ": BUTTONS.play,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.forward,
  ArrowUp: () => seek("place", -1),
  ArrowDown: () => seek("place", 1),
  Home: BUTTONS.start,
  End: BUTTONS.end,
  s: BUTTONS["next-solution"],
  S: () => seek("solution", -1),
};

for (const [id, action] of Object.entries(BUTTONS)) element(id).onclick = action;
element("slider").oninput = (event) => jump(Number(event.target.value));
element("speed").onchange = () => timer && play();
element("tree").onclick = ({ offsetX, offsetY, target }) =>
  jump(stepAt(offsetX / target.clientWidth, offsetY / target.clientHeight));
window.onresize = () => goTo(now);
document.onkeydown = (event) => {
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (isShortcut || event.target === element("speed") || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
};
// A focused button would take the release of Space as a click.
document.onkeyup = (event) => event.key === " " && event.preventDefault();

document.title = element("title").textContent = `${n} ${n === 1 ? "queen" : "queens"}, row by row`;
element("techniques").textContent = `With ${new Intl.ListFormat("en-GB").format(record.techniques)}.`;
element("cut-short").hidden = !record.cutShort;
element("cut-short").textContent = `Cut short: this page holds only the first ${grouped(lastStep)} steps of the search.`;
element("key").innerHTML =
  Object.entries(CUTS)
    .filter(([kind]) => steps.some((step) => step.kind === kind))
    .map(([kind, { mark, name }]) => `<li class="${kind}"><b>${mark}</b> ${name}</li>`)
    .join("") + `<li class="solution"><b>○</b> held a solution</li>`;
element("slider").max = lastStep;
for (const id of ["board", "path"]) element(id).setAttribute("viewBox", FRAME);
goTo(0);
