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
  await user.press("Answer");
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

for (const [kind, grade] of [
  ["puzzle", "expert"],
  ["regions", "hard"],
] as const) {
  visiting(`hints alone solve a new ${grade} game of the kind ${kind}`, "", async (user) => {
    await user.start(kind, grade);
    await user.sees("#grade", new RegExp(`^${grade} puzzle, difficulty \\d`));
    while (!(await user.sees("#status", /in 1 way\.|Solved/)).includes("Solved")) {
      await user.press("Hint");
      await user.page.locator("#note button").click();
    }
    assert.equal((await user.squaresThatAre("queen")).length, kind === "puzzle" ? 10 : 8);
  });
}

const THREE = "3Q4/8/Q7/2Q5/8/8/8/8";

visiting(
  "a dead end blames the player, and given queens stay put",
  `#play?board=${THREE}&given=${THREE}`,
  async (user) => {
    await user.clickSquare("d8");
    await user.sees("#note", /part of the puzzle/);
    await user.clickSquare("b1");
    await user.press("Why?");
    await user.sees("#note", /column e has no square left.*Take back the queen on b1/is);
    await user.press("Take back");
    await user.sees("#standing", /^3 of 8/);
  },
);

visiting("a hint's block goes with the queens that it rests on", `#play?board=${THREE}`, async (user) => {
  await user.clickSquare("h8", "right");
  await user.press("Hint");
  await user.press("Block them");
  await user.open(await user.link(/hinted/));
  await user.clickSquare("h7", "right");
  await user.clickSquare("h7", "right");
  assert.deepEqual(await user.squaresThatAre("blocked"), ["h8", "b1", "h1"]);
  await user.clickSquare("c5");
  assert.deepEqual(await user.squaresThatAre("blocked"), ["h8"]);
});

visiting("a drag with the block tool marks each square that it crosses", "", async (user) => {
  await user.paste("AAAB\nCABB\nCCDB\nCDDD");
  await user.sees("#grade", /Not exactly one answer/);
  await user.press("Block");
  await user.page.hover('[aria-label="a4, region A"]');
  await user.page.mouse.down();
  for (const square of ["b4", "c4"]) await user.page.hover(`[aria-label^="${square},"]`);
  await user.page.mouse.up();
  assert.deepEqual(await user.squaresThatAre("blocked"), ["a4", "b4", "c4"]);
});

visiting("a list of boards is offered, and squares go on the open board", "", async (user) => {
  await user.paste("b4 d3");
  await user.sees("#note", /gives no size/);
  await user.sees("#standing", /^2 of 8/);
  await user.paste('[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]');
  await user.press("Board 2");
  assert.deepEqual(await user.squaresThatAre("queen"), ["c4", "a3", "d2", "b1"]);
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
  await user.sees("#share textarea", /^playground.html#play\?check=/);
  await user.page.select("#share select", "svg");
  await user.sees("#share textarea", /^<svg/);
  await user.page.select("#share select", "squares");
  await user.sees("#share textarea", /^$/);
  await user.sees("#share .message", /no place for blocked squares/);
  assert.ok(await user.page.$("#share-copy[hidden]"));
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
