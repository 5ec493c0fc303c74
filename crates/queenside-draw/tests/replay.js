// Works the trace page as a reader would, and leaves what it saw for searching.rs.
{
  const seen = [];
  const byId = (id) => document.getElementById(id);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const look = () =>
    seen.push({
      step: Number(byId("slider").value),
      queens: all("#board .queen").map((queen) => Number(queen.dataset.column)),
      attacked: all("#board .dot").length,
      path: all("#path circle.live").length,
      nodes: Number(byId("nodes").textContent.replaceAll(",", "")),
      solutions: Number(byId("solutions").textContent),
      reason: byId("reason").textContent,
      cutShort: !byId("cut-short").hidden,
    });

  look();
  const last = Number(byId("slider").max);
  for (let step = 0; step < last; step++) press("ArrowRight"), look();
  for (let step = 0; step < last; step++) byId("back").click(), look();
  press("s"), look();
  byId("slider").value = 7;
  byId("slider").dispatchEvent(new Event("input")), look();
  press("End"), look();
  press("Home"), press(" ");
  setTimeout(() => (byId("play").click(), look()), 1100);
  setTimeout(() => {
    look();
    document.body.textContent = `SEEN${JSON.stringify(seen)}SEEN`;
  }, 3000);
}
