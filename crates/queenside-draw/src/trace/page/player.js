// <search-player>: one row of controls for any searches, side by side. All that it shows is a function of `#now`.
(() => {
"use strict";

// In pixels: the least size of text, and the room for a board's numbers.
const LEGIBLE = 11;
const MARGIN = 18;

const range = (length) => [...Array(length).keys()];
const grouped = (number) => number.toLocaleString("en-GB");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));
const sizeOf = (element) => [element.clientWidth, element.clientHeight].map((size) => Math.max(1, size));

function replayOf(record, recorded) {
/* board.js */
  if (record.method === "backtracking") {
/* nodes.js tree.js search.js */
    return replay;
  } else {
/* events.js moves.js */
    return replay;
  }
}

/* side.js */

// The keys that a control keeps while it has the focus.
const OWN_KEYS = { BUTTON: /^ $/, SELECT: /^Arrow(Up|Down)$/, INPUT: /^(Arrow|Home|End)/ };

class SearchPlayer extends HTMLElement {
  // Hears of each step at which the player comes to rest.
  onrest = () => {};
  #root = this.attachShadow({ mode: "open" });
  #sides = [];
  #now = 0;
  #timer = null;
  #awaited = null;
  // What was pressed while searches were awaited.
  #pressed = [];

  #buttons = {
    start: () => this.#jump(0),
    back: () => this.#jump(this.#now - 1),
    play: () => (this.#timer ? this.pause() : this.#play()),
    forward: () => this.#jump(this.#now + 1),
    end: () => this.#jump(Infinity),
  };

  constructor() {
    super();
    this.#root.innerHTML = `/* player.css player.html */`;
    for (const [id, action] of Object.entries(this.#buttons)) this.#part(id).onclick = () => this.#act(action);
    this.#part("slider").oninput = ({ target }) => this.#jump(Number(target.value));
    // Who chose a speed by pointer has done with the list. Who came by Tab has not.
    let isByPointer = false;
    this.addEventListener("pointerdown", () => (isByPointer = true));
    this.addEventListener("keyup", () => (isByPointer = false));
    this.#part("speed").onchange = ({ target }) => {
      if (isByPointer) target.blur();
      if (this.#timer) this.#play();
    };
    new ResizeObserver(() => this.#refit(this.#now)).observe(this.#part("sides"));
  }

  // Shows some records at a step. They may be a promise, and then the controls wait for them.
  async show(records, step) {
    this.#halt();
    this.#awaited = records;
    const arrived = await records;
    if (this.#awaited !== records) return;
    const make = (record) => new Side(record, this.#root.querySelector("template"), (step) => this.#jump(step));
    this.#sides = arrived.map((record, at) => (this.#sides[at]?.record === record ? this.#sides[at] : make(record)));
    this.#part("sides").replaceChildren(...this.#sides.map((side) => side.element));
    this.#part("sides").className = arrived.length > 1 ? "several" : "";
    this.#part("slider").max = this.#last;
    const landmarks = [...new Map(this.#sides.flatMap(({ replay }) => replay.landmarks.map(({ name, key }) => [name, { name, key }]))).values()];
    const button = ({ name, key }) =>
      Object.assign(document.createElement("button"), { textContent: `Next ${name}`, title: key, onclick: () => this.#act(() => this.#seek({ name }, 1)) });
    this.#part("landmarks").replaceChildren(...landmarks.map(button));
    this.#part("landmark-keys").innerHTML = landmarks.map(({ name, key }) => `, <kbd>${key}</kbd> next ${name}`).join("");
    this.#awaited = null;
    this.#refit(step);
    for (const action of this.#pressed.splice(0)) action();
  }

  pause() {
    if (this.#timer) this.#jump(this.#now);
  }

  // Acts on a key that was pressed anywhere, unless it is not the player's.
  press(event) {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    const [focus] = event.composedPath();
    const isOwn = focus.type === "checkbox" ? key === " " : focus.type !== "range" && OWN_KEYS[focus.tagName]?.test(key);
    const { start, back, play, forward, end } = this.#buttons;
    const seek = (wanted, direction) => () => this.#seek(wanted, direction);
    const action = {
      " ": play,
      arrowleft: back,
      arrowright: forward,
      arrowup: seek({ name: "board" }, -1),
      arrowdown: seek({ name: "board" }, 1),
      home: start,
      end,
      s: seek({ key: "S" }, shiftKey ? -1 : 1),
      t: seek({ key: "T" }, shiftKey ? -1 : 1),
    }[key.toLowerCase()];
    if (!action || isOwn || ctrlKey || altKey || metaKey) return;
    event.preventDefault();
    this.#act(action);
  }

  #part(id) {
    return this.#root.getElementById(id);
  }

  get #last() {
    return Math.max(0, ...this.#sides.map((side) => side.last));
  }

  #act(action) {
    if (this.#awaited) this.#pressed.push(action);
    else action();
  }

  #goTo(target) {
    this.#now = Math.max(0, Math.min(this.#last, target));
    this.#part("slider").value = this.#now;
    for (const side of this.#sides) side.draw(this.#now, this.#timer !== null);
  }

  // The first drawing sets the words, which decide how much room the second has.
  #refit(target) {
    this.#goTo(target);
    this.#goTo(target);
  }

  #halt() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#part("play").textContent = "Play";
  }

  #jump(target) {
    this.#halt();
    this.#goTo(target);
    this.onrest(this.#now);
  }

  #play() {
    this.#halt();
    if (this.#now === this.#last) this.#goTo(0);
    const perSecond = Number(this.#part("speed").value);
    const stride = Math.ceil(perSecond / 25);
    this.#part("play").textContent = "Pause";
    const advance = () => (this.#now + stride < this.#last ? this.#goTo(this.#now + stride) : this.#jump(Infinity));
    this.#timer = setInterval(advance, (1000 * stride) / perSecond);
  }

  // Moves to the nearest landmark with that name or key on any side, or else to that end of the record.
  #seek({ name, key }, direction) {
    const tests = this.#sides.flatMap(({ replay: { steps, landmarks, isNewBoard } }) =>
      [{ name: "board", key: null, isAt: isNewBoard }, ...landmarks]
        .filter((landmark) => landmark.name === name || landmark.key === key)
        .map(({ isAt }) => (at) => steps[at] && isAt(steps[at])),
    );
    let target = this.#now + direction;
    while (target > 0 && target < this.#last && !tests.some((isAt) => isAt(target))) target += direction;
    if (tests.length) this.#jump(target);
  }
}

customElements.define("search-player", SearchPlayer);
})();
