// The second tap of a double tap would hit whatever has appeared under it, so the page drops it.
// Controls that are meant to be tapped fast say so with `data-repeats`: a second tap counts if
// both taps are on controls with the same value there.

/** From the first tap's lifting to the second's landing. */
const DOUBLE_MILLISECONDS = 350;
const DOUBLE_PIXELS = 32;
/** A touch that lasts longer is no tap, or its lifting was missed. */
const HELD_MILLISECONDS = 2000;

let last: { x: number; y: number; time: number; control: HTMLElement | null } | undefined;
let [isDropped, isDown, isAgain] = [false, false, false];

/** Whether the tap that is being handled is a quick second one on the same repeating control. */
export const isRepeat = () => isAgain;

/** Puts off a change that nobody asked for until the tap that is under way has counted. */
export function whenUntouched(change: () => void): void {
  if (isDown && last && performance.now() - last.time < HELD_MILLISECONDS)
    setTimeout(whenUntouched, DOUBLE_MILLISECONDS, change);
  else change();
}

function land({ clientX: x, clientY: y, timeStamp: time, target }: PointerEvent): void {
  const control = (target as Element).closest<HTMLElement>("[data-repeats], input, textarea");
  const isSecond =
    last !== undefined &&
    time - last.time < DOUBLE_MILLISECONDS &&
    Math.hypot(x - last.x, y - last.y) < DOUBLE_PIXELS;
  const kind = control?.dataset.repeats;
  isAgain = isSecond && control !== null && control === last?.control;
  isDropped = isSecond && (kind ? kind !== last?.control?.dataset.repeats : !isAgain);
  isDown = true;
  if (!isDropped) last = { x, y, time, control };
}

function lift({ type, timeStamp }: PointerEvent): void {
  isDown = false;
  // A touch that scrolls is no tap.
  if (type === "pointercancel") last = undefined;
  else if (last && !isDropped) last.time = timeStamp;
}

function drop(event: Event): void {
  // A click without a count comes from a keyboard or a screen reader.
  if (event instanceof MouseEvent && event.detail === 0) isDropped = isAgain = false;
  if (!isDropped || (event.type === "cancel" && !isDown)) return;
  event.stopPropagation();
  if (event.type !== "touchstart") event.preventDefault();
}

export function dropSecondTaps(): void {
  addEventListener("pointerdown", land, true);
  addEventListener("pointerup", lift, true);
  addEventListener("pointercancel", lift, true);
  // A tap beside a sheet cancels it.
  for (const type of ["touchstart", "touchend", "mousedown", "click", "cancel"])
    addEventListener(type, drop, true);
}
