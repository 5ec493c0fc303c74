// What the player shows of a row-by-row search: the board at one step, and the words for that step.

const hatched = (square) =>
  tile(square, `barred ${square.kind}`) + `<path class="hatch" d="M${square.column} ${square.row}m0 .5l.5 -.5m-.5 1l1 -1m-.5 1l.5 -.5"/>`;

// The squares that the queen of a step takes from the empty rows, which a forward check strikes out.
function struckBy(step) {
  if (!record.checksForward || !["place", "starves"].includes(step.kind)) return [];
  const before = queensOn(step.kind === "place" ? step.node.parent : step.node);
  const wasOpen = (square) => !isBarred(square) && before.every(({ row }) => row !== square.row) && !attackerOf(square, before);
  return SQUARES.filter((square) => attacks(step, square) && wasOpen(square));
}

function drawBoard(step) {
  const queens = queensOn(step.node);
  const struck = struckBy(step);
  // A forward check judges the board as it would be with the queen in place.
  const filled = step.kind === "starves" ? [...queens, step] : queens;
  const isOpen = (square) => !isBarred(square) && !struck.includes(square) && filled.every(({ row }) => row !== square.row);
  const dotted = SQUARES.filter((square) => isOpen(square) && attackerOf(square, queens));
  const parts = [emptyBoard(), ...barred.map(hatched)];
  parts.push(...dotted.map(({ row, column }) => `<circle class="dot" cx="${column + 0.5}" cy="${row + 0.5}" r=".11"/>`));
  parts.push(...struck.map(({ row, column }) => `<path class="struck" d="M${column} ${row}m.28 .28l.44 .44m0 -.44l-.44 .44"/>`));

  const { attacker, target } = attackAt(step) ?? {};
  if (attacker) {
    const across = Math.abs(target.column - attacker.column);
    const wraps = across !== 0 && across !== Math.abs(target.row - attacker.row);
    parts.push(wraps ? outline(attacker, "attacked") : ray(attacker, target, "attacked"));
  }
  parts.push(...queens.map((queen) => crown(queen, step.kind === "solution" ? "queen solution" : "queen")));
  if (step.kind in CUTS || step.kind === "backtrack") parts.push(crown(step, `ghost ${step.kind}`));
  if (step.kind !== "start" && step.kind !== "solution") parts.push(outline(step, step.kind));
  if (step.kind === "starves") parts.push(outline({ row: step.starved, column: 0 }, step.kind, n));
  return parts.join("");
}

function whyThisRow({ row, node }) {
  const queens = queensOn(node.parent);
  const open = range(n).filter((column) => !isBarred({ row, column }) && !attackerOf({ row, column }, queens));
  return `Row ${row + 1} has ${counted(open.length, "safe square")}, and no row has fewer. `;
}

function explain(step) {
  const { attacker, target } = attackAt(step) ?? {};
  const line = attacker?.column === target?.column ? "column" : "diagonal";
  const struck = counted(struckBy(step).length, "square");
  const check = record.checksForward && step.node.depth < n ? ` She strikes out ${struck}, and leaves each row some.` : "";
  switch (step.kind) {
    case "start":
      return "The empty board is the first node. Press Play, or Step.";
    case "place":
      return attacker
        ? `The board is full and fails the test: rows ${attacker.row + 1} and ${target.row + 1} share a ${line}.`
        : `${record.fewest ? whyThisRow(step) : ""}Place a queen in ${named(step)}. This board is node ${grouped(step.nodes)}.${check}`;
    case "attacked":
      return `Cut ${named(step)}: the queen in ${named(attacker)} attacks it along a ${line}.`;
    case "mirrored":
      return `Cut ${named(step)}: its boards are mirror images of those that start in column ${n - step.column}.`;
    case "parity":
      return `Cut ${named(step)}: the parity rule gives this row ${step.column % 2 ? "odd" : "even"} columns only.`;
    case "starves":
      return `Cut ${named(step)}: a queen there would strike out ${struck}, and leave row ${step.starved + 1} no square to take.`;
    case "solution": {
      const byRow = queensOn(step.node).sort((one, other) => one.row - other.row);
      return `Solution ${grouped(step.solutions)}: ${byRow.map(({ column }) => column + 1).join(" ")}.`;
    }
    case "backtrack": {
      const cause = step.exhausted === undefined ? "The board is full" : `Row ${step.exhausted + 1} has nothing left to try`;
      return `${cause}, so take back the queen in ${named(step)}.`;
    }
  }
}

const cutsMade = Object.entries(CUTS).filter(([kind]) => steps.some((step) => step.kind === kind));
const marksOfBoard = [
  keyed("attacked", "•", "attacked"),
  ...(record.checksForward ? [keyed("starves", "×", "struck out now")] : []),
  ...(barred.length ? [keyed("barred", "▨", "barred by a rule")] : []),
];
const marksOfPath = [...cutsMade.map(([kind, { mark, name }]) => keyed(kind, mark, name)), keyed("solution", "○", "held a solution")];

const replay = {
  steps,
  extent: counted(nodes.length, "node"),
  isNewBoard: (step) => step.kind === "place",
  landmarks: [{ name: "solution", key: "S", isAt: (step) => step.kind === "solution" }],
  view(now, pixels) {
    unit = pixels;
    const step = steps[now];
    return {
      board: drawBoard(step),
      detail: drawPath(now),
      captions: [
        `The board: ${marksOfBoard.join(", ")}.`,
        `${fits(3) ? "Nodes along the path" : "The path"}: ${marksOfPath.join(", ")}.`,
        "The whole tree so far, with solutions in green. Click to jump.",
      ],
      reason: explain(step),
      tone: step.kind === "place" && attackAt(step) ? "failed" : step.kind,
      totals: [["Nodes", step.nodes, record.work], ["Cuts", step.cuts], ["Solutions", step.solutions]],
    };
  },
  drawOverview: drawTree,
  stepAt: stepInTree,
};
