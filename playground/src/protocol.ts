// What the workers can be asked, and what they answer. crates/queenside-web is the other side.

/** Squares are numbered from 0 in reading order. */
export interface Board {
  n: number;
  queens: number[];
  blocked: number[];
}

export interface Look {
  files: string[];
  attacked: number[];
  attacks: [number, number][];
  attackingPairs: number;
  isSolution: boolean;
  fen: string;
}

export interface Hint {
  text: string;
  step: "queen" | "block" | null;
  about: number[];
  line: number[];
  forced: number[];
}

export interface Pasted {
  text: string;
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
  svg: string;
}

/** The options and the reports are the library's. Counts are strings, since they may pass 2^53. */
interface Jobs {
  look(request: { board: Board }): Look;
  ask(request: { board: Board; seconds: number; count?: boolean }): {
    status: "solved" | "impossible" | "gave_up";
    columns?: number[];
    total?: string;
  };
  hint(request: { board: Board }): Hint;
  generate(request: { kind: "puzzle"; n: number; grade: string; seed: number }): Board;
  read(request: Pasted): { board: Board; warnings: string[] };
  write(request: { board: Board; text: string }): string;
  trace(request: Record<string, string | number | boolean>): string;
  count(request: { n: number; torus: boolean; classes?: boolean; plan?: number }): {
    total: string;
    fundamental?: string;
    classes?: Record<string, string>;
  };
  list(request: { n: number; torus: boolean; fundamental: boolean; skip: number; length: number }): {
    board: Board;
    orbit: Board[];
  }[];
  solve(request: { n: number; method: string; seed: number; as_text: boolean }): {
    work: number;
    unit: string;
    board: Board | null;
    svg: string;
    text: string | null;
  };
  study(request: { topic: string; sizes?: number[]; runs?: number; seed: number }): Table;
}

export type Job = keyof Jobs;
export type Request<J extends Job> = Parameters<Jobs[J]>[0];
export type Reply<J extends Job> = ReturnType<Jobs[J]>;

export interface Progress {
  done: number;
  total: number | undefined;
  unit: string;
}

export type FromWorker = { progress: Progress } | { reply: string } | { refusal: string } | { crash: string };
