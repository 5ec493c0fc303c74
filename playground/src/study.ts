// The Study tab: an experiment, as a chart and a table.

import { button, find, html, imageAddress, save } from "./dom.ts";
import type { Reply, Table } from "./protocol.ts";
import type { Runner } from "./runner.ts";
import { onSubmit, Settings } from "./settings.ts";
import { Task } from "./task.ts";

/** The library refuses far fewer, and says why. This only keeps the request small. */
const MOST_SIZES_SENT = 10_000;

export const settings = new Settings("study");
const form = find("#study form");
const task = new Task(find("#study .task"));
const result = find("#findings");

function sizes(): number[] | undefined {
  if (!settings.optionalNumber("from") && !settings.optionalNumber("to")) return undefined;
  const [from, to, step] = [
    settings.number("from"),
    settings.number("to"),
    settings.optionalNumber("step") ?? 1,
  ];
  if (to < from) throw new Error(`the sizes cannot run from ${from} down to ${to}`);
  const length = Math.min(Math.floor((to - from) / step) + 1, MOST_SIZES_SENT);
  return Array.from({ length }, (_, at) => from + at * step);
}

/** The figures as they were measured. No cell holds a user's text. */
function csv({ rows }: Table): string {
  const cell = (value: unknown) => (String(value).includes(",") ? `"${value}"` : String(value ?? ""));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  return lines.map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}

function shown([table, narrow]: Reply<"study">, topic: string): HTMLElement[] {
  const { title, reading, headings, texts, svg } = table;
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const body = texts.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));
  const chart = [
    html("source", { media: "(width <= 700px)", srcset: imageAddress(narrow) }),
    html("img", { src: imageAddress(svg), alt: `A chart of the table that follows: ${title}` }),
  ];
  const picture = html("picture", {}, ...chart);
  // On a projector, the legend would be just out of sight.
  const reveal = () => picture.offsetHeight < innerHeight && picture.scrollIntoView({ block: "nearest" });
  chart[1]?.addEventListener("load", reveal, { once: true });
  const saving = [
    button("Save the chart", () => save(`${topic}.svg`, svg)),
    button("Save the table", () => save(`${topic}.csv`, csv(table))),
  ];
  const scrolls = { class: "scrolls", tabindex: 0, role: "region", "aria-label": "Table" };
  return [
    html("div", { class: "row" }, html("h3", {}, title), ...saving),
    picture,
    html("p", {}, reading),
    html("div", scrolls, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body))),
  ];
}

async function study(runner: Runner): Promise<void> {
  result.replaceChildren();
  const topic = settings.text("topic");
  const usesChance = "chance" in find(`option[value="${topic}"]`, form).dataset;
  find("#study-chance").hidden = !usesChance;
  const chance = usesChance ? { runs: settings.optionalNumber("runs"), seed: settings.number("seed") } : {};
  result.replaceChildren(...shown(await runner.run("study", { topic, sizes: sizes(), ...chance }), topic));
}

export function show(): void {
  task.follow(settings.changed(), study);
}

onSubmit(form, () => {
  task.clear();
  settings.take(form);
});
find("select", form).onchange = () => {
  // Sizes that suit one study can take hours in another.
  for (const field of form.querySelectorAll<HTMLInputElement>("[placeholder]")) field.value = "";
  settings.take(form);
};
