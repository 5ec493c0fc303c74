import assert from "node:assert/strict";
import { visiting } from "./visit.ts";

visiting("attacks and the ways to finish follow each move, and undo", "", async (user) => {
  await user.sees("#outlook", /in 92 ways/);
  await user.clickSquare("b4");
  await user.clickSquare("d5");
  await user.sees("#outlook", /in 2 ways/);
  await user.clickSquare("d1");
  await user.sees("#standing", /3 of 8 queens, with 1 attacking pair\./);
  await user.sees("#outlook", /Dead end/);
  await user.press("Why?");
  await user.sees("#note", /d5 and d1/);
  await user.press("Undo");
  await user.sees("#outlook", /in 2 ways/);
  await user.press("Redo");
  await user.sees("#outlook", /Dead end/);
  await user.press("Undo");
  await user.press("Finish it");
  await user.sees("#standing", /Solved/);
  const queens = await user.squaresThatAre("queen");
  assert.ok(queens.length === 8 && queens.includes("b4") && queens.includes("d5"));
});

visiting("the keyboard, the right button and the block tool all work", "#play?n=4", async (user) => {
  await user.sees("#outlook", /in 2 ways/);
  await user.page.focus('[role=gridcell][tabindex="0"]');
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "Home", "b"] as const) {
    await user.page.keyboard.press(key);
  }
  await user.clickSquare("d1", "right");
  await user.press("Block");
  await user.clickSquare("c1");
  await user.sees("#outlook", /Dead end/);
  assert.deepEqual(await user.squaresThatAre("queen"), ["b4"]);
  assert.deepEqual(await user.squaresThatAre("blocked"), ["a3", "c1", "d1"]);
});

visiting("hints alone solve a puzzle, whose queens stay put", "#play?grade=hard", async (user) => {
  await user.press("New puzzle");
  await user.sees("#outlook", /in 1 way\./);
  const [given] = await user.squaresThatAre("given");
  await user.clickSquare(given ?? "no given queen");
  await user.sees("#note", /part of the puzzle/);

  while (!(await user.sees("#status", /in 1 way\.|Solved/)).includes("Solved")) {
    await user.press("Hint");
    await user.page.locator("#note button").click();
  }
  assert.equal((await user.squaresThatAre("queen")).length, 8);
});

visiting("a board comes in by any notation, and goes out by any", "", async (user) => {
  for (const text of ["2 4 1 3", "\ufeff.Q..\r\n...Q\r\nQ...\r\n..Q.\r\n", "1Q2/3Q/Q3/2Q1", "b4 d3 a2 c1"]) {
    await user.paste(text);
    await user.sees("#standing", /Solved! 4/);
    assert.deepEqual(await user.squaresThatAre("queen"), ["b4", "d3", "a2", "c1"]);
    await user.press("Clear");
    await user.sees("#standing", /Put down/);
  }
  await user.paste("1Q2/4/4/!3");
  await user.sees("#standing", /1 of 4/);
  await user.press("Share…");
  await user.sees("#share textarea", /^file:.*#play\?check=/);
  await user.page.select("#share select", "svg");
  await user.sees("#share textarea", /^<svg/);
  await user.page.select("#share select", "squares");
  await user.sees("#share textarea", /^$/);
  await user.sees("#share .task", /no place for blocked squares/);
});

visiting("bad text gets a message, and stays text", "", async (user) => {
  for (const [text, message] of [
    ['1 2 <img src=x onerror="document.title=1"> 3', /\w/],
    ["", /\w/],
    [Array.from({ length: 65 }, (_, at) => at).join(" "), /65 rows, and Play takes 1 to 64/],
    ["1 ".repeat(100_001), /more text than/],
  ] as const) {
    await user.paste(text);
    await user.sees("#paste .message", message);
    await user.press("Cancel");
  }
  assert.equal(await user.page.$("img"), null);
  await user.sees("#standing", /Put down 8/);
});

visiting("a link restores a puzzle in progress, and a cut one is refused", "", async (user) => {
  await user.press("New puzzle");
  await user.sees("#outlook", /in 1 way\./);
  await user.press("Hint");
  await user.page.locator("#note button").click();
  await user.sees("#outlook", /in 1 way\./);
  const state = () => Promise.all(["queen", "given"].map((kind) => user.squaresThatAre(kind)));
  const before = await state();
  await user.press("Share…");
  const { hash } = new URL(await user.sees("#share textarea", /given=\w/));

  await user.open(hash);
  await user.sees("#outlook", /in 1 way\./);
  assert.deepEqual(await state(), before);
  for (const length of [4, 15, 50, hash.length - 1]) {
    await user.open(hash.slice(0, length));
    await user.sees("#notice", /link is damaged/);
    await user.sees("#standing", /Put down 8/);
  }
});
