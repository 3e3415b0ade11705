/** The menus of conventions that something else overrules. Each shows the value in force, and says why. */
import { make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { OPTION_MENUS } from "./protocol.generated.ts";
import type { OptionInForce } from "./protocol.ts";
import { MENU_NAMES, type MenuName, type State, subjectOf } from "./state.ts";

const SET_IN_TEXT = "The text sets this. Change it there.";
const SET_IN_BOX = "“Search options” sets this. Change it under More options.";

export interface FixedMenu {
  name: MenuName;
  /** It is empty for the default. */
  value: string;
  reason: string;
}

/** The menus whose choice has no effect on the search of `state`, which has the options `inForce`. */
export async function findFixedMenus(
  engine: Engine,
  state: State,
  inForce: OptionInForce[],
): Promise<FixedMenu[]> {
  const otherwise = await optionsUnderOtherChoices(engine, state, inForce);
  return MENU_NAMES.flatMap((name) => {
    const value = valueOf(name, inForce);
    const isOverruled = value !== choiceOf(name, state);
    const isUnmoved = otherwise !== null && valueOf(name, otherwise) === value;
    if (!isOverruled && !isUnmoved) return [];
    const isFromText = inForce.some((option) => option.name === name && option.isFromText);
    const isFromBox = !isFromText && state.options.includes(name);
    return [{ name, value, reason: isFromBox ? SET_IN_BOX : SET_IN_TEXT }];
  });
}

/** Disables the menus that are `fixed`, and enables the others. */
export function showFixedMenus(state: State, fixed: FixedMenu[]): void {
  for (const name of MENU_NAMES) {
    const menu = document.querySelector<HTMLSelectElement>(`select[data-state=${name}]`);
    if (!menu) continue;
    const own = fixed.find((other) => other.name === name);
    menu.value = own?.value ?? choiceOf(name, state);
    menu.disabled = own !== undefined;
    menu.nextElementSibling?.remove();
    if (own) menu.after(make("small", "reason role-faint", own.reason));
  }
}

/**
 * The options in force if each menu had another choice. A text may set just what a menu has chosen,
 * and only this reveals it. It gives `null` if there is no need to try, or if the search is refused.
 */
async function optionsUnderOtherChoices(
  engine: Engine,
  state: State,
  inForce: OptionInForce[],
): Promise<OptionInForce[] | null> {
  const typed = `${state.code} ${state.options}`;
  if (!MENU_NAMES.some((name) => typed.includes(name))) return null;
  const other = { ...state };
  for (const { name, choices } of OPTION_MENUS)
    other[name] = valueOf(name, inForce) ? "" : choices[1].word;
  const request = { subject: subjectOf(other), beside: null, predicts: false };
  const watched = await engine.ask("watch", request).catch(() => null);
  return watched?.options ?? null;
}

function valueOf(name: MenuName, options: OptionInForce[]): string {
  return options.find((option) => option.name === name)?.value.replace(":", "") ?? "";
}

/** A link may spell the default out, as in `from=left`. In a menu its value is empty. */
function choiceOf(name: MenuName, state: State): string {
  const usual = OPTION_MENUS.find((menu) => menu.name === name)?.choices[0].word;
  return state[name] === usual ? "" : state[name];
}
