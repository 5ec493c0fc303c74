// The Watch tab. The player is the element of the page that `queenside trace` writes.

import { find, html } from "./dom.ts";
import { ask } from "./library.ts";
import type { Recording } from "./protocol.ts";
import type { Runner } from "./runner.ts";
import { drafts, freshSeed, onSubmit, Settings } from "./settings.ts";
import { configure, onChange, state } from "./state.ts";
import { Task } from "./task.ts";

interface Player extends HTMLElement {
  onrest(step: number): void;
  show(records: Recording[] | Promise<Recording[]>, step: number): Promise<void>;
  pause(): void;
  press(event: KeyboardEvent): void;
}

/** What the names of each side's settings start with. */
const SIDES = ["", "other-"];
const SWITCHES = ["pruning", "forward-check", "fewest", "middle-out", "half", "parity", "first", "torus"];

const form = find("#watch form");
for (const side of SIDES) {
  const fields = find<HTMLTemplateElement>("#search-settings").content.cloneNode(true) as DocumentFragment;
  for (const field of fields.querySelectorAll<HTMLInputElement>("[name]")) field.name = side + field.name;
  find("fieldset", fields).ariaLabel = side ? "The search to compare it with" : "The search";
  if (side) find("select", fields).prepend(new Option("Compare with…", "none", true, true));
  form.append(fields);
}

export const settings = new Settings("watch");
const task = new Task(find("#watch .task"));
const player = find<Player>("search-player");
/** A side whose settings have not changed is not recorded again. */
let recorded = new Map<string, Recording>();
let shown: { records: Promise<Recording[]>; step: string } | undefined;

const methodOf = (side: string) => settings.text(`${side}method`);

function requestOf(side: string) {
  const [n, method] = [settings.number("n"), methodOf(side)];
  if (method === "backtrack") {
    const switches = Object.fromEntries(
      SWITCHES.map((name) => [name.replace("-", "_"), settings.isOn(side + name)]),
    );
    return { n, method, ...switches, order: switches.fewest ? "fewest" : "rows" };
  }
  const common = { n, method, seed: settings.number("seed") };
  if (method !== "genetic") {
    const [start, restarts] = [
      settings.text(`${side}start`) || undefined,
      settings.optionalNumber(`${side}restarts`),
    ];
    const sideways = method === "hill-climbing" ? settings.number(`${side}sideways`) : undefined;
    return { ...common, start, restarts, sideways };
  }
  // Each generation records whole boards, and the player must not freeze.
  const breeding = {
    population: settings.number(`${side}population`),
    crossover: settings.text(`${side}crossover`),
  };
  return { ...common, ...breeding, max_steps: 5000 };
}

async function record(runner: Runner): Promise<Recording[]> {
  const requests = SIDES.filter((side) => methodOf(side) !== "none").map(requestOf);
  const entry = async (request: (typeof requests)[number]) => {
    const key = JSON.stringify(request);
    return [key, recorded.get(key) ?? (await runner.run("trace", request))] as const;
  };
  const entries = await Promise.all(requests.map(entry));
  recorded = new Map(entries);
  return entries.map(([, recording]) => recording);
}

export function show(): void {
  if (!customElements.get("search-player")) {
    document.head.append(html("script", {}, ask("player", {})));
    player.onrest = (step) => {
      if (shown) shown.step = String(step);
      configure("watch", { step: String(step) });
    };
  }
  for (const group of form.querySelectorAll<HTMLElement>("[data-for]")) {
    group.hidden = !group.dataset.for
      ?.split(" ")
      .includes(methodOf(group.closest("fieldset:last-child") ? "other-" : ""));
  }
  form.classList.toggle("compares", methodOf("other-") !== "none");
  find("#chance").hidden = SIDES.every((side) => ["backtrack", "none"].includes(methodOf(side)));

  const step = settings.text("step");
  let records = shown?.records;
  task.follow(
    settings
      .changed()
      .filter(([name]) => name !== "step")
      .sort(),
    async (runner) => {
      const recording = record(runner);
      records = recording.catch(() => []);
      await recording;
    },
  );
  if (!records || (records === shown?.records && step === shown.step)) return;
  shown = { records, step };
  player.show(records, Math.trunc(Number(step)) || 0);
}

function take(others = {}): void {
  const isChanged = Object.entries({ ...drafts(form), ...others }).some(
    ([name, value]) => value !== settings.text(name),
  );
  if (isChanged) settings.take(form, { ...others, step: "0" });
}

form.onchange = () => take();
onSubmit(form, take);
find("#watch-reseed").onclick = () => take({ seed: String(freshSeed()) });
document.addEventListener("keydown", (event) => {
  if (state.tab === "watch" && shown && !document.querySelector("dialog[open]")) player.press(event);
});
onChange(() => state.tab !== "watch" && shown && player.pause());
