import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isFirefox, visiting } from "./visit.ts";

visiting("totals are the published ones", "#count", async (user) => {
  const totals = ["1", "0", "0", "2", "10", "4", "40", "92", "352", "724", "2,680", "14,200", "73,712"];
  totals.push("365,596", "2,279,184", "14,772,512", "95,815,104");
  for (const [at, total] of totals.entries()) {
    await user.fill("#count [name=n]", String(at + 1));
    await user.page.click("#count-form button");
    await user.sees("#total", new RegExp(`^${total} solutions?on the ${at + 1} `));
  }
  await user.open("#count?n=13&torus=1");
  await user.sees("#total", /^4,524 solutions/);
});

visiting("solutions and classes are paged through, and open in Play", "#count?n=8&from=73", async (user) => {
  await user.sees("#total", /12 classes: 1 with 4 boards, 11 with 8 boards/);
  await user.sees("#gallery button", /^84$/);
  await user.press("Next");
  await user.sees("#gallery button:last-child", /^92$/);
  await user.page.select("[name=show]", "classes");
  await user.sees("#gallery h3", /Class 4: 8 boards/);
  await user.page.click("#gallery button");
  await user.page.select("#share select", "columns");
  await user.sees("#share textarea", /^1 5 8 6 3 7 2 4/);
  await user.press("Open in Play");
  await user.sees("#play:not([hidden]) #standing", /Solved! 8/);
});

visiting("a long count shows progress, stops, and leaves the page working", "#count?n=22", async (user) => {
  await user.sees("#counting .busy", /\d of /);
  // It shows only once the job has lasted a moment.
  await user.page.locator("#counting button").setVisibility("visible").click();
  await user.sees("#counting .message", /Stopped/);
  await user.fill("#count [name=n]", "9");
  await user.page.click("#count-form button");
  await user.sees("#total", /^352 /);
});

visiting("a large board is solved, and an impossible one is not", "#solve?n=1000000", async (user) => {
  await user.sees("#solved", /1,000,000 queens/);
  await user.page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
  await user.open("#solve?n=8&method=first");
  await user.press("Open in Play");
  await user.sees("#standing", /Solved! 8/);
  assert.deepEqual(await user.squaresThatAre("queen"), ["a8", "e7", "h6", "f5", "c4", "g3", "b2", "d1"]);
  await user.open("#solve?n=3");
  await user.sees("#solve .message", /No solution/);
});

visiting("every study gives a chart and a table", "#study?from=8&to=8", async (user) => {
  await user.sees("#findings td", /^2,?057$/);
  for (const topic of await user.page.$$eval("[name=topic] option", (all) => all.map(({ value }) => value))) {
    await user.open(`#study?topic=${topic}&from=8&to=9&runs=3`);
    await user.sees("#findings td", /^9$/);
    await user.page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
  }
});

visiting("a size past a limit, or a bad link, gets a message", "", async (user) => {
  for (const [hash, message] of [
    ["#count?n=23", /from 1 to 22/],
    ["#count?n=8.5", /whole number/],
    ["#solve?n=1e12", /from 1 to 10,000,000/],
    ["#solve?n=5000&method=first", /5,?000/],
    ["#watch?n=33", /from 1 to 32/],
    ["#study?from=4&to=25", /hours/],
    ["#study?from=1&to=1000000", /at most 1,?000 sizes/],
    ["#play?n=65", /from 1 to 64/],
    ["#play?board=<b>", /damaged/],
    ["#count?n=<b>x</b>", /n cannot be “<b>x<\/b>”/],
    ["#count?size=8", /no setting called “size”/],
    ["#constructor", /no tab/],
  ] as const) {
    await user.open(hash);
    await user.sees(".message, #note", message);
  }
});

visiting("the pager stops at the last page", "#count?from=1000", async (user) => {
  await user.sees("#gallery button:last-child", /^92$/);
  await user.link(/from=85/);
  await user.press("Previous");
  await user.sees("#gallery button:first-child", /^73$/);
});

visiting("a link and a job take only the settings that were run", "#count?n=9", async (user) => {
  await user.fill("#count [name=n]", "11");
  await user.sees("#gallery button", /^12$/);
  await user.press("Next");
  await user.sees("#gallery button", /^24$/);
  await user.press("Share…");
  await user.sees("#share textarea", /^playground.html#count\?check=\w+&n=9&from=13$/);
});

visiting("a seed is not looked at once its field is hidden", "#solve?seed=", async (user) => {
  await user.sees("#solve .message", /“Seed” must be/);
  await user.page.select("#solve select", "construct");
  await user.sees("#solved", /1,000 queens/);
  await user.open("#study?seed=&from=8&to=8");
  await user.sees("#findings td", /^2,057$/);
  await user.open("#watch?seed=");
  await user.watches(".outcome", /92 solutions/);
});

visiting(
  "short runs get a time, and the table is saved",
  "#study?topic=methods&from=8&to=8&runs=2",
  async (user) => {
    await user.sees("#findings td", /µs/);
    const times = await user.page.$$eval("#findings td:last-child", (cells) =>
      cells.map((cell) => cell.textContent),
    );
    assert.deepEqual([times.length, times.filter((time) => time.startsWith("0.0 "))], [13, []]);
    if (isFirefox) return;
    const lines = readFileSync(await user.saves("Save the table"), "utf8").split("\n");
    assert.match(`${lines[0]}\n${lines[3]}`, /^n,method,runs,.*\n8,backtrack,1,1,100,114,nodes,[\d.e-]+$/);
  },
);
