// The Solve tab: one solution, of any size that a browser can hold.

import { button, find, html, imageAddress, save } from "./dom.ts";
import { gameOf } from "./play/game.ts";
import type { Runner } from "./runner.ts";
import { freshSeed, onSubmit, Settings } from "./settings.ts";
import { opening, update } from "./state.ts";
import { Task } from "./task.ts";
import { counted, grouped, secondsSince } from "./words.ts";

export const settings = new Settings("solve");
const form = find("#solve form");
const [solving, saving] = [new Task(find("#solve .task")), new Task(find("#solve .task"))];
const [summary, picture] = [find("#solved"), find("#solution")];

async function solve(runner: Runner): Promise<void> {
  saving.clear();
  summary.replaceChildren();
  picture.replaceChildren();
  const method = settings.text("method");
  const usesChance = method !== "construct" && method !== "first";
  find("#solve-chance").hidden = !usesChance;
  const request = {
    n: settings.number("n"),
    method,
    seed: usesChance ? settings.number("seed") : undefined,
    as_text: false,
  };
  const start = performance.now();
  const { work, unit, board, svg } = await runner.run("solve", request);

  const { n } = request;
  const effort = work > 0 ? `, after ${grouped(work)} ${unit}` : "";
  summary.append(
    html("p", { class: "headline" }, counted(n, "queen")),
    html("p", {}, `placed, checked and drawn in ${secondsSince(start)}${effort}.`),
  );
  const saveText = () =>
    saving.start(async (runner) => {
      const { text } = await runner.run("solve", { ...request, as_text: true });
      save(`queens-${n}.txt`, text ?? "");
    });
  const actions = [
    button("Save as text", saveText),
    button("Save as SVG", () => save(`queens-${n}.svg`, svg)),
  ];
  if (board) actions.push(button("Open in Play", () => update(opening(gameOf(board)))));
  picture.append(
    html("div", { class: "row" }, ...actions),
    html("img", { src: imageAddress(svg), alt: `A solution with ${counted(n, "queen")}` }),
  );
}

export function show(): void {
  solving.follow(settings.changed(), solve);
}

function run(others = {}): void {
  solving.clear();
  settings.take(form, others);
}

onSubmit(form, run);
find("select", form).onchange = () => run();
find("#solve-reseed").onclick = () => run({ seed: String(freshSeed()) });
