import { queryClient } from "@/data/query-client.ts";

/** The usual double-click interval. */
const REPEAT_MS = 500;
const CONTROLS = "button, a, [role=button], [role=menuitem]";
const MEANT_FOR_BURSTS = "[data-repeats], .ant-pagination";

function isInside({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * The browser counts the clicks of a series, so it does not matter how soon the first one's request ended,
 * or what has moved under the pointer since: the next row's Remove, or a new dialog's mask.
 */
function ignoreSecondClick(): void {
  let first = { isOnControl: false, mayRepeat: false };

  function onMouseDown(event: MouseEvent): void {
    if (event.detail <= 1)
      first = { isOnControl: isInside(event, CONTROLS), mayRepeat: isInside(event, MEANT_FOR_BURSTS) };
    // It would take the focus from whatever the first click opened.
    else if (first.isOnControl && !first.mayRepeat) drop(event);
  }

  function onClick(event: MouseEvent): void {
    if (event.detail > 1 && !(first.mayRepeat && isInside(event, MEANT_FOR_BURSTS))) drop(event);
  }

  window.addEventListener("mousedown", onMouseDown, true);
  window.addEventListener("click", onClick, true);
}

/** Enter also makes new lines, so a second one is dropped only on the same button, or once the first has acted. */
function ignoreSecondEnter(): void {
  let last: { time: number; target: EventTarget | null; hasActed: boolean } | undefined;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing || isInside(event, MEANT_FOR_BURSTS)) {
      last = undefined;
      return;
    }
    const previous = last && (event.repeat || event.timeStamp - last.time < REPEAT_MS) ? last : undefined;
    if (previous?.hasActed || (previous?.target === event.target && isInside(event, CONTROLS))) drop(event);
    last = { time: event.timeStamp, target: event.target, hasActed: previous?.hasActed ?? false };
  }

  window.addEventListener("keydown", onKeyDown, true);
  for (const type of ["input", "pointerdown"]) window.addEventListener(type, () => (last = undefined), true);
  queryClient.getMutationCache().subscribe(({ type }) => {
    if (type === "added" && last) last.hasActed = true;
  });
}

/** Makes a double click, or Enter pressed twice, act once on every screen. */
export function ignoreRepeats(): void {
  ignoreSecondClick();
  ignoreSecondEnter();
}
