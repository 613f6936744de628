// Noticing that the kernel has gone, in hosts that let a widget see it.

const GONE = ["dead", "restarting", "autorestarting", "terminating"];

export type Trouble = "gone" | "disconnected" | null;

export interface Signal {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

export interface Kernel {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  statusChanged: Signal;
  connectionStatusChanged: Signal;
  disposed: Signal;
}

export function watchKernel(
  kernel: Kernel | null | undefined,
  signal: AbortSignal,
  report: (trouble: Trouble) => void,
): void {
  if (!kernel) return;
  const check = () => {
    if (kernel.isDisposed || GONE.includes(kernel.status)) report("gone");
    else report(kernel.connectionStatus === "connected" ? null : "disconnected");
  };
  for (const event of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    event.connect(check);
    signal.addEventListener("abort", () => event.disconnect(check));
  }
}
