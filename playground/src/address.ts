// Keeps the address and the history in step with the state. Back and Forward move between tabs and
// between links, and never change a game.

import { following, fragment, settingsOf, tabIn } from "./link.ts";
import { onChange, restore, state, type Tab, update } from "./state.ts";

/** Browsers limit how often the address may change. */
const MILLISECONDS_BETWEEN_WRITES = 350;

/** Marks the entries of the history whose addresses were made from the state. */
const OURS = "queenside";
const isOurs = () => history.state === OURS;
let wait: ReturnType<typeof setTimeout> | undefined;

function write(): void {
  // Any other entry is a link that is about to be followed.
  if (!isOurs()) return;
  if (tabIn(location.hash) !== state.tab) history.pushState(OURS, "", fragment());
  if (wait !== undefined) return;
  const hash = fragment();
  if (location.hash === hash) return;
  history.replaceState(OURS, "", hash);
  wait = setTimeout(() => {
    wait = undefined;
    write();
  }, MILLISECONDS_BETWEEN_WRITES);
}

/** `first` is the link to follow if the page was opened with none. */
export function followTheAddress(first: string, complain: (error: unknown) => void): void {
  function arrive(hash: string, isStale: boolean): void {
    const tab = (settingsOf.has(tabIn(hash)) ? tabIn(hash) : state.tab) as Tab;
    try {
      update(isStale ? { tab } : following(hash));
    } catch (error) {
      update({ tab });
      complain(error);
    }
    history.replaceState(OURS, "", fragment());
  }

  // The state is never older than an address that was made from it. A reload may lose the mark.
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  arrive(location.hash || first, restore() && load?.type !== "navigate");
  onChange(write);
  addEventListener("popstate", () => arrive(location.hash, isOurs() && tabIn(location.hash) === "play"));
}
