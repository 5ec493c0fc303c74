// The board in play: a drawing, under a grid that takes the mouse, touch, keys and screen readers.

import { html, svg } from "../dom.ts";
import { CROSS, CROWN, place, SQUARE, shapes, squares } from "../picture.ts";
import type { Board, Hint, Look } from "../protocol.ts";

export type Tool = "queen" | "block";

export interface Scene {
  board: Board;
  look: Look;
  showsAttacked: boolean;
  hint: Hint | undefined;
}

const DOT = "m.41 .5a.09 .09 0 1 0 .18 0a.09 .09 0 1 0-.18 0";
const FRAME = "m.06 .06h.88v.88h-.88z";
const RING = "m.05 .5a.45 .45 0 1 0 .9 0a.45 .45 0 1 0-.9 0";

export function squareName({ board: { n }, look }: Scene, square: number): string {
  const { x, y } = place(n, square);
  return `${look.files[x]}${n - y}`;
}

export class Grid {
  readonly #holder: HTMLElement;
  readonly #drawing = svg("svg", { "aria-hidden": "true" });
  readonly #grid = html("div", { role: "grid", "aria-label": "Board", "aria-describedby": "play-keys" });
  #cells: HTMLElement[] = [];
  #n = 0;
  #cursor = 0;

  /** `act` gets no tool where the user left the choice to the one that is selected. */
  constructor(
    holder: HTMLElement,
    act: (square: number, tool?: Tool) => void,
    sweep: (square: number) => void,
  ) {
    this.#holder = holder;
    holder.append(this.#drawing, this.#grid);
    const actAt = (event: Event, tool?: Tool) => {
      const square = this.#cells.indexOf(event.target as HTMLElement);
      if (square < 0) return;
      event.preventDefault();
      this.#moveTo(square);
      act(square, tool);
    };
    this.#grid.onclick = (event) => actAt(event);
    this.#grid.oncontextmenu = (event) => actAt(event, "block");
    let pressed: number | undefined;
    this.#grid.onpointerdown = ({ target, pointerId, button }) => {
      const cell = target as HTMLElement;
      pressed = button === 0 ? this.#cells.indexOf(cell) : undefined;
      // A touch would otherwise stay with its first square.
      if (cell.hasPointerCapture(pointerId)) cell.releasePointerCapture(pointerId);
    };
    this.#grid.onpointerover = ({ target, buttons }) => {
      const square = this.#cells.indexOf(target as HTMLElement);
      if (buttons !== 1 || pressed === undefined || square === pressed || Math.min(square, pressed) < 0)
        return;
      sweep(pressed);
      sweep(square);
    };
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => {
        pressed = undefined;
      });
    this.#grid.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      if (key === " " || key === "enter") actAt(event);
      else if (key === "q") actAt(event, "queen");
      else if (key === "b") actAt(event, "block");
      else this.#steer(event);
    };
  }

  show(scene: Scene): void {
    const { n } = scene.board;
    const letters = Math.min(0.6, n * 0.032);
    const margin = letters * 1.6;
    if (n !== this.#n) this.#build(n, margin);
    this.#drawing.setAttribute("viewBox", `${-margin} 0 ${n + margin} ${n + margin}`);
    const coordinates = scene.look.files.flatMap((file, at) => [
      svg("text", { x: at + 0.5, y: n + margin / 2 }, file),
      svg("text", { x: -margin / 2, y: at + 0.5 }, String(n - at)),
    ]);
    this.#drawing.replaceChildren(...drawn(scene), svg("g", { "font-size": letters }, ...coordinates));
    for (const [square, label] of spoken(scene).entries()) {
      const cell = this.#cells[square];
      if (cell && cell.ariaLabel !== label) cell.ariaLabel = label;
    }
  }

  /** Scrolls a board that is too large for its place, so that the first of some squares is in the middle. */
  reveal([square]: number[]): void {
    const [cell, frame] = [this.#cells[square ?? -1]?.getBoundingClientRect(), this.#holder.parentElement];
    if (!cell || !frame) return;
    const { x, y, width, height } = frame.getBoundingClientRect();
    frame.scrollBy(cell.x - x - (width - cell.width) / 2, cell.y - y - (height - cell.height) / 2);
  }

  #build(n: number, margin: number): void {
    [this.#n, this.#cursor] = [n, 0];
    this.#cells = Array.from({ length: n * n }, (_, at) =>
      html("div", { role: "gridcell", tabindex: at === 0 ? 0 : -1 }),
    );
    const row = (y: number) => html("div", { role: "row" }, ...this.#cells.slice(y * n, (y + 1) * n));
    this.#grid.replaceChildren(...[...Array(n).keys()].map(row));
    this.#holder.style.setProperty("--n", String(n));
    this.#holder.style.setProperty("--margin", `${(100 * margin) / (n + margin)}%`);
  }

  #steer(event: KeyboardEvent): void {
    const last = this.#n - 1;
    const { x, y } = place(this.#n, this.#cursor);
    const targets: Record<string, [number, number]> = {
      ArrowLeft: [Math.max(x - 1, 0), y],
      ArrowRight: [Math.min(x + 1, last), y],
      ArrowUp: [x, Math.max(y - 1, 0)],
      ArrowDown: [x, Math.min(y + 1, last)],
      Home: [0, y],
      End: [last, y],
    };
    const target = targets[event.key];
    if (!target) return;
    event.preventDefault();
    this.#moveTo(target[1] * this.#n + target[0]);
  }

  #moveTo(square: number): void {
    this.#cells[this.#cursor]?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#cells[square]?.setAttribute("tabindex", "0");
    this.#cells[square]?.focus();
  }
}

function drawn({ board, look, showsAttacked, hint }: Scene): SVGElement[] {
  const { n, queens, given, blocked } = board;
  const [taken, attacked] = [new Set([...queens, ...blocked]), new Set(look.attacked)];
  const centre = (square: number) => [place(n, square).x + 0.5, place(n, square).y + 0.5] as const;
  const rays = look.attacks.map(([from, to]) => `M${centre(from)}L${centre(to)}`);
  const dotted = showsAttacked ? look.attacked.filter((square) => !taken.has(square)) : [];
  const inTrouble = queens.filter((queen) => attacked.has(queen));
  const order = (square: number, at: number) => {
    const [x, y] = centre(square);
    return svg(
      "text",
      { class: "order", transform: `translate(${x} ${y + 0.1}) scale(.02)` },
      String(at + 1),
    );
  };
  return [
    ...squares(board, look.regions),
    shapes(n, hint?.line ?? [], "hinted-line", SQUARE),
    shapes(n, given, "given", FRAME),
    shapes(n, dotted, "dot", DOT),
    svg("path", { class: "ray", d: rays.join("") }),
    shapes(n, inTrouble, "ring", RING),
    shapes(n, queens, look.isSolution ? "queen solution" : "queen", CROWN),
    shapes(n, hint?.struck ?? [], "struck", CROSS),
    shapes(n, [...(hint?.step ? hint.about.slice(0, 1) : []), ...(hint?.forced ?? [])], "ghost", CROWN),
    ...(hint?.forced ?? []).map(order),
    shapes(n, hint?.about ?? [], "hinted", FRAME),
  ];
}

function spoken(scene: Scene): string[] {
  const { board, look, showsAttacked, hint } = scene;
  const labels = Array.from(
    { length: board.n ** 2 },
    (_, square) => squareName(scene, square) + (look.regions ? `, region ${look.regions[square]}` : ""),
  );
  const queens = new Set(board.queens);
  const states = {
    queen: board.queens,
    given: board.given,
    blocked: board.blocked,
    attacked: look.attacked.filter((square) => showsAttacked || queens.has(square)),
    "in the hint": hint?.about ?? [],
  };
  for (const [state, squares] of Object.entries(states)) {
    for (const square of squares) labels[square] += `, ${state}`;
  }
  return labels;
}
