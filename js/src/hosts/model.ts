// What a model is made of on a page of our own, where no notebook provides one.

import type { Model } from "../link";
import type { Reply } from "../protocol";

/** A model that holds its own traits, for one board. A subclass says where its messages go. */
export abstract class PageModel implements Model {
  protected readonly listeners = new Map<string, (reply?: Reply) => void>();
  private readonly traits = { _view: "", _seen: 0, previews: true };

  get: Model["get"] = (name) => this.traits[name];
  set: Model["set"] = (name, value) => {
    Object.assign(this.traits, { [name]: value });
    this.listeners.get(`change:${name}`)?.();
  };
  save_changes() {}
  on: Model["on"] = (event, listener) => this.listeners.set(event, listener);
  off: Model["off"] = (event) => this.listeners.delete(event);

  abstract send(text: string): void;
}
