// The one state of the page. The address, the history and the screen all follow from it.

import { emptyGame, type Game, hasContent, isSame, isStartOf } from "./play/game.ts";

export const TABS = ["play", "watch", "count", "solve", "study"] as const;
export type Tab = (typeof TABS)[number];

/** The settings of a tab that have been put to use, by the names of their fields. */
export type Values = Record<string, string>;

export interface State {
  tab: Tab;
  /** One that is left out is at its default. */
  settings: Partial<Record<Tab, Values>>;
  game: Game;
  /** The games that were put aside, the latest first. */
  earlier: Game[];
}

declare const VERSION: string;
const KEY = `queenside ${VERSION}`;
const MOST_EARLIER_GAMES = 100;

/** A browser may refuse its storage. The address then still holds the board. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export let state: State = { tab: "play", settings: {}, game: emptyGame(8), earlier: [] };

/** Takes up the state that an earlier load of the page left, and says whether there was one. */
export function restore(): boolean {
  const stored: State | undefined = withStorage((storage) => JSON.parse(storage.getItem(KEY) ?? "null"));
  state = stored ?? state;
  return Boolean(stored);
}

const followers: (() => void)[] = [];
export const onChange = (follower: () => void) => followers.push(follower);

export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(state)));
  for (const follow of followers) follow();
}

export function configure(tab: Tab, values: Values): void {
  update({ settings: { ...state.settings, [tab]: { ...state.settings[tab], ...values } } });
}

/** The change that opens a game. The one in play is put aside with its moves, and not lost. */
export function opening(game: Game): Partial<State> {
  const isInPlay = isSame(game, state.game) || isStartOf(game, state.game);
  if (isInPlay && !state.earlier.includes(game)) return { tab: "play" };
  const earlier = [state.game, ...state.earlier].filter((other) => other !== game && hasContent(other));
  return { tab: "play", game, earlier: earlier.slice(0, MOST_EARLIER_GAMES) };
}
