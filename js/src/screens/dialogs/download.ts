// Saving a file that the kernel makes.

import { h } from "../../dom";
import type { Link } from "../../link";
import type { Intent } from "../../protocol";

export function download(link: Link, intent: Intent): void {
  link.ask(intent, ({ file }) => file && saveFile(...file));
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  const anchor = h("a", "", { href, download: name, hidden: "" });
  // VS Code sees a download only if its anchor is in the document.
  document.body.append(anchor);
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
