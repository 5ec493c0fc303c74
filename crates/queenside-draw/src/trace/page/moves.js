// What the player shows of a local or genetic search: each move, and the choice that led to it.

const pairs = (number) => counted(number, "attacking pair");
const attackersOf = (square, queens) => queens.filter((queen) => attacks(queen, square)).length;
const isMove = (step) => step.row !== undefined;
const movesFrom = ({ queens }) => SQUARES.filter(({ row, column }) => queens[row].column !== column);
const isClimbing = record.method === "hill climbing";

// The attacking pairs that a state would have with the queen of a row on another of its squares.
const costOf = (square, { queens, conflicts }) =>
  conflicts + attackersOf(square, queens) - attackersOf(queens[square.row], queens);

function drawBoard(step, tone) {
  const { queens, conflicts } = step;
  const rays = queens.flatMap((queen) =>
    queens.filter((other) => other.row > queen.row && attacks(queen, other)).map((other) => ray(queen, other, "attacked thin")),
  );
  const parts = [emptyBoard(), ...rays, ...queens.map((queen) => crown(queen, conflicts ? "queen" : "queen solution"))];
  if (isMove(step)) parts.push(outline(step, tone));
  if (isMove(step) && step.changes) parts.push(crown(step.last.queens[step.row], "ghost barred"));
  return parts.join("");
}

function comparedAt(step, state) {
  if (step.kind === "repair") return SQUARES.filter(({ row }) => row === step.row);
  if (step.kind === "offer") return [step];
  return isClimbing && state.conflicts ? movesFrom(state) : [];
}

// The board as it was before a move, with the figures that the search compared.
function drawChoice(step, tone) {
  const state = isMove(step) ? step.last : step;
  const { queens } = state;
  const squares = comparedAt(step, state);
  const figures = squares.map((square) => (step.kind === "repair" ? attackersOf(square, queens) : costOf(square, state)));
  const least = step.kind === "offer" ? null : Math.min(...figures);
  const most = Math.max(...figures);
  // Where a figure could not be read, a shade stands for it.
  const figure = ({ row, column }, index) =>
    fits(2)
      ? label(column + 0.5, row + 0.5, 0.42, figures[index], "count")
      : `<g opacity="${(0.8 * (figures[index] - least)) / (most - least || 1)}">${tile({ row, column }, "cost")}</g>`;
  return [
    emptyBoard(),
    ...squares.filter((_, index) => figures[index] === least).map((square) => tile(square, "best")),
    ...queens.map((queen) => crown(queen, step.kind === "repair" && queen.row === step.row ? "faint" : "ghost barred")),
    ...squares.map(figure),
    isMove(step) ? outline(step, tone) : "",
  ].join("");
}

const mutatedIn = ({ crossed, columns }) => range(n).filter((row) => crossed[row] !== columns[row]);

// The stages of a birth, each as the column of every row, in the colour of its source.
function drawBirth({ child, best }) {
  const TONES = ["mother", "father"];
  const pitch = n / 4;
  const height = Math.min(1.3, pitch * 0.5);

  function strip(place, name, columns, toneOf) {
    const y = (place + 0.45) * pitch;
    const genes = columns.map((column, row) => {
      const box = `<rect class="gene ${toneOf(row)}" x="${row + 0.04}" y="${y}" width=".92" height="${height}" rx=".1"/>`;
      return box + (fits(String(n).length) ? label(row + 0.5, y + height / 2, height * 0.5, column + 1, "count") : "");
    });
    return label(0, y - Math.max(n / 26, 8 / unit), n / 26, name, "name") + genes.join("");
  }

  if (!child) return strip(1, "The best random board", best, () => "");
  const { parents, crossed, columns } = child;
  function sourceOf(row) {
    const sources = TONES.filter((_, index) => parents[index]?.[row] === crossed[row]);
    return ["mutated", sources[0], ""][sources.length];
  }
  const names = parents.length === 2 ? ["First parent", "Second parent", "After crossover"] : ["Parent", "", "Copied"];
  return [
    ...parents.map((columns, index) => strip(index, names[index], columns, () => TONES[index])),
    strip(2, names[2], crossed, sourceOf),
    strip(3, "After mutation", columns, (row) => (columns[row] === crossed[row] ? "" : "mutated")),
  ].join("");
}

function explainOffer(step) {
  const rise = costOf(step, step.last) - step.last.conflicts;
  const offer = `Offer to move the queen in row ${step.row + 1} to column ${step.column + 1}`;
  if (rise <= 0) return `${offer}. It ${rise ? `removes ${pairs(-rise)}` : "adds no attacking pair"}, so she moves.`;
  const percent = 100 * Math.exp(-rise / step.temperature);
  const chance = percent < 0.1 ? "under 0.1%" : `${Number(percent.toPrecision(2))}%`;
  const verdict = step.is_taken ? "and luck takes it" : "and it is refused";
  return `${offer}. It adds ${pairs(rise)}, so at temperature ${Number(step.temperature.toPrecision(3))} its chance is ${chance}, ${verdict}.`;
}

function explainStuck(step) {
  const stuck = `Stuck at ${pairs(step.conflicts)}`;
  if (!isClimbing) return `${stuck}: ${isAnnealing ? "the schedule has ended" : "many steps in a row have gained nothing"}.`;
  return movesFrom(step).some((square) => costOf(square, step) === step.conflicts)
    ? `${stuck}, on a plateau: no move helps, and it has no sideways move left.`
    : `${stuck}, in a local minimum: every move would make more.`;
}

const CROSSOVERS = {
  "penalty crossover": "gives each row the free column that its parents attack least",
  "one-point crossover": "takes the top rows from one parent and the rest from the other",
  "crossover row by row": "takes each row from one parent or the other",
};

function explainGeneration({ origin, child, conflicts }) {
  if (!child) return `The first generation is drawn at random. Its best board has ${pairs(conflicts)}.`;
  const birth = child.parents.length === 2 ? record.techniques.map((name) => CROSSOVERS[name] ?? "").join("") : "is a copy of one parent";
  const rows = mutatedIn(child).map((row) => row + 1);
  const mutation = rows.length ? `, then mutates in ${rows.length > 1 ? "rows" : "row"} ${listed(rows)}` : "";
  const rival = origin === "survivor" ? ` An older board, which has ${pairs(conflicts)}, stays the best.` : "";
  return `The best child ${birth}${mutation}. It has ${pairs(child.conflicts)}.${rival}`;
}

function explain(step) {
  const { kind, row, column, ties, conflicts, last } = step;
  switch (kind) {
    case "start": {
      const board = { given: "the given board", random: "a random board", greedy: "a greedy board, where each row took a least attacked square" };
      return `${step.starts > 1 ? "Start again" : "Start"} from ${board[step.origin]}. It has ${pairs(conflicts)}.`;
    }
    case "climb": {
      const gain = conflicts < last.conflicts ? `The attacking pairs fall from ${last.conflicts} to ${conflicts}` : "It is a sideways move, since none helps";
      const choice = ties > 1 ? `drawn from the ${ties} best moves` : "the best move";
      return `Move the queen in row ${row + 1} to column ${column + 1}, ${choice}. ${gain}.`;
    }
    case "repair": {
      const choice = ties > 1 ? `drawn from the ${ties} least attacked squares` : "the least attacked square";
      const attackers = counted(attackersOf(last.queens[row], last.queens), "other");
      return `The queen in row ${row + 1} is attacked by ${attackers}. She ${step.changes ? "moves to" : "stays in"} column ${column + 1}, ${choice} of her row.`;
    }
    case "offer":
      return explainOffer(step);
    case "stuck":
      return explainStuck(step);
    case "generation":
      return explainGeneration(step);
  }
}

function toneOf({ kind, conflicts, last, changes }) {
  if (conflicts === 0) return "solution";
  if (kind === "stuck") return "failed";
  return kind !== "start" && conflicts > last.conflicts ? "starves" : changes ? "place" : "barred";
}

function aboutChoice() {
  if (isGenetic) {
    const marks = [["mother", "first parent's"], ["father", "second's"], ["mutated", "new"]].map(([tone, name]) => keyed(tone, "■", name));
    return `The best child's columns, row by row: ${marks.join(", ")}.`;
  }
  const figure = isClimbing || isAnnealing ? "the pairs with the row's queen there" : "the attacks on the square";
  return `${fits(2) ? "Numbers are" : "Shades show"} ${figure}, before the move${isAnnealing ? "" : `: ${keyed("best", "■", "fewest")}`}.`;
}

const isStuck = (step) => step.kind === "stuck";

const replay = {
  steps,
  extent: counted(steps.at(-1).taken, isGenetic ? "generation" : "step"),
  isNewBoard: (step) => step.changes,
  landmarks: [
    { name: "best", key: "S", isAt: (step) => step.fewest < step.last.fewest },
    ...(steps.some(isStuck) ? [{ name: "stuck", key: "T", isAt: isStuck }] : []),
  ],
  view(now, pixels) {
    unit = pixels;
    const step = steps[now];
    const [tone, { taken, starts, conflicts, fewest }] = [toneOf(step), step];
    return {
      board: drawBoard(step, tone),
      detail: isGenetic ? drawBirth(step) : drawChoice(step, tone),
      captions: [
        `The ${isGenetic ? "best " : ""}board. A line is an attack.`,
        aboutChoice(),
        `Attacking pairs over time, in blue${isGenetic ? ", and their mean in purple" : isAnnealing ? ", and the temperature in orange" : ""}. Click to jump.`,
      ],
      reason: explain(step) + (conflicts ? "" : " That is a solution."),
      tone,
      totals: [[isGenetic ? "Generation" : "Steps", taken, record.work], isGenetic ? ["Fewest", fewest] : ["Restarts", starts - 1], ["Conflicts", conflicts]],
    };
  },
  drawOverview: drawCourse,
  stepAt: stepInCourse,
};
