// Boards as SVG. One unit is one square.

import { button, svg } from "./dom.ts";
import { ask } from "./library.ts";
import type { Board } from "./protocol.ts";

export const place = (n: number, square: number) => ({ x: square % n, y: Math.floor(square / n) });

/** The same shape on each of the squares, given as a path from the square's top left corner. */
export function shapes(n: number, squares: number[], kind: string, outline: string): SVGElement {
  const paths = squares.map((square) => place(n, square)).map(({ x, y }) => `M${x} ${y}${outline}`);
  return svg("path", { class: kind, d: paths.join("") });
}

export const SQUARE = "h1v1h-1z";
export const CROWN = "m.24 .72l-.1-.42 .2 .2 .16-.32 .16 .32 .2-.2-.1 .42zm0 .04h.52v.09h-.52z";
export const CROSS = "m.25 .25l.5 .5m0-.5l-.5 .5";

function chequers(n: number): SVGElement[] {
  const isDark = (square: number) => (place(n, square).x + place(n, square).y) % 2 === 1;
  return [
    svg("rect", { class: "light", width: n, height: n }),
    shapes(n, [...Array(n * n).keys()].filter(isDark), "dark", SQUARE),
  ];
}

/** Each region has an outline and its name too, so that it can be told without its colour. */
function coloured(n: number, regions: string[]): SVGElement[] {
  const all = [...regions.keys()];
  const region = (name: string, number: number) => {
    const patch = shapes(
      n,
      all.filter((square) => regions[square] === name),
      "region",
      SQUARE,
    );
    // The golden angle keeps any number of hues apart.
    patch.style.setProperty("--hue", String(25 + number * 137.5));
    const { x, y } = place(n, regions.indexOf(name));
    return [
      patch,
      svg("text", { class: "region-name", transform: `translate(${x + 0.08} ${y + 0.19}) scale(.02)` }, name),
    ];
  };
  const differs = (step: number) => (square: number) => regions[square] !== regions[square + step];
  return [
    ...[...new Set(regions)].flatMap(region),
    shapes(n, all.filter(differs(1)), "border", "m1 0v1"),
    shapes(n, all.filter(differs(n)), "border", "m0 1h1"),
    svg("rect", { class: "border", width: n, height: n }),
  ];
}

export function squares({ n, blocked }: Board, regions: string[] | null): SVGElement[] {
  const ground = regions ? coloured(n, regions) : [...chequers(n), shapes(n, blocked, "shade", SQUARE)];
  return [...ground, shapes(n, blocked, "cross", CROSS)];
}

export function thumbnail(board: Board): SVGElement {
  const { n, queens } = board;
  const ground = squares(board, board.regions && ask("look", { board }).regions);
  return svg(
    "svg",
    { viewBox: `0 0 ${n} ${n}`, "aria-hidden": "true" },
    ...ground,
    shapes(n, queens, "queen", CROWN),
  );
}

/** A board to choose, above its caption. */
export function tile(board: Board, caption: string, onClick: () => void): HTMLElement {
  const opener = button(caption, onClick);
  opener.prepend(thumbnail(board));
  return opener;
}
