// The parts of a drawing of a board. One unit is one square.

const n = record.n;
// The pixels of one unit, in the drawing that is being made.
let unit = 1;

const CROWN = "M.24 .72L.14 .3L.34 .5L.5 .18L.66 .5L.86 .3L.76 .72ZM.24 .76H.76V.85H.24Z";

const named = ({ row, column }) => `row ${row + 1}, column ${column + 1}`;
const SQUARES = range(n).flatMap((row) => range(n).map((column) => ({ row, column })));

// Whether queens on two squares of different rows would attack each other.
function attacks(queen, { row, column }) {
  const [down, across] = [row - queen.row, column - queen.column];
  const meets = (offset) => (record.torus ? offset % n === 0 : offset === 0);
  return down !== 0 && (across === 0 || meets(down - across) || meets(down + across));
}

// Browsers draw very small fonts badly, so text is set large and scaled down.
function label(x, y, size, text, classes = "") {
  const transform = `translate(${x} ${y}) scale(${Math.max(size, LEGIBLE / unit) / 16})`;
  return `<text class="${classes}" transform="${transform}" font-size="16">${text}</text>`;
}

// Whether so many digits can be read within a square.
const fits = (digits) => unit >= LEGIBLE * Math.max(1.1, 0.6 * digits);
// On a crowded board, only some lines are numbered.
const isNumbered = (line) => (line + 1) % (fits(String(n).length + 0.6) ? 1 : unit > 9 ? 2 : 5) === 0;
const rowLabel = (level, row = level) => (isNumbered(level) ? label(-MARGIN / 2 / unit, level + 0.5, 0, row + 1) : "");
const keyed = (tone, mark, name) => `<b class="${tone}">${mark}</b>&nbsp;${name}`;
const tile = ({ row, column }, classes) => `<rect class="${classes}" x="${column}" y="${row}" width="1" height="1"/>`;
const crown = ({ row, column }, classes) =>
  `<path class="${classes}" data-row="${row}" data-column="${column}" transform="translate(${column} ${row})" d="${CROWN}"/>`;
const outline = ({ row, column }, tone, width = 1) =>
  `<rect class="focus ${tone}" x="${column + 0.04}" y="${row + 0.04}" width="${width - 0.08}" height=".92"/>`;
const ray = (from, to, classes) =>
  `<path class="ray ${classes}" d="M${from.column + 0.5} ${from.row + 0.5}L${to.column + 0.5} ${to.row + 0.5}"/>`;

const chequers = SQUARES.map((square) => tile(square, (square.row + square.column) % 2 ? "dark" : "light")).join("");
const emptyBoard = () =>
  range(n).filter(isNumbered).map((line) => rowLabel(line) + label(line + 0.5, -MARGIN / 2 / unit, 0, line + 1)).join("") + chequers;

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

// Wipes a canvas, and gives a pen that draws in the page's pixels.
function wiped(canvas, [width, height]) {
  const scale = window.devicePixelRatio;
  const pen = Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) }).getContext("2d");
  pen.scale(scale, scale);
  return pen;
}

function dot(pen, [x, y], tone) {
  pen.fillStyle = colour(tone);
  pen.beginPath();
  pen.arc(x, y, 4, 0, 2 * Math.PI);
  pen.fill();
}
