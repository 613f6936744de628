// Making and updating elements by hand, as the grid does.
// Text always goes in as text, never as HTML.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null>;

/** Put a prefix on each class name, because a widget's style sheet is global. */
function prefixed(names: string): string {
  return names.replace(/\S+/g, "iso-$&");
}

/** Set the attributes that differ from those last set here. `null` removes one. */
export function set(el: Element & { isoSet?: Attributes }, attributes: Attributes): void {
  el.isoSet ??= {};
  for (const name in attributes) {
    const value = attributes[name] ?? null;
    if (value === (el.isoSet[name] ?? null)) continue;
    el.isoSet[name] = value;
    if (value === null) el.removeAttribute(name);
    // A strict content security policy forbids the attribute, but not the property.
    else if (name === "style") (el as HTMLElement).style.cssText = `${value}`;
    else el.setAttribute(name, `${value}`);
  }
}

export function fill(el: Element, ...children: Child[]): void {
  el.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

function dress<E extends Element>(
  el: E,
  names: string,
  attributes: Attributes,
  inside: Child[],
): E {
  set(el, { class: prefixed(names) || null, ...attributes });
  if (inside.length) fill(el, ...inside);
  return el;
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  names = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return dress(document.createElement(tag), names, attributes, children);
}

export function svg(tag: string, names = "", attributes: Attributes = {}, ...children: Child[]) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return dress(el, names, attributes, children);
}

export function div(names: string, ...children: Child[]): HTMLDivElement {
  return h("div", names, {}, ...children);
}

export function span(names: string, ...children: Child[]): HTMLSpanElement {
  return h("span", names, {}, ...children);
}

export function button(names: string, press: () => void, ...children: Child[]): HTMLButtonElement {
  const el = h("button", `button ${names}`, { type: "button" }, ...children);
  el.addEventListener("click", press);
  return el;
}

export function show(el: Element, shown: unknown): void {
  set(el, { hidden: shown ? null : "" });
}

export function flag(el: Element, name: string, on: unknown): void {
  el.classList.toggle(`iso-${name}`, Boolean(on));
}

export function write(el: Element, text: string): void {
  if (el.textContent !== text) el.textContent = text;
}

/** Make a function that says whether its arguments differ from those of its last call. */
export function changes(): (...values: unknown[]) => boolean {
  let last = "";
  return (...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
}
