// Whether the board can still be finished, and in how many ways.

import { find } from "../dom.ts";
import type { Board } from "../protocol.ts";
import { Runner, Stopped } from "../runner.ts";
import { complaint, counted } from "../words.ts";

const SECONDS = 3;

const runner = new Runner();
const line = find("#outlook");

export function hideOutlook(): void {
  runner.stop();
  line.textContent = "";
}

export async function showOutlook(board: Board, onDeadEnd: () => void): Promise<void> {
  hideOutlook();
  try {
    const { status } = await runner.run("ask", { board, seconds: SECONDS });
    if (status === "impossible") {
      line.textContent = "✗ Dead end: it cannot be finished.";
      onDeadEnd();
    } else if (status === "gave_up") {
      line.textContent = `? ${SECONDS} s of search did not settle whether it can be finished.`;
    } else {
      line.textContent = "✓ It can be finished";
      const { total: ways } = await runner.run("ask", { board, seconds: SECONDS, count: true });
      line.append(ways ? `, in ${counted(ways, "way")}.` : `. Counting the ways takes over ${SECONDS} s.`);
    }
  } catch (error) {
    if (!(error instanceof Stopped)) line.textContent = complaint(error);
  }
}
