// The Solve tab: one solution, of any size that a browser can hold.

import { button, find, html, image, save } from "./dom.ts";
import { Fields, freshSeed, onSubmit } from "./fields.ts";
import { remember } from "./link.ts";
import { openInPlay } from "./play/play.ts";
import { Task } from "./task.ts";
import { counted, grouped, secondsSince } from "./words.ts";

const tab = find("#solve");
const fields = new Fields(tab);
const task = new Task(find(".task", tab));
const [summary, picture] = [find("#solved"), find("#solution")];

export function startSolve(): void {
  summary.replaceChildren();
  picture.replaceChildren();
  const method = fields.text("method");
  find("#solve-chance").hidden = method === "construct" || method === "first";
  task.start(async (runner) => {
    const request = { n: fields.number("n"), method, seed: fields.number("seed"), as_text: false };
    remember(tab);
    const start = performance.now();
    const { work, unit, board, svg } = await runner.run("solve", request);

    const { n } = request;
    const effort = work > 0 ? `, after ${grouped(work)} ${unit}` : "";
    summary.append(
      html("p", { class: "headline" }, counted(n, "queen")),
      html("p", {}, `placed, checked and drawn in ${secondsSince(start)}${effort}.`),
    );
    const saveText = () =>
      task.start(async (runner) => {
        const { text } = await runner.run("solve", { ...request, as_text: true });
        save(`queens-${n}.txt`, text ?? "");
      });
    const actions = [
      button("Save as text", saveText),
      button("Save as SVG", () => save(`queens-${n}.svg`, svg)),
    ];
    if (board) actions.push(button("Open in Play", () => openInPlay(board)));
    picture.append(
      html("div", { class: "row" }, ...actions),
      image(svg, `A solution with ${counted(n, "queen")}`),
    );
  });
}

onSubmit(tab, startSolve);
fields.get("method").onchange = startSolve;
find("#solve-reseed").onclick = () => {
  fields.set("seed", freshSeed());
  startSolve();
};
