/** Lite prints a failed query's whole error, and the drivers hang the query's parameters and the failing row on it. */
export function logErrorsWithoutData(): void {
  const print = console.error;
  console.error = (...parts: unknown[]): void => {
    // Postgres may quote a value in its message, after a colon.
    print(
      ...parts.map((part) =>
        part instanceof Error ? `${part.name}: ${part.message.replace(/: ".*/s, "")}` : part,
      ),
    );
  };
}
