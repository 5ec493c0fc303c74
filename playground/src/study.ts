// The Study tab: an experiment, as a chart and a table.

import { button, find, html, image, save } from "./dom.ts";
import { Fields, onSubmit } from "./fields.ts";
import { remember } from "./link.ts";
import type { Table } from "./protocol.ts";
import { Task } from "./task.ts";

/** The library refuses far fewer, and says why. This only keeps the request small. */
const MOST_SIZES_SENT = 10_000;

const tab = find("#study");
const fields = new Fields(tab);
const task = new Task(find(".task", tab));
const result = find("#findings");

function sizes(): number[] | undefined {
  if (!fields.optionalNumber("from") && !fields.optionalNumber("to")) return undefined;
  const [from, to, step] = [fields.number("from"), fields.number("to"), fields.optionalNumber("step") ?? 1];
  if (to < from) throw new Error(`the sizes cannot run from ${from} down to ${to}`);
  const length = Math.min(Math.floor((to - from) / step) + 1, MOST_SIZES_SENT);
  return Array.from({ length }, (_, at) => from + at * step);
}

const scrolling = (label: string, wide: HTMLElement) =>
  html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": label }, wide);

function shown({ title, reading, headings, texts, svg }: Table, topic: string): HTMLElement[] {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const body = texts.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
  const saveChart = button("Save the chart", () => save(`${topic}.svg`, svg));
  return [
    html("h3", {}, title),
    html("p", {}, reading),
    scrolling("Chart", image(svg, `A chart of the table that follows: ${title}`)),
    scrolling("Table", table),
    html("div", { class: "row" }, saveChart),
  ];
}

export function startStudy(): void {
  result.replaceChildren();
  const usesChance = "chance" in find<HTMLOptionElement>("option:checked", tab).dataset;
  find("#study-chance").hidden = !usesChance;
  task.start(async (runner) => {
    const topic = fields.text("topic");
    const runs = usesChance ? fields.optionalNumber("runs") : undefined;
    const request = { topic, sizes: sizes(), runs, seed: fields.number("seed") };
    remember(tab);
    result.replaceChildren(...shown(await runner.run("study", request), topic));
  });
}

onSubmit(tab, startStudy);
fields.get("topic").onchange = () => {
  // Sizes that suit one study can take hours in another.
  for (const name of ["from", "to", "step", "runs"]) fields.set(name, "");
  startStudy();
};
