// A game is a puzzle and a list of moves. Undo goes back along them, and so cannot undo the puzzle.

import type { Board } from "../protocol.ts";

/** What a player has put on a square. `hinted` is a block that a hint gave the reason for. */
export interface Mark {
  square: number;
  kind: "queen" | "block" | "hinted";
}

/** A mark to put down or pick up, or all the marks afresh. */
export type Move = Mark | Mark[];

export interface Game extends Pick<Board, "n" | "regions" | "given"> {
  /** The marks that it was opened with. */
  start: Mark[];
  moves: Move[];
  /** How many of the moves are made. The others were undone. */
  made: number;
}

export const marked = (squares: number[], kind: Mark["kind"]) => squares.map((square) => ({ square, kind }));

export function gameOf({ n, regions, given, queens, blocked }: Board, hinted: number[] = []): Game {
  const start = [
    ...marked(
      queens.filter((queen) => !given.includes(queen)),
      "queen",
    ),
    ...marked(
      blocked.filter((square) => !hinted.includes(square)),
      "block",
    ),
    ...marked(
      blocked.filter((square) => hinted.includes(square)),
      "hinted",
    ),
  ];
  return { n, regions, given, start, moves: [], made: 0 };
}

export const emptyGame = (n: number) => gameOf({ n, regions: null, given: [], queens: [], blocked: [] });

/** A hint's reason rests on the player's marks before it, so its block goes when one of those does. */
export function without(marks: Mark[], square: number): Mark[] {
  const at = marks.findIndex((mark) => mark.square === square);
  const wasRelied = at >= 0 && marks[at]?.kind !== "hinted";
  return marks.filter(({ kind }, index) => index !== at && !(wasRelied && index > at && kind === "hinted"));
}

function after(marks: Mark[], move: Move): Mark[] {
  if (Array.isArray(move)) return move;
  const old = marks.find(({ square }) => square === move.square);
  const isPickedUp = old && (old.kind === "queen") === (move.kind === "queen");
  return [...without(marks, move.square), ...(isPickedUp ? [] : [move])];
}

/** In the order that they were put down. */
export const marksOf = ({ start, moves, made }: Game) => moves.slice(0, made).reduce<Mark[]>(after, start);

export function boardOf(game: Game): Board {
  const { n, regions, given } = game;
  const marks = marksOf(game);
  const squares = (areQueens: boolean) =>
    marks.flatMap(({ square, kind }) => ((kind === "queen") === areQueens ? [square] : []));
  const ascending = (one: number, other: number) => one - other;
  return {
    n,
    regions,
    given,
    queens: [...given, ...squares(true)].sort(ascending),
    blocked: squares(false).sort(ascending),
  };
}

export function played(game: Game, move: Move): Game {
  return { ...game, moves: [...game.moves.slice(0, game.made), move], made: game.made + 1 };
}

/** Undoes moves, or redoes them. */
export function wound(game: Game, by: number): Game {
  return { ...game, made: Math.max(0, Math.min(game.moves.length, game.made + by)) };
}

export const isPuzzle = ({ given, regions }: Game | Board) => given.length > 0 || regions !== null;
export const hasContent = (game: Game) => isPuzzle(game) || game.start.length + game.moves.length > 0;
/** Whether one is the puzzle that the other is being played on. */
export const isStartOf = (puzzle: Game, game: Game) =>
  isPuzzle(puzzle) && isSame(puzzle, { ...game, start: [], made: 0 });
export const isSame = (one: Game, other: Game) =>
  JSON.stringify(boardOf(one)) === JSON.stringify(boardOf(other));
