// What the library can be asked, and what it answers. crates/queenside-web is the other side.

/** Squares are numbered from 0 in reading order. */
export interface Board {
  n: number;
  /** As the library writes them. */
  regions: (string | string[] | number[])[] | null;
  queens: number[];
  /** Those of the queens that are the puzzle's own. */
  given: number[];
  blocked: number[];
}

/** A search, in the form that its player takes. */
export type Recording = [about: unknown, steps: unknown[]];

export interface Look {
  files: string[];
  attacked: number[];
  attacks: [number, number][];
  attackingPairs: number;
  isSolution: boolean;
  /** The name of each square's region. */
  regions: string[] | null;
}

export interface Hint {
  text: string;
  step: "queen" | "block" | null;
  about: number[];
  line: number[];
  forced: number[];
  /** The squares that its reason rules out on the way. */
  struck: number[];
}

export interface Pasted {
  text: string;
  format?: string;
  /** The board that is open, for squares that do not show their size. */
  board?: { n: number };
  n?: number;
  base?: number;
  queen_mark?: string;
  blocked_mark?: string;
}

export interface Table {
  title: string;
  reading: string;
  headings: string[];
  texts: string[][];
  rows: Record<string, unknown>[];
  svg: string;
}

/** The options and the reports are the library's. Counts are strings, since they may pass 2^53. */
interface Jobs {
  look(request: { board: Board }): Look;
  ask(request: { board: Board; seconds: number; count?: boolean; grade?: boolean }): {
    status: "solved" | "impossible" | "gave_up" | "ungraded";
    grade?: string | null;
    score?: number;
    columns?: number[];
    total?: string;
  };
  hint(request: { board: Board; seconds: number }): Hint;
  generate(request: { kind: string; n: number; grade: string; seed: number }): Board;
  sizes(request: { kind?: string; grade?: string }): { start: number; end: number };
  read(request: Pasted): { boards: { label: string | null; board: Board }[]; remarks: string[] };
  player(request: object): string;
  write(request: { board: Partial<Board>; text: string }): string;
  trace(request: Record<string, string | number | boolean | undefined>): Recording;
  count(request: { n: number; torus: boolean; classes?: boolean; plan?: number }): {
    total: string;
    fundamental?: string;
    classes?: Record<string, string>;
  };
  list(request: { n: number; torus: boolean; fundamental: boolean; skip: number; length: number }): {
    from: number;
    entries: { board: Board; orbit: Board[] }[];
    isLast: boolean;
  };
  solve(request: { n: number; method: string; seed?: number; as_text: boolean }): {
    work: number;
    unit: string;
    board: Board | null;
    svg: string;
    text: string | null;
  };
  study(request: {
    topic: string;
    sizes?: number[];
    runs?: number;
    seed?: number;
  }): [table: Table, narrowSvg: string];
}

export type Job = keyof Jobs;
export type QuickJob = "look" | "sizes" | "read" | "write" | "player";
export type Request<J extends Job> = Parameters<Jobs[J]>[0];
export type Reply<J extends Job> = ReturnType<Jobs[J]>;

export interface Progress {
  done: number;
  total: number | undefined;
  unit: string;
}

export type FromWorker = { progress: Progress } | { reply: string } | { refusal: string } | { crash: string };
