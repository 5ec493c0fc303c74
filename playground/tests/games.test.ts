// No game is lost, whatever is done to the page around it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { isFirefox, type Visit, visiting } from "./visit.ts";

const PUZZLE = "#play?board=3Q4/8/Q7/2Q5/8/8/8/8&given=3Q4/8/Q7/2Q5/8/8/8/8";
const KINDS = ["queen", "given", "blocked"];

const seen = (user: Visit) =>
  Promise.all(KINDS.map(async (kind) => (await user.squaresThatAre(kind)).sort()));
const openTab = (user: Visit) => user.page.$eval("section:not([hidden])", ({ id }) => id);

function drawing(seed: number) {
  return <T>(items: T[]) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length] as T;
  };
}

for (const seed of [1, 2, 3, 4]) {
  visiting(`random play ${seed} keeps every given queen and move`, seed % 2 ? PUZZLE : "", async (user) => {
    const draw = drawing(1000 + seed);
    if (seed % 2 === 0) await user.start(seed === 2 ? "puzzle" : "regions");
    const [, given = []] = await seen(user);
    assert.equal(given.length > 0, seed !== 4);
    // The marks after each move, and the tab of each entry in the history.
    const [positions, entries] = [[new Map<string, string>()], ["play"]];
    let [made, entry] = [0, 0];

    async function turnTo(tab: string) {
      if (tab === entries[entry]) return;
      await user.page.click(`nav [href="#${tab}"]`);
      entries.splice(++entry, Infinity, tab);
    }
    async function travel(by: number) {
      if (!entries[entry + by]) return;
      entry += by;
      await user.page.evaluate((by) => history.go(by), by);
    }
    async function move(kind: string) {
      await turnTo("play");
      const square = draw([..."abcd"]) + draw([5, 6, 7, 8]);
      await user.clickSquare(square, kind === "queen" ? "left" : "right");
      if (given.includes(square)) return;
      const marks = new Map(positions[made]);
      if (marks.get(square) === kind) marks.delete(square);
      else marks.set(square, kind);
      positions.splice(++made, Infinity, marks);
    }
    async function wind(label: string, by: number) {
      await turnTo("play");
      await user.page.click(`#${label}`);
      if (positions[made + by]) made += by;
    }
    const actions = {
      queen: () => move("queen"),
      block: () => move("blocked"),
      undo: () => wind("undo", -1),
      redo: () => wind("redo", 1),
      reload: () => user.reload(),
      tab: () => turnTo(draw(["play", "count", "solve", "watch"])),
      back: () => travel(-1),
      forward: () => travel(1),
    };

    const done = [];
    for (let turn = 0; turn < 70; turn++) {
      const action = draw(["queen", "undo", ...Object.keys(actions)]) as keyof typeof actions;
      done.push(action);
      await actions[action]();
      await user.page.waitForSelector(`#${entries[entry]}:not([hidden])`);
      if ((await openTab(user)) !== "play") continue;
      const marks = (kind: string) =>
        [...(positions[made] ?? [])].flatMap(([square, own]) => (own === kind ? [square] : []));
      assert.deepEqual(
        await seen(user),
        [[...given, ...marks("queen")].sort(), given, marks("blocked").sort()],
        done.join(" "),
      );
    }
  });
}

visiting("a new game puts the old one aside, with its moves", PUZZLE, async (user) => {
  await user.clickSquare("h1");
  const before = await seen(user);
  await user.start("empty");
  await user.sees("#standing", /Put down 8/);
  await user.reload();
  await user.press("New…");
  await user.page.click("#earlier button");
  assert.deepEqual(await seen(user), before);
  await user.press("Undo");
  await user.sees("#standing", /^3 of 8/);
});

visiting("keys in the fields leave the board alone", PUZZLE, async (user) => {
  const before = await seen(user);
  await user.page.focus("[name=attacks]");
  await user.page.keyboard.press("Enter");
  await user.press("New…");
  await user.page.focus("#fresh [name=n]");
  await user.page.keyboard.press("ArrowUp");
  await user.press("Cancel");
  assert.deepEqual(await seen(user), before);
});

visiting("an empty 2 x 2 stays empty in its link", "#play?n=2", async (user) => {
  await user.open(await user.link(/board=2/));
  await user.sees("#standing", /Put down 2/);
});

visiting("a link restores a puzzle in progress, and a cut one is refused", "", async (user) => {
  await user.start("regions", "medium");
  await user.press("Hint");
  await user.page.locator("#note button").click();
  const state = () => user.page.$$eval("[role=gridcell]", (cells) => cells.map((cell) => cell.ariaLabel));
  const before = await state();
  await user.press("Share…");
  const link = await user.sees("#share textarea", /^playground.html#play.*regions=/);
  const hash = link.slice(link.indexOf("#"));

  if (!isFirefox) {
    await user.open("", pathToFileURL(await user.saves("Save as a page")).href);
    assert.deepEqual(await state(), before);
  }
  await user.open("");
  await user.paste(link);
  assert.deepEqual(await state(), before);
  for (const length of [4, 15, 50, hash.length - 1]) {
    await user.open(hash.slice(0, length));
    await user.sees("#notice", /link is damaged/);
    await user.sees("#standing", /Put down 8/);
  }
});

visiting(
  "a puzzle that is opened again keeps its moves, and Back closes a dialog",
  "#count",
  async (user) => {
    const follow = () => user.page.evaluate((hash) => location.assign(hash), PUZZLE);
    await follow();
    await user.clickSquare("h1");
    await follow();
    await user.link(/check=.*7Q/);
    await user.sees("#standing", /^4 of 8/);
    await user.press("New…");
    await user.page.evaluate(() => history.go(-2));
    await user.page.waitForSelector("#count:not([hidden])");
    assert.equal(await user.page.$("dialog[open]"), null);
  },
);
