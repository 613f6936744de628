// The anywidget entry point of a board that a later run of its cell has replaced. It is tiny, so
// that reruns do not pile up front-ends, and it asks the kernel what to show if it is shown again.

interface WidgetView {
  el: HTMLElement;
  remove(): void;
}

interface Answer {
  /** The model of the cell's newest board. */
  newest?: string;
  /** The class of the picture that stands in for this board. */
  fallback: string;
}

interface Model {
  send(content: "wake" | "reopen"): void;
  on(event: "msg:custom", listener: (answer: Answer) => void): void;
  off(event: "msg:custom", listener: (answer: Answer) => void): void;
  widget_manager?: {
    get_model(id: string): Promise<object>;
    create_view(model: object): Promise<WidgetView>;
  };
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const manager = model.widget_manager;
  let view: Promise<WidgetView> | undefined;

  function showNewest({ newest, fallback }: Answer): void {
    if (view || !newest || !manager) return;
    const style = document.createElement("style");
    style.textContent = `.${fallback}{display:none!important}`;
    view = manager.get_model(newest).then((other) => manager.create_view(other));
    view.then(
      (made) => el.append(made.el, style),
      () => model.send("wake"),
    );
  }

  model.on("msg:custom", showNewest);
  // An element that has held a board was on show as it was replaced, and is to stay as it is.
  model.send(el.classList.contains("iso-host") || !manager ? "wake" : "reopen");
  return () => {
    model.off("msg:custom", showNewest);
    void view?.then((made) => made.remove());
  };
}

export default { render };
