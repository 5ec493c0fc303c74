// The Count tab: a total, and the solutions or their classes to page through.

import { button, find, html } from "./dom.ts";
import { Fields, onSubmit } from "./fields.ts";
import { remember } from "./link.ts";
import { place, thumbnail } from "./picture.ts";
import { openInPlay } from "./play/play.ts";
import type { Board, Reply } from "./protocol.ts";
import { Task } from "./task.ts";
import { counted, grouped, secondsSince } from "./words.ts";

const tab = find("#count");
const fields = new Fields(tab);
const [counting, listing] = [new Task(find("#counting")), new Task(find("#listing"))];
const [result, gallery, pager] = [find("#total"), find("#gallery"), find("#pager")];
/** The board that was last asked about, whatever has been typed since. */
let asked = { n: 0, torus: false };

const showsClasses = () => fields.text("show") === "classes";
const pageLength = () => (showsClasses() ? 4 : 12);

function described({ total, fundamental, classes }: Reply<"count">, time: string): HTMLElement[] {
  const { n, torus } = asked;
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

function tile(board: Board, caption: string): HTMLElement {
  const columns = board.queens.map((queen) => place(board.n, queen).x + 1);
  const opener = button("", () => openInPlay(board));
  opener.ariaLabel = `${caption} Columns ${columns.join(" ")}. Open in Play`;
  opener.append(thumbnail(board), caption);
  return opener;
}

function list(): void {
  gallery.replaceChildren();
  listing.start(async (runner) => {
    const [from, length, classes] = [fields.number("from"), pageLength(), showsClasses()];
    remember(tab);
    find("#previous").ariaDisabled = String(from === 1);
    // One more than is shown tells whether there is a next page.
    const page = { fundamental: classes, skip: from - 1, length: length + 1 };
    const found = await runner.run("list", { ...asked, ...page });
    find("#next").ariaDisabled = String(found.length <= length);
    const entries = found.slice(0, length).map(({ board, orbit }, at) => {
      if (!classes) return tile(board, grouped(from + at));
      const heading = html("h3", {}, `Class ${grouped(from + at)}: ${counted(orbit.length, "board")}`);
      return html("div", { class: "class" }, heading, ...orbit.map((image) => tile(image, "")));
    });
    gallery.replaceChildren(...entries);
    if (from > 1 && found.length === 0) throw new Error(`there are fewer than ${grouped(from)} of them`);
  });
}

export function startCount(): void {
  result.replaceChildren();
  listing.clear();
  gallery.replaceChildren();
  pager.hidden = true;
  counting.start(async (runner) => {
    asked = { n: fields.number("n"), torus: fields.isOn("torus") };
    pager.hidden = false;
    list();
    // A trivial job first, so that the time shown leaves out the start of the worker.
    await runner.run("count", { n: 1, torus: false });
    const start = performance.now();
    // A browser counts by halves alone, and plan 1 suits those.
    const way = asked.torus ? {} : { classes: true, plan: 1 };
    const reply = await runner.run("count", { ...asked, ...way });
    result.replaceChildren(...described(reply, secondsSince(start)));
    pager.hidden = reply.total === "0";
  });
}

function turn(pages: number, pressed: HTMLElement): void {
  if (pressed.ariaDisabled === "true") return;
  fields.set("from", Math.max(1, Number(fields.text("from")) + pages * pageLength()));
  list();
}

onSubmit(find("#count-form"), () => {
  fields.set("from", 1);
  startCount();
});
onSubmit(pager, list);
fields.get("from").onchange = list;
fields.get("show").onchange = () => {
  fields.set("from", 1);
  list();
};
find("#previous").onclick = () => turn(-1, find("#previous"));
find("#next").onclick = () => turn(1, find("#next"));
