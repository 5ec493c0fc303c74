// One search in the player: its figures, its words and its three drawings.

class Side {
  constructor(record, template, jump) {
    const [about, recorded] = (this.record = record);
    this.replay = replayOf(about, recorded);
    this.last = this.replay.steps.length - 1;
    this.element = template.content.firstElementChild.cloneNode(true);
    // A small tree is worth seeing whole.
    this.element.classList.toggle("small", about.n <= 5 && about.method === "backtracking");
    this.part(".title").textContent = about.title;
    this.part(".techniques").textContent = `with ${listed(about.techniques)}`;
    this.part(".outcome").textContent = about.result;
    this.part(".cut-short").textContent = about.cutShort ? `Only the first ${this.replay.extent} are recorded.` : "";
    this.part("canvas").onclick = ({ offsetX, offsetY, target }) => jump(this.replay.stepAt([offsetX, offsetY], sizeOf(target)));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  // A search that has ended waits at its end for a longer one.
  draw(now, isPlaying) {
    const [at, { n, cutShort }] = [Math.min(now, this.last), this.record[0]];
    const [width, height] = sizeOf(this.part(".first div"));
    const unit = Math.max(1, Math.min((width - MARGIN) / n, (height - MARGIN) / n, height / (n + 0.9)));
    const [left, top] = [MARGIN / unit, Math.max(MARGIN / unit, 0.85)];
    const { board, detail, captions, reason, tone, totals } = this.replay.view(at, unit);
    for (const [drawing, markup] of [[".board", board], [".detail", detail]]) {
      this.part(drawing).setAttribute("viewBox", `${-left} ${-top} ${n + left + 0.05} ${n + top + 0.05}`);
      this.part(drawing).innerHTML = markup;
    }
    this.element.querySelectorAll("figure").forEach((figure, index) => {
      figure.lastElementChild.innerHTML = captions[index];
      figure.querySelector("[role]").ariaLabel = figure.lastElementChild.textContent;
    });
    const total = ([name, value, whole]) =>
      `<div><dt>${name}</dt><dd class="${name.toLowerCase()}"><b>${grouped(value)}</b>${whole ? ` of ${grouped(whole)}` : ""}</dd></div>`;
    this.part(".totals").innerHTML = totals.map(total).join("");
    const ending = cutShort ? " The record ends here, but the search does not." : " The search is over.";
    // A screen reader could not keep up with play.
    const ariaLive = isPlaying ? "off" : "polite";
    Object.assign(this.part(".reason"), { ariaLive, textContent: reason + (at === this.last ? ending : ""), className: `reason ${tone}` });
    this.replay.drawOverview(this.part("canvas"), at);
  }
}
