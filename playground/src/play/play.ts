// The Play tab.

import { button, find, html } from "../dom.ts";
import { ask } from "../library.ts";
import type { Hint } from "../protocol.ts";
import type { Runner } from "../runner.ts";
import { Settings } from "../settings.ts";
import { state, update } from "../state.ts";
import { Task } from "../task.ts";
import { counted, sentence } from "../words.ts";
import { offerNewGames } from "./fresh.ts";
import { boardOf, type Game, type Move, marked, marksOf, played, without, wound } from "./game.ts";
import { Grid, type Scene, squareName, type Tool } from "./grid.ts";
import { showGrade, showOutlook } from "./outlook.ts";
import { acceptPastes } from "./paste.ts";

const SECONDS_TO_SEARCH = 60;
const COLOURED_RULES =
  "Each row, column and colour gets one queen. Two may share a diagonal, but must not touch.";

export const settings = new Settings("play");
const task = new Task(find("#play-task"));
const grid = new Grid(find("#board"), act, sweep);
const [note, hintButton] = [find("#note"), find("#hint")];
let selectedTool: Tool = "queen";
let shown: { game: Game; options: string; scene: Scene } | undefined;

const play = (move: Move) => update({ game: played(state.game, move) });
const wind = (by: number) => update({ game: wound(state.game, by) });

function act(square: number, kind = selectedTool): void {
  if (!state.game.given.includes(square)) play({ square, kind });
  else if (shown) note.textContent = `The queen on ${squareName(shown.scene, square)} is part of the puzzle.`;
}

/** A drag with the block tool blocks the empty squares that it crosses. */
function sweep(square: number): void {
  const { queens, blocked } = boardOf(state.game);
  if (selectedTool === "block" && ![...queens, ...blocked].includes(square)) play({ square, kind: "block" });
}

export function show(): void {
  const [{ game }, options] = [state, settings.text("attacks") + settings.text("outlook")];
  if (shown?.game === game && shown.options === options) return;
  const board = boardOf(game);
  const look = ask("look", { board });
  const scene = { board, look, showsAttacked: settings.isOn("attacks") && !look.isSolution, hint: undefined };
  shown = { game, options, scene };

  task.clear();
  // On a phone, the rules below the buttons are out of sight.
  note.textContent = board.regions && game.made === 0 ? COLOURED_RULES : "";
  grid.show(scene);
  find("#play").classList.toggle("coloured", board.regions !== null);
  find("#standing").textContent = standing(scene);
  find("#undo").ariaDisabled = String(game.made === 0);
  find("#redo").ariaDisabled = String(game.made === game.moves.length);
  hintButton.textContent = "Hint";
  showGrade(board);
  showOutlook(settings.isOn("outlook") && !look.isSolution ? board : undefined, () =>
    hintButton.replaceChildren("Why?"),
  );
}

function standing({ board, look }: Scene): string {
  const queens = counted(board.n, "queen");
  if (look.isSolution) return `Solved! ${queens}, ${board.regions ? "and none touch" : "and no attacks"}.`;
  if (board.queens.length === 0) {
    return `Put down ${queens}, ${board.regions ? "one in each colour" : "with no attacks"}.`;
  }
  const attacks = look.attackingPairs ? counted(look.attackingPairs, "attacking pair") : "no attacks";
  return `${board.queens.length} of ${queens}, with ${attacks}.`;
}

/** What a hint offers to do, if anything. */
function remedy({ step, about }: Hint): [string, Move] | undefined {
  const [square] = about;
  if (square === undefined) return undefined;
  if (step === "queen") return ["Put her down", { square, kind: "queen" }];
  if (step === "block")
    return [
      about.length > 1 ? "Block them" : "Block it",
      [...marksOf(state.game), ...marked(about, "hinted")],
    ];
  return ["Take back", about.reduce(without, marksOf(state.game))];
}

async function hint(runner: Runner): Promise<void> {
  const hint = await runner.run("hint", { board: boardOf(state.game), seconds: SECONDS_TO_SEARCH });
  if (shown) grid.show({ ...shown.scene, hint });
  const line = (text: string) => {
    const indent = text.length - text.trimStart().length;
    return indent
      ? html("p", { class: "item", style: `--indent: ${indent}` }, text.trim())
      : html("p", {}, sentence(text));
  };
  note.replaceChildren(...hint.text.split("\n").map(line));
  const offer = remedy(hint);
  if (offer) {
    const take = () => {
      play(offer[1]);
      hintButton.focus({ preventScroll: true });
    };
    note.prepend(button(offer[0], take));
  }
  scrollTo(0, 0);
  grid.reveal([...hint.about, ...hint.line]);
  note.scrollIntoView({ block: "nearest" });
}

async function finish(runner: Runner): Promise<void> {
  const board = boardOf(state.game);
  const answer = await runner.run("ask", { board, seconds: SECONDS_TO_SEARCH });
  if (answer.status === "impossible") return hint(runner);
  if (!answer.columns)
    throw new Error(`the search gave up after ${SECONDS_TO_SEARCH} s, which proves nothing`);
  const added = answer.columns
    .map((column, row) => row * board.n + column)
    .filter((queen) => !board.queens.includes(queen));
  if (added.length > 0) play([...marksOf(state.game), ...marked(added, "queen")]);
}

for (const tool of ["queen", "block"] as const) {
  find(`#tool-${tool}`).onclick = () => {
    find(`#tool-${selectedTool}`).ariaPressed = "false";
    find(`#tool-${tool}`).ariaPressed = "true";
    selectedTool = tool;
  };
}
find("#undo").onclick = () => wind(-1);
find("#redo").onclick = () => wind(1);
find("#clear").onclick = () => marksOf(state.game).length > 0 && play([]);
hintButton.onclick = () => task.start(hint);
find("#finish").onclick = () => task.start(finish);
find("#play-shows").onchange = () => settings.take(find("#play-shows"));
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isOurs =
    state.tab === "play" && !document.querySelector("dialog[open]") && (event.ctrlKey || event.metaKey);
  if (!isOurs || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  wind(key === "y" || event.shiftKey ? 1 : -1);
});
offerNewGames(settings);
acceptPastes((remark) => note.replaceChildren(remark));
