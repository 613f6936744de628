// The anywidget entry point of an invitation in a cell. It asks for the link, which is never saved.

import { fill, h } from "../dom";
import type { LinkView } from "../protocol";

/** An invitation that has ended has no link. */
interface Card {
  title: string;
  link: LinkView | null;
}

interface Model {
  send(content: string): void;
  on(event: "msg:custom", listener: (card: Card) => void): void;
  off(event: "msg:custom", listener: (card: Card) => void): void;
}

const WAITING = "An invitation's link is shown only while the kernel that made it is running.";

function details(link: LinkView): HTMLElement[] {
  const style = "color:var(--jp-content-link-color);text-decoration:underline";
  const attributes = { href: link.url, target: "_blank", rel: "noreferrer", style };
  const wayOut = link.lan ? "" : ' For other devices, use host="lan".';
  return [
    h("div", "", {}, h("a", "", attributes, link.url)),
    h("p", "", {}, link.advice + wayOut),
    h("img", "", { src: link.code, alt: "The link as a QR code" }),
  ];
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const root = h(
    "div",
    "invitation-card",
    { style: "color:var(--jp-content-font-color1)" },
    WAITING,
  );
  let shown = "";

  function draw(card: Card): void {
    // The same link may be sent again while somebody is selecting it.
    if (shown === JSON.stringify(card)) return;
    shown = JSON.stringify(card);
    const rest = card.link ? details(card.link) : [": ended"];
    fill(root, h("strong", "", {}, card.title), ...rest);
  }

  el.append(root);
  model.on("msg:custom", draw);
  try {
    model.send("link");
  } catch {
    // The widget was restored from a saved notebook, and has no kernel.
  }
  return () => model.off("msg:custom", draw);
}

export default { render };
