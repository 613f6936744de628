// The anywidget entry point of the grid alone.

import { Choices } from "../board/choices";
import { onlyIf } from "../board/keys";
import { flag } from "../dom";
import { type Host, Stage } from "../stage";

function render(host: Host): () => void {
  const stage = new Stage(host);
  const { root, link, board, status } = stage;
  const choices = new Choices(link, board);
  flag(root, "bare", true);
  flag(host.el, "bare-host", true);

  function draw(): void {
    const { view, trouble, delay } = link;
    choices.update(view);
    // Screen readers always have the status line. Others get it only when something is wrong.
    flag(status.el, "unseen", !(view.notice || view.warning || trouble || delay === "slow"));
  }

  const step = (type: "undo" | "redo") =>
    onlyIf(
      () => link.view.look.interactive,
      () => link.send({ type }),
    );
  return stage.show([board.el, choices.el, status.el], draw, { u: step("undo"), r: step("redo") });
}

export default { render };
