// New games, and those that were put aside.

import { find, html } from "../dom.ts";
import { ask } from "../library.ts";
import { tile } from "../picture.ts";
import { drafts, freshSeed, onSubmit, type Settings } from "../settings.ts";
import { opening, state, update } from "../state.ts";
import { Task } from "../task.ts";
import { counted } from "../words.ts";
import { boardOf, emptyGame, type Game, gameOf, isPuzzle } from "./game.ts";

const dialog = find<HTMLDialogElement>("#fresh");
const form = find("form", dialog);
const size = find<HTMLInputElement>("[name=n]", form);
const task = new Task(find(".task", dialog));

/** Small boards lack the harder grades, so the size follows the choice. */
function fitTheSize(): void {
  const { kind = "", grade = "" } = drafts(form);
  const isEmpty = kind === "empty";
  const { start, end } = ask("sizes", isEmpty ? {} : { kind, grade });
  size.value = String(Math.max(start, Math.min(end, Number(size.value))));
  find("#sizes").textContent = `${start} to ${end}`;
  find("#grades").hidden = isEmpty;
}

function open(game: Game): void {
  update(opening(game));
  dialog.close();
}

function gameTile(game: Game): HTMLElement {
  const caption = `${game.n} × ${game.n} ${isPuzzle(game) ? "puzzle" : "board"}, ${counted(game.made, "move")}`;
  return tile(boardOf(game), caption, () => open(game));
}

export function offerNewGames(settings: Settings): void {
  find("#open-fresh").onclick = () => {
    task.clear();
    fitTheSize();
    const earlier = state.earlier.map(gameTile);
    find("#earlier").replaceChildren(
      ...(earlier.length > 0 ? [html("h3", {}, "Or go on with an earlier game"), ...earlier] : []),
    );
    dialog.showModal();
  };
  form.onchange = ({ target }) => target === size || fitTheSize();
  dialog.onclose = () => task.clear();
  onSubmit(form, () =>
    task.start(async (runner) => {
      settings.take(form);
      const [kind, grade, n] = [settings.text("kind"), settings.text("grade"), settings.number("n")];
      if (kind === "empty") return open(emptyGame(n));
      const board = await runner.run("generate", { kind, n, grade, seed: freshSeed() });
      open(gameOf({ ...board, given: board.queens }));
    }),
  );
}
