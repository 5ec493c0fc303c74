// Finding and making elements. Text goes in as text nodes, and never as markup.

/** The page as it came. Whatever changes it imports this file, and so runs later. */
export const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

type Attributes = Record<string, string | number>;
type Child = Node | string;

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(html("button", { type: "button" }, label), { onclick: onClick });
}

/** An image cannot run scripts or restyle the page, whatever the SVG holds. */
export const imageAddress = (source: string) => `data:image/svg+xml,${encodeURIComponent(source)}`;

export function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text: string, pressed: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Error("the browser did not let the page copy; select the text, and copy it");
  }
  pressed.textContent = "Copied";
}
