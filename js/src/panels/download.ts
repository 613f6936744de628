// Saving a file that the kernel makes.

import type { Link } from "../link";
import type { Intent } from "../protocol";

export function download(link: Link, intent: Intent): void {
  link.ask(intent, ({ file: [name, text] = ["", ""] }) => {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
