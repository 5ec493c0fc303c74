// Boards and links that come in as text.

import { button, find, html } from "../dom.ts";
import { ask } from "../library.ts";
import { following } from "../link.ts";
import { tile } from "../picture.ts";
import type { Board } from "../protocol.ts";
import { drafts, onSubmit, wholeNumber } from "../settings.ts";
import { opening, state, TABS, update } from "../state.ts";
import { complaint, counted, grouped, sentence } from "../words.ts";
import { gameOf } from "./game.ts";

/** A text box lays out much more than this slowly enough to freeze the page. */
const MAX_LENGTH = 200_000;
const CHOICES_AT_A_TIME = 24;
const LINK = new RegExp(`^\\S*?(#(${TABS.join("|")})\\b\\S*)$`);

const dialog = find<HTMLDialogElement>("#paste");
const form = find<HTMLFormElement>("form", dialog);
const box = find<HTMLTextAreaElement>("textarea", dialog);
const [message, choices] = [find(".message", dialog), find("#choices")];

function boardsIn(text: string) {
  const { n, base, queen_mark, blocked_mark } = drafts(form);
  return ask("read", {
    text,
    board: { n: state.game.n },
    n: n ? wholeNumber(n, find("[name=n]", form)) : undefined,
    base: base ? Number(base) : undefined,
    queen_mark: queen_mark || undefined,
    blocked_mark: blocked_mark || undefined,
  });
}

function offer(
  boards: { label: string | null; board: Board }[],
  open: (board: Board) => void,
  from: number,
): void {
  const tiles = boards
    .slice(from, from + CHOICES_AT_A_TIME)
    .map(({ label, board }, at) =>
      tile(board, label ?? `Board ${grouped(from + at + 1)}`, () => open(board)),
    );
  const more = button("More", () => {
    more.remove();
    offer(boards, open, from + CHOICES_AT_A_TIME);
  });
  choices.append(...tiles, ...(from + CHOICES_AT_A_TIME < boards.length ? [more] : []));
  tiles[0]?.focus();
}

export function acceptPastes(remark: (text: string) => void): void {
  function take(text: string): void {
    if (text.length > MAX_LENGTH)
      throw new Error(`that is more text than the ${grouped(MAX_LENGTH)} characters that fit here`);
    const link = LINK.exec(text.trim())?.[1];
    if (link) {
      dialog.close();
      update(following(link));
      return;
    }
    const { boards, remarks } = boardsIn(text);
    const open = (board: Board) => {
      dialog.close();
      update(opening(gameOf(board)));
      remark(remarks.map(sentence).join("\n"));
    };
    if (boards.length === 1 && boards[0]) {
      open(boards[0].board);
      return;
    }
    if (!dialog.open) dialog.showModal();
    choices.append(html("h3", {}, `The text holds ${counted(boards.length, "board")}. Choose one`));
    offer(boards, open, 0);
  }

  function read(text: string): void {
    message.textContent = "";
    choices.replaceChildren();
    try {
      take(text);
    } catch (error) {
      if (String(error).includes("under Options")) find<HTMLDetailsElement>("details", dialog).open = true;
      if (!dialog.open) dialog.showModal();
      message.textContent = complaint(error);
    }
  }

  find("#open-paste").onclick = () => {
    // Options that suited the last board could misread the next.
    form.reset();
    message.textContent = "";
    choices.replaceChildren();
    dialog.showModal();
  };
  onSubmit(form, () => read(box.value));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isForAField = event.target instanceof Element && event.target.closest("input[type=number], dialog");
    if (event.target === box && text.length > MAX_LENGTH) {
      event.preventDefault();
      read(text);
    } else if (text && !isForAField && (state.tab === "play" || LINK.test(text.trim()))) {
      form.reset();
      if (text.length <= MAX_LENGTH) box.value = text;
      read(text);
    }
  });
}
