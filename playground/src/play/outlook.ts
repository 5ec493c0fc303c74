// What a search says of the board in play: whether it can be finished, and how hard its puzzle is.

import { find } from "../dom.ts";
import type { Board } from "../protocol.ts";
import { Runner, Stopped } from "../runner.ts";
import { complaint, counted } from "../words.ts";
import { isPuzzle } from "./game.ts";

const seconds = 3;

const [searcher, grader] = [new Runner(), new Runner()];
const [outlook, grade] = [find("#outlook"), find("#grade")];
let graded = "";

const failing = (line: HTMLElement) => (error: unknown) => {
  if (!(error instanceof Stopped)) line.textContent = complaint(error);
};

async function search(board: Board, onDeadEnd: () => void): Promise<void> {
  const { status } = await searcher.run("ask", { board, seconds });
  if (status === "impossible") {
    outlook.textContent = "✗ Dead end: it cannot be finished.";
    onDeadEnd();
  } else if (status === "gave_up") {
    outlook.textContent = `? ${seconds} s of search did not settle whether it can be finished.`;
  } else {
    outlook.textContent = "✓ It can be finished";
    const { total: ways } = await searcher.run("ask", { board, seconds, count: true });
    outlook.append(ways ? `, in ${counted(ways, "way")}.` : `. Counting the ways takes over ${seconds} s.`);
  }
}

/** With no board, it says nothing. */
export function showOutlook(board: Board | undefined, onDeadEnd: () => void): void {
  searcher.stop();
  outlook.textContent = "";
  if (board) search(board, onDeadEnd).catch(failing(outlook));
}

export function showGrade(played: Board): void {
  const board = { ...played, queens: played.given, blocked: [] };
  if (JSON.stringify(board) === graded) return;
  graded = JSON.stringify(board);
  grader.stop();
  grade.textContent = "";
  if (!isPuzzle(board)) return;
  grader.run("ask", { board, seconds: 10 * seconds, grade: true }).then(({ status, grade: name, score }) => {
    const ungraded = status === "ungraded" ? "Not exactly one answer" : "";
    grade.textContent = name ? `${name} puzzle, difficulty ${score}` : ungraded;
  }, failing(grade));
}
