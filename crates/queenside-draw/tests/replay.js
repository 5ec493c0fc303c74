// Works the trace page as a reader would, and leaves what it saw for page.rs.
const READERS = (() => {
  const seen = [];
  const root = player.shadowRoot;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const byId = (id) => root.querySelector(`#${id}, .${id}`);
  // Whether the page left the key to the browser.
  const press = (key, type = "keydown") =>
    (root.activeElement ?? document.body).dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, composed: true, cancelable: true }));
  const position = () => Number(byId("slider").value);
  const total = (id) => Number(byId(`${id} b`)?.textContent.replaceAll(",", ""));
  const last = () => Number(byId("slider").max);
  const finish = () => (document.body.textContent = `SEEN${JSON.stringify(seen)}SEEN`);
  const look = () =>
    seen.push({
      step: position(),
      queens: all(".board .queen").map(({ dataset }) => [Number(dataset.row), Number(dataset.column)]),
      attacked: all(".board .dot, .board .struck").length,
      barred: all(".board .hatch").length,
      rays: all(".board .ray").length,
      path: all(".detail .node.live").length,
      best: all(".detail .best").length,
      nodes: total("nodes"),
      solutions: total("solutions"),
      reason: byId("reason").textContent,
      result: byId("outcome").textContent,
      cutShort: byId("cut-short").textContent !== "",
    });

  function stepThrough() {
    look();
    for (let step = 0; step < last(); step++) press("ArrowRight"), look();
  }

  function bothWays() {
    stepThrough();
    for (let step = 0; step < last(); step++) byId("back").click(), look();
    press("s"), look();
    byId("slider").value = 7;
    byId("slider").dispatchEvent(new Event("input")), look();
    press("End"), look();
    press("Home"), press(" ");
    setTimeout(() => (byId("play").click(), look()), 1100);
    setTimeout(() => (look(), finish()), 3000);
  }

  function controls() {
    const boardPlaces = new Set();
    const tree = root.querySelector("canvas");
    const { left, right, bottom } = tree.getBoundingClientRect();
    const clicked = new Set();
    for (let x = left; x < right; x++) {
      tree.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: bottom - 9 }));
      clicked.add(Number(byId("reason").textContent.match(/^Solution (\d+)/)?.[1]));
    }
    const clickedSolutions = [...clicked].filter(Boolean);
    for (const key of ["End", "Home", ...Array(60).fill("ArrowRight"), "Home"]) {
      press(key), boardPlaces.add(byId("board").getBoundingClientRect().top);
    }
    byId("speed").focus(), byId("speed").dispatchEvent(new Event("change")), press("ArrowRight");
    const stepAfterSpeed = position();
    byId("back").focus();
    const spaceIsLeftToButton = press(" ") && press(" ", "keyup");
    const controlsInSight = [0, 1e4].map((y) => {
      scrollTo(0, y);
      const { top, bottom } = byId("controls").getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight + 1;
    });
    seen.push({ clickedSolutions, stepAfterSpeed, spaceIsLeftToButton, controlsInSight, boardPlaces: boardPlaces.size });
    finish();
  }

  return { forwards: () => (stepThrough(), finish()), bothWays, controls };
})();
