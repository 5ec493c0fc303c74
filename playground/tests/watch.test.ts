import assert from "node:assert/strict";
import { visiting } from "./visit.ts";

const BOTH = "other-method=backtrack&other-forward-check=1";

visiting("every method is replayed", "#watch", async (user) => {
  for (const method of ["hill-climbing", "min-conflicts", "annealing", "genetic", "backtrack"]) {
    await user.page.select("#watch [name=method]", method);
    await user.watches(".title", new RegExp(method.slice(0, 4)));
  }
});

visiting(
  "two searches share their controls, and a link keeps the step",
  `#watch?n=6&${BOTH}`,
  async (user) => {
    await user.watches(".techniques", /forward checking/, 2);
    await user.page.keyboard.press("ArrowRight");
    await user.watches(".reason", /strikes out 10 squares/, 2);
    assert.equal((await user.page.$$("search-player >>> .struck")).length, 10);
    await user.page.keyboard.press("s");
    await user.watches(".reason", /^Solution 1/, 2);
    await user.open(await user.link(/step=\d\d/));
    await user.watches(".reason", /^Solution 1/, 2);
    await user.page.keyboard.press("End");
    await user.watches(".nodes", /^153 of 153$/);
    await user.watches(".reason", /search is over/, 2);
  },
);

visiting(
  "the totals are those of the whole search",
  `#watch?n=20&first=1&other-first=1&${BOTH}`,
  async (user) => {
    await user.watches(".result", /took 199,636 nodes. Only the first 4,771/);
    await user.watches(".nodes", /of 84,401$/, 2);
  },
);

visiting("the click that leaves the size is not lost", "#watch", async (user) => {
  await user.watches(".title", /^8 /);
  await user.page.click("#watch [name=n]", { count: 3 });
  await user.page.keyboard.type("10");
  await user.page.click("search-player >>> #play");
  await user.watches(".title", /^10 /);
  await user.watches(".nodes", /^[2-9] of 35,539/);
});

visiting(
  "a climb jumps to where it is stuck, and a birth is shown",
  "#watch?method=hill-climbing&other-method=genetic",
  async (user) => {
    await user.watches(".title", /hill/);
    await user.page.keyboard.press("t");
    await user.watches(".reason", /^Stuck/);
    await user.watches(".detail", /First parent.*Second parent.*After crossover.*After mutation/, 2);
    await user.page.keyboard.press("End");
    const [, steps] = /in (\d+) steps/.exec(await user.watches(".outcome", /Solved/)) ?? [];
    await user.watches(".steps", new RegExp(`^${steps} of ${steps}$`));
  },
);

visiting(
  "a climb starts where it is told",
  "#watch?method=hill-climbing&start=1+3+5+7+2+4+6+8&restarts=0",
  async (user) => {
    await user.watches(".outcome", /^Gave up after 0 steps/);
    await user.fill("#watch [name=start]", "1 3 x");
    await user.page.focus("#watch [name=start]");
    await user.page.keyboard.press("Enter");
    await user.sees("#watch .message", /\w/);
  },
);
