// Starts the library, and shows the tab that the state names.

import { followTheAddress } from "./address.ts";
import * as count from "./count.ts";
import { find } from "./dom.ts";
import { started } from "./library.ts";
import { settingsOf } from "./link.ts";
import * as play from "./play/play.ts";
import { offerSharing } from "./share.ts";
import * as solve from "./solve.ts";
import { onChange, state, TABS } from "./state.ts";
import * as study from "./study.ts";
import * as watch from "./watch.ts";
import { complaint } from "./words.ts";

const tabs = { play, watch, count, solve, study };
const notice = find("#notice");

function complain(error: unknown): void {
  notice.textContent = complaint(error);
}

function show(): void {
  notice.textContent = "";
  if (find(`#${state.tab}`).hidden) {
    for (const tab of TABS) {
      find(`#${tab}`).hidden = tab !== state.tab;
      find(`nav [href="#${tab}"]`).ariaCurrent = tab === state.tab ? "page" : null;
    }
    document.title = `${find(`#${state.tab} h2`).textContent} · queenside`;
    scrollTo(0, 0);
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  }
  tabs[state.tab].settings.show();
  tabs[state.tab].show();
}

find("#no-script").remove();
offerSharing();
for (const closer of document.querySelectorAll<HTMLElement>("dialog .close")) {
  closer.onclick = () => closer.closest("dialog")?.close();
}
for (const tab of TABS) settingsOf.set(tab, tabs[tab].settings);
started.then(
  () => {
    onChange(show);
    followTheAddress(document.documentElement.dataset.opens ?? "", complain);
  },
  () => complain("this browser cannot run WebAssembly with SIMD; one from 2023 or later can"),
);
