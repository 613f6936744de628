// What a site's page and its worker say to each other.

/** Files by their paths on the visitor's drive. One that has been deleted is null. */
export type Files = Record<string, Uint8Array | null>;

/** Sent first, so that Python loads while the page reads the browser's storage. */
export interface Start {
  pyodide: string;
  lesson: string;
}

/** The files that are new to the worker, and then a board's message. The first opens the board. */
export interface Request {
  files: Files;
  message?: string;
}

export interface Answer {
  files: Files;
  view?: string;
  reply?: string;
  failure?: string;
}
