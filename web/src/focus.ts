/** Keeps the keys that step through a search from going to the editor or to a menu. */
import { byId } from "./dom.ts";

/** On a menu that is closed, these keys would choose another item. ↑ and ↓ still do. */
const STEP_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

export function guardStepKeys(): void {
  const drawn = byId("drawn", HTMLElement);
  // Neither a click on the drawing nor, in Safari, one on a button takes the focus by itself.
  drawn.addEventListener("pointerdown", () => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !drawn.contains(focused)) focused.blur();
  });
  for (const menu of document.querySelectorAll<HTMLElement>(":is(#source, #options) select"))
    guardMenu(menu);
}

/** A menu gives up the focus after a choice, unless the keyboard is walking through its items. */
function guardMenu(menu: HTMLElement): void {
  let isKeyed = false;
  menu.addEventListener("pointerdown", () => (isKeyed = false));
  menu.addEventListener("change", () => isKeyed || menu.blur());
  menu.addEventListener("keydown", (event) => {
    isKeyed = true;
    if (!STEP_KEYS.includes(event.key) || !document.body.classList.contains("watch")) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    menu.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, bubbles: true }));
  });
}
