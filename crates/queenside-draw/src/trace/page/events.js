// The recorded events of a local or genetic search, and the chart of their course.

// steps[i] is the i-th event, with the queens after it and before it, and the totals so far.
const steps = [];
for (const event of recorded) {
  const last = steps.at(-1) ?? { taken: 0, starts: 0, fewest: Infinity };
  const { kind, row, column, best, board = best, conflicts } = event;
  const moves = row !== undefined && event.is_taken !== false && last.queens[row].column !== column;
  const queens = board?.map((column, row) => ({ row, column })) ?? (moves ? last.queens.with(row, { row, column }) : last.queens);
  steps.push(
    Object.assign({}, event, {
      last,
      queens,
      changes: moves || (board !== undefined && event.origin !== "survivor"),
      taken: last.taken + Number(steps.length > 0 && kind !== "start" && kind !== "stuck"),
      starts: last.starts + Number(kind === "start"),
      fewest: Math.min(last.fewest, conflicts),
    }),
  );
}

const isGenetic = steps[0].kind === "generation";
const isAnnealing = steps.some((step) => step.kind === "offer");
const highest = (field) => steps.reduce((most, step) => Math.max(most, step[field] ?? 0), 0);
const mostPairs = Math.max(1, Math.ceil(highest("mean")), highest("conflicts"));
const LINES = [
  { field: "mean", tone: "starves", most: mostPairs },
  { field: "temperature", tone: "attacked", most: highest("temperature") },
  { field: "conflicts", tone: "path", most: mostPairs },
];
const MARGIN = { left: 34, other: 8 };
const plotWidth = (width) => width - MARGIN.left - MARGIN.other;

// The whole course is drawn once, on a canvas of its own. What is still to come is then veiled.
const course = { canvas: document.createElement("canvas") };

function drawCourse(canvas, now) {
  const size = sizeOf(canvas);
  const [width, height] = size;
  const at = (index, share) => [
    MARGIN.left + (plotWidth(width) * index) / Math.max(1, steps.length - 1),
    MARGIN.other + (height - 2 * MARGIN.other) * (1 - share),
  ];

  function stroke(pen, points, tone, lineWidth) {
    Object.assign(pen, { strokeStyle: colour(tone), lineWidth, lineJoin: "round" }).beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  }

  const pen = wiped(canvas, size);
  if (course.width !== canvas.width) {
    course.width = canvas.width;
    const kept = wiped(course.canvas, size);
    Object.assign(kept, { font: "12px system-ui", textAlign: "right", textBaseline: "middle", fillStyle: colour("faint") });
    for (const share of [0, 1]) {
      const [x, y] = at(0, share);
      stroke(kept, [[x, y], [width, y]], "rule", 1);
      kept.fillText(share * mostPairs, x - 7, y);
    }
    // Lines that would touch are left out.
    if (steps.at(-1).starts < width / 6) {
      steps.forEach((step, index) => step.kind === "start" && stroke(kept, [at(index, 0), at(index, 1)], "rule", 1));
    }
    for (const { field, tone, most } of LINES) {
      const points = steps.flatMap((step, index) => (field in step ? [at(index, step[field] / most)] : []));
      stroke(kept, points, tone, steps.length > width ? 1 : 2);
    }
  }
  pen.drawImage(course.canvas, 0, 0, ...size);
  const here = at(now, steps[now].conflicts / mostPairs);
  Object.assign(pen, { fillStyle: colour("paper"), globalAlpha: 2 / 3 }).fillRect(here[0], 0, width, height);
  pen.globalAlpha = 1;
  dot(pen, here, steps[now].conflicts ? "path" : "solution");
}

const stepInCourse = ([x], [width]) => Math.round(((x - MARGIN.left) / plotWidth(width)) * (steps.length - 1));
