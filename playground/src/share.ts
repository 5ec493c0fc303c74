// What goes out: a link, a copy of the page that opens at one, or a board as text or a picture.

import { copy, find, pristine, save } from "./dom.ts";
import { ask } from "./library.ts";
import { fragment } from "./link.ts";
import { thumbnail } from "./picture.ts";
import { boardOf, type Game, gameOf } from "./play/game.ts";
import type { Board } from "./protocol.ts";
import { opening, state, type Tab, update } from "./state.ts";
import { complaint } from "./words.ts";

const dialog = find<HTMLDialogElement>("#share");
const format = find<HTMLSelectElement>("select", dialog);
const box = find<HTMLTextAreaElement>("textarea", dialog);
const [message, copyButton, saveButton] = [
  find(".message", dialog),
  find("#share-copy"),
  find("#share-save"),
];
/** The address of a file names the sender's own folders, and opens nowhere else. */
const isFromDisk = location.protocol === "file:";
let subject: { tab: Tab; game: Game };

function text(): string {
  if (format.value === "link") {
    const link = fragment(subject.tab, subject.game);
    return isFromDisk ? `playground.html${link}` : new URL(link, location.href).href;
  }
  const board = boardOf(subject.game);
  const puzzle = { n: board.n, regions: board.regions };
  return ask("write", { board: format.value === "regions" ? puzzle : board, text: format.value });
}

function write(): void {
  const isLink = format.value === "link";
  [box.value, message.textContent] = ["", ""];
  try {
    box.value = text();
  } catch (error) {
    message.textContent = complaint(error);
  }
  box.hidden = copyButton.hidden = saveButton.hidden = message.textContent !== "";
  saveButton.textContent = isLink ? "Save as a page" : "Save";
  copyButton.textContent = "Copy";
  find("#from-disk").hidden = !(isLink && isFromDisk);
}

function open(tab: Tab, game: Game): void {
  subject = { tab, game };
  const isInPlay = game === state.game;
  format.hidden = tab !== "play";
  find("[value=regions]", format).toggleAttribute("disabled", game.regions === null);
  if (format.hidden || format.selectedOptions[0]?.disabled) format.value = "link";
  find("#share-title").textContent = tab === "play" ? "Share this board" : "Share this page";
  find("#share-picture").replaceChildren(...(isInPlay ? [] : [thumbnail(boardOf(game))]));
  find("#share-play").hidden = isInPlay;
  write();
  dialog.showModal();
}

export const shareBoard = (board: Board) => open("play", gameOf(board));

export function offerSharing(): void {
  find("#open-share").onclick = () => open(state.tab, state.game);
  format.onchange = write;
  copyButton.onclick = () =>
    copy(box.value, copyButton).catch((error) => message.replaceChildren(complaint(error)));
  saveButton.onclick = () => {
    if (format.value === "link") {
      pristine.dataset.opens = fragment(subject.tab, subject.game);
      // Its checksum tells one handout from another.
      const name = pristine.dataset.opens.replace(/#(\w+)\?check=(\w+).*/s, "$1-$2");
      save(`queenside-${name}.html`, `<!doctype html>${pristine.outerHTML}`);
    } else {
      save(
        `board-${subject.game.n}.${["svg", "json"].includes(format.value) ? format.value : "txt"}`,
        box.value,
      );
    }
  };
  find("#share-play").onclick = () => {
    dialog.close();
    update(opening(subject.game));
  };
}
