// Boards that come in as text.

import { find } from "../dom.ts";
import { Fields, onSubmit } from "../fields.ts";
import type { Reply } from "../protocol.ts";
import { Task } from "../task.ts";

/** A text box lays out much more than this slowly enough to freeze the page. */
const MAX_LENGTH = 200_000;

const dialog = find<HTMLDialogElement>("#paste");
const box = find<HTMLTextAreaElement>("textarea", dialog);
const options = new Fields(dialog);
const task = new Task(find(".task", dialog));

export function acceptPastes(tab: HTMLElement, onRead: (read: Reply<"read">) => void): void {
  const read = (text: string) =>
    task.start(async (runner) => {
      try {
        if (text.length > MAX_LENGTH) {
          throw new Error(`that is more text than the ${MAX_LENGTH / 1000},000 characters that fit here`);
        }
        const request = {
          text,
          n: options.optionalNumber("n"),
          base: options.text("base") ? Number(options.text("base")) : undefined,
          queen_mark: options.text("queen-mark") || undefined,
          blocked_mark: options.text("blocked-mark") || undefined,
        };
        onRead(await runner.run("read", request));
        dialog.close();
      } catch (error) {
        if (String(error).includes("under Options")) find<HTMLDetailsElement>("details", dialog).open = true;
        if (!dialog.open) dialog.showModal();
        throw error;
      }
    });
  // Options that suited the last board could misread the next.
  const startAfresh = () => {
    find<HTMLFormElement>("form", dialog).reset();
    task.clear();
  };

  find("#open-paste").onclick = () => {
    startAfresh();
    dialog.showModal();
  };
  onSubmit(dialog, () => read(box.value));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isForAField = event.target instanceof Element && event.target.closest("input, dialog");
    if (event.target === box && text.length > MAX_LENGTH) {
      event.preventDefault();
      read(text);
    } else if (text && !tab.hidden && !isForAField) {
      startAfresh();
      if (text.length <= MAX_LENGTH) box.value = text;
      read(text);
    }
  });
}
