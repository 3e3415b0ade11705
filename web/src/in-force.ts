/** The options that are not at their defaults. They stand beside the answer, each with a × to remove it. */
import { button, byId, make } from "./dom.ts";
import { OPTION_MENUS } from "./protocol.generated.ts";
import type { OptionInForce } from "./protocol.ts";
import type { State } from "./state.ts";

/** The controls that have no row in the engine's menus, and what each is called. */
const OTHER_CONTROLS = {
  search: "Search",
  beside: "Beside it",
  order: "Order",
  options: "Options",
};

export interface OptionRemover {
  /** Puts a control back to its default. */
  reset(control: keyof State): void;
  removeFromText(name: string): void;
}

/** The controls are shown even while the text has an error, for they may be its cause. */
export function showOptions(state: State, inForce: OptionInForce[], remover: OptionRemover): void {
  const ofControls = captions(state).map(([control, caption]) =>
    chip(caption, () => remover.reset(control)),
  );
  const ofText = inForce
    .filter(({ isFromText }) => isFromText)
    .map(({ name, value }) =>
      chip(`In the text: :${name} ${value}`, () => remover.removeFromText(name)),
    );
  byId("in-force", HTMLElement).replaceChildren(...ofControls, ...ofText);
}

/** Each control that is not at its default, with the words for its value. */
function captions(state: State): [keyof State, string][] {
  const all: [keyof State, string][] = [];
  for (const [name, label] of Object.entries(OTHER_CONTROLS) as [keyof State, string][])
    all.push([name, `${label}: ${state[name]}`]);
  for (const { name, label, choices } of OPTION_MENUS) {
    const choice = choices.find(({ word }) => word === state[name]);
    all.push([name, `${label}: ${choice?.caption ?? state[name]}`]);
  }
  return all.filter(([name]) => state[name].trim());
}

function chip(caption: string, remove: () => void): HTMLElement {
  return make("li", "", caption, button("", "×", remove, `Remove ${caption}`));
}
