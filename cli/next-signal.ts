/** Settles when the process is next asked to stop. From the first call on, such a signal no longer ends it. */
export function nextSignal(): Promise<void> {
  return new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
  });
}
