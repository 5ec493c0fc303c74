// A link holds a tab and its settings, and for Play the board: `#count?check=1x2y3z&n=12`.

import { ask } from "./library.ts";
import { boardOf, emptyGame, type Game, gameOf, marksOf } from "./play/game.ts";
import type { Board } from "./protocol.ts";
import type { Settings } from "./settings.ts";
import { opening, type State, state, type Tab, type Values } from "./state.ts";

/** Each tab's, which `main.ts` puts here. */
export const settingsOf = new Map<string, Settings>();

/** FNV-1a. A board that lost its last rows would often still be a board, so links carry a check. */
function checksum(values: URLSearchParams): string {
  let hash = 0x811c9dc5;
  for (const letter of values.toString()) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function fragment(tab: Tab = state.tab, game: Game = state.game): string {
  const values = new URLSearchParams([
    ...(settingsOf.get(tab)?.changed() ?? []),
    ...(tab === "play" ? written(game) : []),
  ]);
  // The check comes first, so that a link cut short still has it.
  return `#${tab}?${[`check=${checksum(values)}`, values.toString().replaceAll("%2F", "/")].filter(Boolean).join("&")}`;
}

function written(game: Game): [string, string][] {
  const { n, regions, queens, blocked, given } = boardOf(game);
  const hinted = marksOf(game).flatMap(({ square, kind }) => (kind === "hinted" ? [square] : []));
  const text = (format: string, board: Partial<Board>) =>
    ask("write", { board: { n, ...board }, text: format }).trim();
  const parts = {
    board: text("fen", { queens, blocked }),
    given: given.length > 0 && text("fen", { queens: given }),
    hinted: hinted.length > 0 && text("fen", { blocked: hinted }),
    regions: regions && text("regions", { regions }),
  };
  return Object.entries(parts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

function gameIn({
  board: fen,
  given: fenOfGiven,
  hinted: fenOfHinted,
  regions: map,
}: Partial<Values>): Game | undefined {
  const read = (format: string, text?: string) =>
    text ? ask("read", { text, format }).boards[0]?.board : undefined;
  const parts = [read("fen", fen), read("fen", fenOfGiven), read("fen", fenOfHinted), read("regions", map)];
  const [board, given, hinted, regions] = parts;
  const whole = board ?? regions;
  if (parts.some((part) => part && part.n !== whole?.n)) throw new Error("its parts are not of one board");
  if (given?.queens.some((queen) => !board?.queens.includes(queen)))
    throw new Error("a given queen is missing");
  return (
    whole &&
    gameOf({ ...whole, given: given?.queens ?? [], regions: regions?.regions ?? null }, hinted?.blocked)
  );
}

export function tabIn(hash: string): string {
  return hash.replace(/^#|\?.*/gs, "") || "play";
}

/** The change that following a link makes. With no `?` it only turns to a tab. */
export function following(hash: string): Partial<State> {
  try {
    const settings = settingsOf.get(tabIn(hash));
    if (!settings) throw new Error(`no tab is called “${tabIn(hash).slice(0, 40)}”`);
    const { tab } = settings;
    if (!hash.includes("?")) return { tab };

    const query = new URLSearchParams(hash.slice(hash.indexOf("?")));
    const check = query.get("check");
    query.delete("check");
    if (check !== null && check !== checksum(query)) throw new Error("part of it is missing or changed");
    // The links of 0.1.1 say whether Watch keeps two searches in step, as it now always does.
    query.delete("together");
    const all = Object.fromEntries(query);
    const { board, given, hinted, regions, ...ofPlay } = all;
    const values = tab === "play" ? ofPlay : all;
    for (const [name, value] of Object.entries(values)) settings.check(name, value);

    const change = { tab, settings: { ...state.settings, [tab]: values } };
    const game =
      tab === "play" &&
      (gameIn({ board, given, hinted, regions }) ?? (values.n && emptyGame(settings.number("n", values.n))));
    return game ? { ...change, ...opening(game) } : change;
  } catch (error) {
    throw new Error(`this link is damaged: ${(error as Error).message}`);
  }
}
