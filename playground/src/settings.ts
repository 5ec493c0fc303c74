// A tab's named fields declare its settings, with their defaults and their limits. What is typed in
// one is a draft until it is put to use, and jobs and links see only the state.

import { find } from "./dom.ts";
import { configure, state, type Tab, type Values } from "./state.ts";
import { grouped } from "./words.ts";

type Field = HTMLInputElement | HTMLSelectElement;

const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";
const typed = (field: Field) => (isCheckbox(field) ? String(Number(field.checked)) : field.value);
const fieldsOf = (within: Element) => [...within.querySelectorAll<Field>("input[name], select[name]")];

export const freshSeed = () => Math.floor(Math.random() * 1_000_000);

/** What is typed in the fields of a form. Text that is no number must not pass for an empty field. */
export function drafts(form: Element): Values {
  return Object.fromEntries(
    fieldsOf(form).map((field) => [field.name, field.validity.badInput ? "NaN" : typed(field)]),
  );
}

/** Throws, with the field's limits, unless the text is a whole number within them. */
export function wholeNumber(text: string, { min, max, labels, name }: HTMLInputElement): number {
  const number = Number(text);
  if (text !== "" && Number.isInteger(number) && number >= Number(min) && number <= Number(max))
    return number;
  const label = labels?.[0]?.firstChild?.textContent?.trim() || name;
  throw new Error(`“${label}” must be a whole number from ${grouped(min)} to ${grouped(max)}`);
}

export class Settings {
  readonly tab: Tab;
  readonly #fields: Map<string, Field>;
  readonly #defaults: Values;
  #shown: Values;

  constructor(tab: Tab) {
    const section = find(`#${tab}`);
    this.tab = tab;
    this.#fields = new Map(fieldsOf(section).map((field) => [field.name, field]));
    this.#defaults = this.#shown = drafts(section);
  }

  text(name: string): string {
    return state.settings[this.tab]?.[name] ?? this.#defaults[name] ?? "";
  }

  texts(...names: string[]): string[] {
    return names.map((name) => this.text(name));
  }

  isOn(name: string): boolean {
    return this.text(name) === "1";
  }

  number(name: string, text = this.text(name)): number {
    return wholeNumber(text, this.#fields.get(name) as HTMLInputElement);
  }

  optionalNumber(name: string): number | undefined {
    return this.text(name) === "" ? undefined : this.number(name);
  }

  /** Puts to use what is typed in a form, and some other values. */
  take(form: Element, others: Values = {}): void {
    configure(this.tab, { ...drafts(form), ...others });
  }

  /** Those that are not at their defaults. Links leave the others out, so a default must not change. */
  changed(): [string, string][] {
    return Object.entries(state.settings[this.tab] ?? {}).filter(
      ([name, value]) => value !== this.#defaults[name],
    );
  }

  /** Throws unless there is such a field, and it could hold this. Limits are left to the job. */
  check(name: string, value: string): void {
    const field = this.#fields.get(name);
    if (!field) throw new Error(`there is no setting called “${name.slice(0, 40)}”`);
    if (field.type === "text") return;
    const choices =
      field instanceof HTMLSelectElement ? [...field.options].map(({ value }) => value) : ["0", "1"];
    if (field.type === "number" ? value === "NaN" || Number.isFinite(Number(value)) : choices.includes(value))
      return;
    throw new Error(`${name} cannot be “${value.slice(0, 40)}”`);
  }

  /** Writes the settings that have changed into their fields, and leaves the other drafts alone. */
  show(): void {
    const now = { ...this.#defaults, ...state.settings[this.tab] };
    for (const [name, field] of this.#fields) {
      const value = now[name] ?? "";
      if (value === this.#shown[name] || value === typed(field) || value === "NaN") continue;
      if (isCheckbox(field)) field.checked = value === "1";
      else field.value = value;
    }
    this.#shown = now;
  }
}

export function onSubmit(form: HTMLElement, action: () => void): void {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}
