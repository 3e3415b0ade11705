/** A guard for buttons that give way to others in the same place. */

/** The milliseconds within which a second tap belongs to the first. */
const DOUBLE_TAP = 400;

/** Lets a double tap, a double click or a key that is held down press one button in `parent`. */
export function ignoreRepeatedPresses(parent: HTMLElement): void {
  parent.addEventListener("click", (event) => guard(parent, event), { capture: true });
  parent.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

function guard(parent: HTMLElement, event: MouseEvent): void {
  // A click by the keyboard has the detail 0, and the second of a double click has 2. Not every
  // phone counts its taps, so the buttons also rest for a moment after each.
  if (event.detail === 0 || !(event.target instanceof HTMLButtonElement)) return;
  if (event.detail === 2 || parent.ariaDisabled === "true") return event.stopPropagation();
  parent.ariaDisabled = "true";
  setTimeout(() => (parent.ariaDisabled = null), DOUBLE_TAP);
}
