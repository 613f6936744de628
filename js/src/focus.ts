// Keeps keys typed on the board from running notebook commands, such as `d d`.

/** Say whether the notebook may still have this key: to move on, run the cell or save. */
function isForNotebook(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  // In a text field, Shift+Enter is meant as a new line, and what is typed next as more text.
  const isTyping = event.target instanceof Element && event.target.matches("textarea,input");
  if (event.key === "Enter") return event.shiftKey && !command && !event.altKey && !isTyping;
  return command && event.key.toLowerCase() === "s";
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

/** Call `rescue` whenever the control that has the focus is hidden or removed. */
export function keepFocus(root: HTMLElement, rescue: () => void): void {
  let holder: Element | null = null;
  const isGone = (el: Element) => !root.contains(el) || el.closest("[hidden]") !== null;
  const check = () => {
    const now = focused(root);
    if (now && !isGone(now)) return;
    const wasTaken = holder && isGone(holder);
    holder = null;
    if (wasTaken) rescue();
  };
  root.addEventListener("focusin", () => {
    holder = focused(root);
  });
  root.addEventListener("focusout", () => setTimeout(check));
  const watched = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  new MutationObserver(check).observe(root, watched);
}
