/** Holds back whoever awaits `opened` until the test calls `open`, so that no test depends on timing. */
export function createGate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => undefined;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
