// The recorded steps, and the tree that they build. Nothing here searches.

const record = JSON.parse(document.getElementById("data").textContent);
const n = record.n;
const KINDS = { p: "place", a: "attacked", m: "mirrored", c: "parity", f: "starves", s: "solution", b: "backtrack" };

// A node is a board that the search entered. `tries` holds the steps taken in the row below it.
const root = { parent: null, depth: 0, index: 0, step: 0, tries: [] };
const nodes = [root];

// steps[i] is the i-th move, with the node it ends at and the totals after it.
const steps = [{ kind: "start", node: root, nodes: 1, cuts: 0, solutions: 0 }];
for (const code of record.steps) {
  const before = steps.at(-1);
  const [column, starved] = code.slice(1).split(",").map(Number);
  const step = { ...before, kind: KINDS[code[0]], row: before.node.depth, column, starved };
  if (step.kind === "solution") {
    step.solutions++;
  } else if (step.kind === "backtrack") {
    before.node.left = steps.length;
    Object.assign(step, { node: before.node.parent, row: before.node.depth - 1, column: before.node.column });
  } else {
    before.node.tries.push(steps.length);
    if (step.kind === "place") {
      step.node = { parent: before.node, depth: step.row + 1, column, index: step.nodes++, step: steps.length, tries: [] };
      nodes.push(step.node);
    } else {
      step.cuts++;
    }
  }
  steps.push(step);
}
const lastStep = steps.length - 1;

const isSolution = (node) => steps[node.step + 1]?.kind === "solution";

// The nodes from the root down to `node`.
const pathTo = (node) => (node ? [...pathTo(node.parent), node] : []);
const queensOn = (node) => pathTo(node).slice(1).map(({ depth, column }) => ({ row: depth - 1, column }));

// The first of `queens` above a square that attacks it.
function attackerOf({ row, column }, queens) {
  return queens.find((queen) => {
    const [down, across] = [row - queen.row, column - queen.column];
    const meets = (offset) => (record.torus ? offset % n === 0 : offset === 0);
    return down > 0 && (across === 0 || meets(down - across) || meets(down + across));
  });
}

// The attack that explains a step, if one does: on the square tried, or within a full board.
function attackAt(step) {
  const queens = queensOn(step.node);
  const isFull = step.kind === "place" && queens.length === n;
  const targets = step.kind === "attacked" ? [step] : isFull ? queens : [];
  const target = targets.find((square) => attackerOf(square, queens));
  return target && { target, attacker: attackerOf(target, queens) };
}
