// Boards that go out as text, a picture or a link.

import { copy, find, save } from "../dom.ts";
import { linkTo } from "../link.ts";
import type { Board } from "../protocol.ts";
import { Task } from "../task.ts";

const dialog = find<HTMLDialogElement>("#share");
const format = find<HTMLSelectElement>("select", dialog);
const box = find<HTMLTextAreaElement>("textarea", dialog);
const saveButton = find("#share-save");
const task = new Task(find(".task", dialog));

export function offerSharing(tab: HTMLElement, board: () => Board): void {
  const write = () =>
    task.start(async (runner) => {
      const isLink = format.value === "link";
      box.value = "";
      saveButton.hidden = true;
      box.value = isLink ? linkTo(tab) : await runner.run("write", { board: board(), text: format.value });
      saveButton.hidden = isLink;
    });

  find("#open-share").onclick = () => {
    dialog.showModal();
    write();
  };
  format.onchange = write;
  const copyButton = find("#share-copy");
  copyButton.onclick = () => task.start(() => copy(box.value, copyButton, "select the text, and copy it"));
  saveButton.onclick = () => {
    const extension = ["svg", "json"].includes(format.value) ? format.value : "txt";
    save(`board-${board().n}.${extension}`, box.value);
  };
}
