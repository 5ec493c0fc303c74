import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { ADDRESS } from "./browser.ts";
import { isFirefox, visiting } from "./visit.ts";

const SCREENS = [
  ["#play?board=1Q4/3Q2/6/!5/1Q4/6", "#outlook"],
  ["#watch?other-method=annealing", "search-player >>> .queen"],
  ["#play?regions=AAAB%0ACABB%0ACCDB%0ACDDD", "#outlook"],
  ["#count?show=classes", "#gallery button"],
  ["#solve", "#solution img"],
  ["#study?from=4&to=8", "#findings td"],
] as const;

test("the file is under 2 MB", () => assert.ok(statSync(new URL(ADDRESS)).size < 2_000_000));

visiting("the copy in the repository runs, and bears the version", "", async (user) => {
  const version = /^version = "(.*)"/m.exec(readFileSync(new URL("../Cargo.toml", ADDRESS), "utf8"))?.[1];
  await user.open("#count?n=15", new URL("../playground.html", ADDRESS).href);
  await user.sees("#total", /^2,279,184 /);
  assert.equal(await user.sees("h1", /queenside/), `queenside ${version}`);
});

visiting("every screen fits a phone", "", async (user) => {
  await user.page.setViewport({ width: 360, height: 640 });
  for (const [hash, ready] of SCREENS) {
    await user.open(hash);
    await user.page.waitForSelector(ready);
    const overflow = await user.page.$eval("html", (page) => page.scrollWidth - page.clientWidth);
    assert.ok(overflow <= 0, `${hash} is ${overflow} px too wide`);
  }
});

visiting("two searches fit a projector, and their figures can be read", "", async (user) => {
  await user.page.setViewport({ width: 1280, height: 720 });
  for (const query of ["other-method=backtrack&n=12", "method=hill-climbing&other-method=genetic&n=20"]) {
    await user.open(`#watch?${query}&step=30`);
    await user.watches(".reason", /\w/, 2);
    assert.equal(await user.page.$eval("html", (page) => page.scrollHeight), 720, query);
    const heights = await user.page.$$eval("search-player >>> text", (all) =>
      all.filter((text) => text.textContent).map((text) => text.getBoundingClientRect().height),
    );
    assert.ok(heights.length > 20 && Math.min(...heights) >= 11, `${query}: ${Math.min(...heights)} px`);
  }
});

// Only Chromium can be told to pretend to a touch screen or a dark setting.
if (!isFirefox) {
  visiting("a phone shows a hint with its square, on a large board too", "", async (user) => {
    await user.page.setViewport({ width: 390, height: 664, hasTouch: true, isMobile: true });
    await user.open(`#play?board=${"32/".repeat(31)}${"!".repeat(31)}1`);
    await user.press("Hint");
    await user.sees("#note", /af1/);
    for (const part of ["#note p", '[aria-label="af1, in the hint"]']) {
      const isInSight = await user.page.$eval(part, (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === element;
      });
      assert.ok(isInSight, part);
    }
  });

  visiting("a tap puts down a queen", "", async (user) => {
    await user.page.setViewport({ width: 360, height: 640, hasTouch: true, isMobile: true });
    await (await user.page.waitForSelector('[aria-label="c5"]'))?.tap();
    await user.sees("#standing", /1 of 8/);
    assert.deepEqual(await user.squaresThatAre("queen"), ["c5"]);
  });
}

for (const scheme of isFirefox ? ["light"] : ["light", "dark"]) {
  visiting(`axe finds no barrier on any ${scheme} screen`, "", async (user) => {
    if (scheme === "dark")
      await user.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    for (const [hash, ready] of SCREENS) {
      await user.open(hash);
      await user.page.waitForSelector(ready);
      await user.page.evaluate(axe.source);
      const barriers = await user.page.evaluate(async () => {
        const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
        return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
      });
      assert.deepEqual(barriers, [], hash);
    }
  });
}

visiting("links in the format of 0.1.1 open as they did", "", async (user) => {
  for (const [hash, part, text] of [
    [
      "#play?check=1vgk2jk&n=99&grade=hard&attacks=0&outlook=1&board=3Q4/8/Q7/2Q5/8/8/8/1%216&given=3Q4/8/Q7/8/8/8/8/8",
      "#standing",
      /^3 of 8/,
    ],
    ["#play?check=e1vvs4&n=2&grade=easy&attacks=1&outlook=1&board=2/2", "#standing", /^Put down 2/],
    [
      "#watch?check=vcm2zg&n=6&seed=1&together=0&step=3&method=backtrack&pruning=1&forward-check=0&fewest=0&middle-out=0&half=0&parity=0&first=0&torus=0&other-method=backtrack&other-pruning=1&other-forward-check=1&other-fewest=0&other-middle-out=0&other-half=0&other-parity=0&other-first=0&other-torus=0",
      "search-player >>> article + article .reason",
      /^Cut row 2, column 2/,
    ],
    [
      "#watch?check=efxd0k&n=8&seed=7&together=1&step=0&method=genetic&population=20&other-method=none",
      "search-player >>> .techniques",
      /20 permutations.*penalty crossover and seed 7/,
    ],
    ["#count?check=1lk43cp&n=10&torus=0&show=classes&from=5", "#gallery h3", /^Class 5/],
    ["#solve?check=avyyon&n=30&method=construct&seed=1", "#solved", /^30 queens/],
    ["#study?check=sqtsib&topic=symmetry&from=6&to=8&step=2&seed=0", "#findings td", /^92$/],
  ] as const) {
    await user.open(hash);
    await user.sees(part, text);
    await user.sees("#notice", /^$/);
  }
});
