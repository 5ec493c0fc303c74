// The Count tab: a total, and the solutions or their classes to page through.

import { find, html } from "./dom.ts";
import { place, tile } from "./picture.ts";
import type { Board, Reply } from "./protocol.ts";
import type { Runner } from "./runner.ts";
import { onSubmit, Settings } from "./settings.ts";
import { shareBoard } from "./share.ts";
import { configure } from "./state.ts";
import { Task } from "./task.ts";
import { counted, grouped, secondsSince } from "./words.ts";

export const settings = new Settings("count");
const [counting, listing] = [new Task(find("#counting")), new Task(find("#listing"))];
const [form, result, gallery, pager] = [
  find("#count-form"),
  find("#total"),
  find("#gallery"),
  find("#pager"),
];

const asked = () => ({ n: settings.number("n"), torus: settings.isOn("torus") });
const showsClasses = () => settings.text("show") === "classes";
const pageLength = () => (showsClasses() ? 4 : 12);

function described({ total, fundamental, classes }: Reply<"count">, time: string): HTMLElement[] {
  const { n, torus } = asked();
  const lines = [
    html("p", { class: "headline" }, counted(total, "solution")),
    html("p", {}, `on the ${n} × ${n} ${torus ? "torus" : "board"}, counted just now in ${time}.`),
  ];
  if (!classes || !fundamental || total === "0") return lines;
  const sizes = Object.entries(classes).filter(([, number]) => number !== "0");
  const parts = sizes.map(([size, number]) => `${grouped(number)} with ${counted(size, "board")}`);
  const number = counted(fundamental, "class", "classes");
  return [...lines, html("p", {}, `Turns and reflections sort them into ${number}: ${parts.join(", ")}.`)];
}

async function count(runner: Runner): Promise<void> {
  result.replaceChildren();
  pager.hidden = gallery.hidden = true;
  const request = asked();
  pager.hidden = gallery.hidden = false;
  // A trivial job first, so that the time shown leaves out the start of the worker.
  await runner.run("count", { n: 1, torus: false });
  const start = performance.now();
  // A browser counts by halves alone, and plan 1 suits those.
  const reply = await runner.run("count", {
    ...request,
    ...(request.torus ? {} : { classes: true, plan: 1 }),
  });
  result.replaceChildren(...described(reply, secondsSince(start)));
  pager.hidden = reply.total === "0";
}

function solutionTile(board: Board, caption: string): HTMLElement {
  const columns = board.queens.map((queen) => place(board.n, queen).x + 1);
  const opener = tile(board, caption, () => shareBoard(board));
  opener.ariaLabel = `${caption} Columns ${columns.join(" ")}. Save it, or open it in Play`;
  return opener;
}

async function list(runner: Runner): Promise<void> {
  gallery.replaceChildren();
  // The count has said what is wrong with the size.
  if (gallery.hidden) return;
  const [wanted, length, classes] = [settings.number("from"), pageLength(), showsClasses()];
  const { from, entries, isLast } = await runner.run("list", {
    ...asked(),
    fundamental: classes,
    skip: wanted - 1,
    length,
  });
  // Past the end, it gave the last page.
  if (from !== wanted) return configure("count", { from: String(from) });
  find("#previous").ariaDisabled = String(from === 1);
  find("#next").ariaDisabled = String(isLast);
  const tiles = entries.map(({ board, orbit }, at) => {
    if (!classes) return solutionTile(board, grouped(from + at));
    const heading = html("h3", {}, `Class ${grouped(from + at)}: ${counted(orbit.length, "board")}`);
    return html("div", { class: "class" }, heading, ...orbit.map((image) => solutionTile(image, "")));
  });
  gallery.replaceChildren(...tiles);
}

export function show(): void {
  counting.follow(settings.texts("n", "torus"), count);
  listing.follow(settings.texts("n", "torus", "show", "from"), list);
}

function turn(pages: number, pressed: HTMLElement): void {
  if (pressed.ariaDisabled === "true") return;
  configure("count", {
    from: String(Math.max(1, (Number(settings.text("from")) || 1) + pages * pageLength())),
  });
}

onSubmit(form, () => {
  counting.clear();
  listing.clear();
  settings.take(form, { from: "1" });
});
onSubmit(pager, () => settings.take(pager));
pager.onchange = ({ target }) =>
  settings.take(pager, target instanceof HTMLSelectElement ? { from: "1" } : {});
find("#previous").onclick = () => turn(-1, find("#previous"));
find("#next").onclick = () => turn(1, find("#next"));
