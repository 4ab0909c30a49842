import { expect, onTestFinished, test, vi } from "vitest";
import { Crowding } from "../../supabase/local/database/crowding.ts";

test("a page that polls is no crowd, a burst is one, and it ends a second later", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const crowding = new Crowding();
  const after = (requests, gapMs) => {
    for (let count = 0; count < requests; count++) {
      vi.advanceTimersByTime(gapMs);
      crowding.noteUser();
    }
    return crowding.isCrowded;
  };
  expect([after(0, 0), after(20, 250), after(8, 50), after(1, 1000)]).toEqual([false, false, true, false]);
});
