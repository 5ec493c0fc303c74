// Two views of the search tree: the choices along the current path, and the whole of it.

const CUTS = {
  attacked: { mark: "×", name: "attacked" },
  starves: { mark: "ø", name: "starves a row" },
  mirrored: { mark: "↔", name: "mirror image" },
  parity: { mark: "≠", name: "parity rule" },
};

// Each level is labelled with the row that it fills, and each choice lines up with its column.
function drawPath(now) {
  const path = pathTo(steps[now].node);
  const centre = (node) => (node === root ? [n / 2, -0.45] : [node.column + 0.5, node.depth - 0.5]);
  const [edges, marks] = [[], []];

  function pill(node) {
    const [x, y] = centre(node);
    const [before, after] = [steps[node.step], steps[Math.min(now, node.left ?? now)]];
    const size = after.nodes - before.nodes + 1;
    const text = !fits(3) ? "" : size < 1000 || (size < 10000 && fits(4)) ? `${size}` : `${Math.round(size / 1000)}k`;
    const state = path.includes(node) ? "live" : after.solutions > before.solutions ? "solution" : "";
    const width = Math.max(0.7, 0.1 + 0.6 * text.length * Math.max(0.32, LEGIBLE / unit));
    const box = `x="${x - width / 2}" y="${y - 0.35}" width="${width}" height=".7" rx=".35"`;
    marks.push(`<g><title>${counted(size, "node")}</title><rect class="node ${state}" ${box}/>`);
    marks.push(label(x, y, 0.32, text, `count ${state}`), "</g>");
  }

  pill(root);
  for (const level of range(n)) {
    const row = record.fewest ? path[level]?.nextRow : level;
    if (row !== undefined) marks.push(rowLabel(level, row));
  }
  for (const parent of path.slice(0, n)) {
    for (const column of range(n)) {
      const [x, y] = [column + 0.5, parent.depth + 0.5];
      const step = parent.tries[column] <= now ? steps[parent.tries[column]] : null;
      if (!step) {
        marks.push(`<circle class="untried" cx="${x}" cy="${y}" r=".06"/>`);
        continue;
      }
      const live = step.kind === "place" && path.includes(step.node);
      edges.push(`<path class="edge ${live ? "live" : ""}" d="M${centre(parent).join(" ")}L${x} ${y}"/>`);
      if (step.kind === "place") pill(step.node);
      else if (fits(1)) marks.push(label(x, y, 0.45, CUTS[step.kind].mark, `mark ${step.kind}`));
      else marks.push(`<circle class="ghost ${step.kind}" cx="${x}" cy="${y}" r=".25"/>`);
    }
  }
  return edges.join("") + marks.join("");
}

// Leaves are spread evenly from 0 to 1, and each parent sits over the middle of its leaves.
const leaves = nodes.filter((node, index) => nodes[index + 1]?.parent !== node);
leaves.forEach((leaf, index) => (leaf.low = leaf.high = (index + 0.5) / leaves.length));
for (const node of nodes.slice(1).reverse()) {
  node.parent.high ??= node.high;
  node.parent.low = node.low;
}

const placeOf = (node, [width, height]) => [6 + ((width - 12) * (node.low + node.high)) / 2, 6 + ((height - 12) * node.depth) / n];

// Moving forwards only adds to the tree, so the part already drawn is kept on a canvas of its own.
const explored = { canvas: document.createElement("canvas"), nodes: 0 };

function drawTree(canvas, now) {
  const size = sizeOf(canvas);
  const pen = wiped(canvas, size);

  function paint(pen, some, tone, lineWidth) {
    Object.assign(pen, { strokeStyle: colour(tone), lineWidth });
    for (const node of some.filter((node) => node.parent)) {
      pen.beginPath();
      pen.moveTo(...placeOf(node.parent, size));
      pen.lineTo(...placeOf(node, size));
      pen.stroke();
    }
  }

  const step = steps[now];
  if (step.nodes < explored.nodes || canvas.width !== explored.canvas.width || !explored.pen) {
    Object.assign(explored, { pen: wiped(explored.canvas, size), nodes: 0 });
  }
  const fresh = nodes.slice(explored.nodes, step.nodes);
  paint(explored.pen, fresh, "faint", Math.min(1, Math.max(0.1, 300 / leaves.length)));
  fresh.filter(isSolution).forEach((node) => dot(explored.pen, placeOf(node, size), "solution"));
  explored.nodes = step.nodes;

  pen.drawImage(explored.canvas, 0, 0, ...size);
  paint(pen, pathTo(step.node), "path", 2.5);
  dot(pen, placeOf(step.node, size), step.kind === "solution" ? "solution" : "path");
}

// The step that reports the solution under a point, or else the one that entered the nearest node.
function stepInTree([x, y], size) {
  function distance(node) {
    const [across, down] = placeOf(node, size);
    return Math.hypot(across - x, down - y);
  }
  const nearest = (some) => some.reduce((best, node) => (distance(node) < distance(best) ? node : best));
  // A dot is wider than the gap between leaves, and a finger is wider still.
  const hit = nodes.filter((node) => isSolution(node) && distance(node) <= 9);
  return hit.length ? nearest(hit).step + 1 : nearest(nodes).step;
}
