/** Who gets a key: the player, or the editor, menu or button that has the focus. */

/** What uses the arrows and Space itself. */
const USES_ALL_KEYS =
  'input:not([type="checkbox"]), select, textarea, [popover], [role="menu"], [role="menubar"], [role="listbox"], ' +
  '[role="combobox"], [role="radiogroup"], [role="tablist"], [role="textbox"]';

/** What Space presses. */
const USES_SPACE = 'button, summary, a, [type="checkbox"]';

/**
 * Whether a key is meant for something other than the player.
 * @param {KeyboardEvent} event
 * @param {Element} slider The player's own.
 */
export function isKeyForOthers(event, slider) {
  const { target } = event;
  if (event.defaultPrevented || event.isComposing || !(target instanceof Element)) return true;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return true;
  if (target === slider) return false;
  if (target instanceof HTMLElement && target.isContentEditable) return true;
  if (target.closest(USES_ALL_KEYS) || hasOpenMenu(target)) return true;
  return event.key === " " && target.matches(USES_SPACE);
}

/** @param {Element} target */
function hasOpenMenu(target) {
  const menu = document.getElementById(target.getAttribute("popovertarget") ?? "");
  return menu !== null && menu.getClientRects().length > 0;
}
