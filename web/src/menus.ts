/** The menus of search options. What they offer comes from the engine's table of options. */
import { byId, make } from "./dom.ts";
import { OPTION_MENUS } from "./protocol.generated.ts";

/** Adds a menu for each option. The first choice is the default, whose value is empty. */
export function addOptionMenus(): void {
  const labels = OPTION_MENUS.map(({ name, label, isForWatching, choices }) => {
    const menu = make("select");
    menu.dataset["state"] = name;
    menu.append(...choices.map(({ word, caption }, at) => new Option(caption, at > 0 ? word : "")));
    return make("label", isForWatching ? "of-watch" : "", `${label} `, menu);
  });
  byId("conventions", HTMLElement).after(...labels);
}
