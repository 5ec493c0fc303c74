import { button, html } from "./dom.ts";
import type { Progress } from "./protocol.ts";
import { Runner, Stopped } from "./runner.ts";
import { complaint, grouped } from "./words.ts";

/** Long work as the user sees it: a progress bar, a stop button, and a message if it fails. */
export class Task {
  readonly #runner = new Runner();
  readonly #bar = html("progress", { "aria-label": "Progress" });
  readonly #amount = html("span");
  readonly #stop = button("Stop", () => this.#runner.stop());
  readonly #busy = html("div", { class: "busy", hidden: "" }, this.#bar, this.#amount, this.#stop);
  readonly #message = html("p", { class: "message", role: "alert" });
  #started = 0;
  #followed = "";

  constructor(place: HTMLElement) {
    place.append(this.#busy, this.#message);
    this.#runner.onProgress = (progress) => this.#show(progress);
  }

  /** Ends what is running, in silence. */
  clear(): void {
    this.#started++;
    this.#followed = "";
    this.#runner.stop();
    this.#busy.hidden = true;
    this.#message.textContent = "";
  }

  /** Starts the work, unless it was started for the same inputs and has not been cleared. */
  follow(inputs: unknown, work: (runner: Runner) => Promise<void>): void {
    if (JSON.stringify(inputs) === this.#followed) return;
    this.start(work);
    this.#followed = JSON.stringify(inputs);
  }

  /** Replaces what is running. */
  async start(work: (runner: Runner) => Promise<void>): Promise<void> {
    this.clear();
    const mine = this.#started;
    this.#bar.removeAttribute("value");
    this.#amount.textContent = "Working";
    this.#busy.hidden = false;
    const message = await work(this.#runner).then(
      () => "",
      (error) => (error instanceof Stopped ? "Stopped." : complaint(error)),
    );
    if (mine !== this.#started) return;
    this.#busy.hidden = true;
    this.#message.textContent = message;
  }

  #show({ done, total, unit }: Progress): void {
    if (total) this.#bar.value = done / total;
    this.#amount.textContent = `${grouped(done)}${total ? ` of ${grouped(total)}` : ""} ${unit}`;
  }
}
