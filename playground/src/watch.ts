// The Watch tab. Each search is replayed by the page that `queenside trace` writes, in a frame.

import { find, html } from "./dom.ts";
import { Fields, freshSeed, isCheckbox, onSubmit } from "./fields.ts";
import { remember } from "./link.ts";
import { Task } from "./task.ts";

const tab = find("#watch");
const fields = new Fields(tab);

class Side {
  frame: HTMLIFrameElement | undefined;
  readonly #prefix: string;
  readonly #settings: HTMLElement;
  readonly #screen = html("div");
  readonly #task: Task;
  #shown = "";

  constructor(prefix: string, legend: string) {
    const copy = find<HTMLTemplateElement>("#search-settings").content.cloneNode(true) as DocumentFragment;
    this.#prefix = prefix;
    this.#settings = find("fieldset", copy);
    find("legend", copy).textContent = legend;
    for (const field of new Fields(this.#settings).all()) field.name = prefix + field.name;
    if (prefix) find("select", copy).prepend(new Option("Nothing", "none", true, true));
    const column = html("div", {}, this.#settings);
    this.#task = new Task(column);
    column.append(this.#screen);
    find("#searches").append(column);
  }

  get method(): string {
    return fields.text(`${this.#prefix}method`);
  }

  tell(message: unknown): void {
    this.frame?.contentWindow?.postMessage(message, "*");
  }

  run(): void {
    for (const group of this.#settings.querySelectorAll<HTMLElement>("[data-for]")) {
      group.hidden = group.dataset.for !== this.method;
    }
    this.#task.start(async (runner) => {
      const previous = this.#shown;
      this.#shown = "";
      try {
        if (this.method === "none") return this.#blank();
        const request = this.#request();
        if (JSON.stringify(request) === previous) this.tell({ step: fields.number("step") });
        else this.#show(await runner.run("trace", request));
        this.#shown = JSON.stringify(request);
      } catch (error) {
        this.#blank();
        throw error;
      }
    });
  }

  #request() {
    const { method } = this;
    const common = { n: fields.number("n"), seed: fields.number("seed"), method };
    const number = (name: string) => fields.number(this.#prefix + name);
    if (method === "hill-climbing") return { ...common, sideways: number("sideways") };
    // Each generation records whole boards, and the player must not freeze.
    if (method === "genetic") return { ...common, population: number("population"), max_steps: 5000 };
    if (method !== "backtrack") return common;
    const boxes = new Fields(this.#settings).all().filter(isCheckbox);
    const switches = Object.fromEntries(
      boxes.map(({ name, checked }) => [name.slice(this.#prefix.length).replace("-", "_"), checked]),
    );
    return { ...common, ...switches, order: switches.fewest ? "fewest" : "rows" };
  }

  #blank(): void {
    this.frame = undefined;
    this.#screen.replaceChildren();
  }

  #show(page: string): void {
    const title = `Player: ${find("legend", this.#settings).textContent}`;
    this.frame = html("iframe", { title, sandbox: "allow-scripts", srcdoc: page });
    this.frame.onload = () => {
      this.tell("host");
      this.tell({ step: Number(fields.text("step")) });
    };
    this.#screen.replaceChildren(this.frame);
  }
}

const [first, second] = [new Side("", "Search"), new Side("other-", "Compare with")];

export function startWatch(): void {
  tab.classList.toggle("compares", second.method !== "none");
  find("#chance").hidden = [first, second].every(({ method }) => ["backtrack", "none"].includes(method));
  first.run();
  second.run();
  remember(tab);
}

function restart(): void {
  fields.set("step", 0);
  startWatch();
}

onSubmit(tab, restart);
tab.onchange = ({ target }) => (target === fields.get("together") ? remember(tab) : restart());
find("#watch-reseed").onclick = () => {
  fields.set("seed", freshSeed());
  restart();
};

addEventListener("message", ({ source, data }) => {
  const sender = [first, second].find(({ frame }) => frame?.contentWindow === source);
  if (!sender?.frame) return;
  if (data.height) sender.frame.style.height = `${data.height + 4}px`;
  if (data.step === undefined) return;
  if (fields.isOn("together")) (sender === first ? second : first).tell({ step: data.step });
  fields.set("step", data.step);
  remember(tab);
});
