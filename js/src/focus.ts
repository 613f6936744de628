// Keeps keys typed on the board from running notebook commands, such as `d d`.

/** Say whether the notebook may still have this key: to move on, run the cell, save or escape. */
function isForNotebook(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  // In a text field, Shift+Enter is meant as a new line, and what is typed next as more text.
  const isTyping = event.target instanceof Element && event.target.matches("textarea,input");
  if (event.key === "Enter") return event.shiftKey && !command && !event.altKey && !isTyping;
  if (event.key === "Escape") return !event.defaultPrevented;
  return event.key === "Tab" || (command && event.key.toLowerCase() === "s");
}

export function shieldKeys(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => {
    if (!isForNotebook(event)) event.stopPropagation();
  });
}

export function focused(within: Element): Element | null {
  const active = (within.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement;
  return active && within.contains(active) ? active : null;
}

/** Run an update. If it hides or removes the control that has the focus, call `rescue`. */
export function keepingFocus(root: HTMLElement, update: () => void, rescue: () => void): void {
  const before = focused(root);
  update();
  const after = focused(root);
  if (before && (!after || after.closest("[hidden],[inert]"))) rescue();
}
