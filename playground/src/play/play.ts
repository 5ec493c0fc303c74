// The Play tab.

import { button, find, html } from "../dom.ts";
import { Fields, freshSeed, onSubmit } from "../fields.ts";
import { remember } from "../link.ts";
import type { Board, Hint } from "../protocol.ts";
import { Runner } from "../runner.ts";
import { Task } from "../task.ts";
import { complaint, counted, sentence } from "../words.ts";
import { emptyPosition, Game, type Position, toggled } from "./game.ts";
import { Grid, type Scene, squareName, type Tool } from "./grid.ts";
import { hideOutlook, showOutlook } from "./outlook.ts";
import { acceptPastes } from "./paste.ts";
import { offerSharing } from "./share.ts";

const SECONDS_TO_FINISH = 60;

const tab = find("#play");
const fields = new Fields(tab);
const task = new Task(find(".task", tab));
const looker = new Runner();
const game = new Game();
const grid = new Grid(find("#board"), act);
const note = find("#note");
const hintButton = find("#hint");
let selectedTool: Tool = "queen";
let scene: Scene | undefined;

function act(square: number, tool = selectedTool): void {
  if (!game.now.given.includes(square)) go(toggled(game.now, square, tool));
  else if (scene) note.textContent = `The queen on ${squareName(scene, square)} is part of the puzzle.`;
}

function go(position: Position, remark = ""): void {
  game.go(position);
  refresh(remark);
}

async function refresh(remark = ""): Promise<void> {
  const position = game.now;
  const { board, given } = position;
  task.clear();
  hideOutlook();
  note.textContent = remark;
  const [look, lookAtGiven] = await Promise.all([
    looker.run("look", { board }),
    looker.run("look", { board: { n: board.n, queens: given, blocked: [] } }),
  ]);
  if (position !== game.now) return;

  scene = { board, given, look, showsAttacked: fields.isOn("attacks") && !look.isSolution, hint: undefined };
  grid.show(scene);
  find("#standing").textContent = standing(scene);
  find("#undo").ariaDisabled = String(game.past.length === 0);
  find("#redo").ariaDisabled = String(game.undone.length === 0);
  hintButton.textContent = "Hint";
  if (fields.isOn("outlook") && !look.isSolution)
    showOutlook(board, () => hintButton.replaceChildren("Why?"));

  find<HTMLInputElement>("#size").value = String(board.n);
  fields.set("board", look.fen.trim());
  fields.set("given", given.length > 0 ? lookAtGiven.fen.trim() : "");
  remember(tab);
}

function standing({ board, look }: Scene): string {
  if (look.isSolution) return `Solved! ${counted(board.n, "queen")}, and no attacks.`;
  if (board.queens.length === 0) return `Put down ${counted(board.n, "queen")}, with no attacks.`;
  const attacks = look.attackingPairs ? counted(look.attackingPairs, "attacking pair") : "no attacks";
  return `${board.queens.length} of ${counted(board.n, "queen")}, with ${attacks}.`;
}

function showHint(hint: Hint): void {
  if (scene) grid.show({ ...scene, hint });
  const lines = sentence(hint.text).split("\n");
  note.replaceChildren(
    ...lines.map((line) => html("p", { class: line[0] === " " ? "item" : "" }, line.trim())),
  );
  const [{ step }, square] = [hint, hint.about[0]];
  if (!step || square === undefined) return;
  const take = () => {
    act(square, step);
    hintButton.focus();
  };
  note.append(button(step === "queen" ? "Put it down" : "Block it", take));
}

async function finish(runner: Runner): Promise<void> {
  const { board, given } = game.now;
  const answer = await runner.run("ask", { board, seconds: SECONDS_TO_FINISH });
  const queens = answer.columns?.map((column, row) => row * board.n + column);
  if (queens) go({ board: { ...board, queens }, given });
  else if (answer.status === "impossible") showHint(await runner.run("hint", { board }));
  else throw new Error(`the search gave up after ${SECONDS_TO_FINISH} s, which proves nothing`);
}

const wantedSize = () => fields.number("n");

async function newPuzzle(runner: Runner): Promise<void> {
  const grade = fields.text("grade");
  const board = await runner.run("generate", { kind: "puzzle", n: wantedSize(), grade, seed: freshSeed() });
  go({ board, given: board.queens }, `This ${grade} puzzle has one answer. The framed queens are fixed.`);
  find("#status").scrollIntoView({ block: "nearest" });
}

function step(direction: "undo" | "redo"): void {
  game[direction]();
  refresh();
}

for (const tool of ["queen", "block"] as const) {
  find(`#tool-${tool}`).onclick = () => {
    find(`#tool-${selectedTool}`).ariaPressed = "false";
    find(`#tool-${tool}`).ariaPressed = "true";
    selectedTool = tool;
  };
}
find("#undo").onclick = () => step("undo");
find("#redo").onclick = () => step("redo");
find("#clear").onclick = () => {
  const { board, given } = game.now;
  go({ board: { n: board.n, queens: given, blocked: [] }, given });
};
hintButton.onclick = () =>
  task.start(async (runner) => showHint(await runner.run("hint", { board: game.now.board })));
find("#finish").onclick = () => task.start(finish);
find("#new-puzzle").onclick = () => task.start(newPuzzle);
onSubmit(tab, () => task.start(async () => go(emptyPosition(wantedSize()))));
find("#size").onchange = () => find<HTMLFormElement>("form", tab).requestSubmit();
find("#play-shows").onchange = () => refresh();
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input[type=number], dialog");
  if (tab.hidden || isTyping || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});
acceptPastes(tab, ({ board, warnings }) => go({ board, given: [] }, warnings.map(sentence).join("\n")));
offerSharing(tab, () => game.now.board);

export function openInPlay(board: Board): void {
  go({ board, given: [] });
  location.hash = "play";
}

/** Shows the board that the fields hold, as a link left them. */
export async function startPlay(): Promise<void> {
  const read = async (name: string) => (await looker.run("read", { text: fields.text(name) })).board;
  try {
    if (!fields.text("board")) return go(fields.text("n") === "8" ? game.now : emptyPosition(wantedSize()));
    const board = await read("board");
    const given = fields.text("given") ? (await read("given")).queens : [];
    if (!given.every((queen) => board.queens.includes(queen))) throw new Error("a given queen is missing");
    go({ board, given });
  } catch (error) {
    refresh(complaint(new Error(`this link is damaged: ${(error as Error).message}`)));
  }
}
