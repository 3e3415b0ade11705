/** The tree, the options and the step, and how a link spells them. */
import { OPTION_MENUS } from "./protocol.generated.ts";
import type { ChildOrder, TextSubject } from "./protocol.ts";
import { merged } from "./storage.ts";

export const MENU_NAMES = OPTION_MENUS.map((menu) => menu.name);

export type MenuName = (typeof MENU_NAMES)[number];

/** These names appear in links, so none may change. An empty value is the default. */
export const BLANK = {
  code: "",
  tab: "",
  search: "",
  beside: "",
  ...(Object.fromEntries(MENU_NAMES.map((name) => [name, ""])) as Record<MenuName, string>),
  order: "",
  seed: "",
  options: "",
  step: "",
  predict: "",
  bounds: "",
};

export type State = typeof BLANK;

/** Browsers refuse much longer addresses. */
const LONGEST_LINK = 500_000;

/** A `%` that starts no escape stays as it is. */
function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    new TextDecoder().decode(
      Uint8Array.from(run.slice(1).split("%"), (byte) => parseInt(byte, 16)),
    ),
  );
}

/** An `&` that starts no known name is part of the text, as is a `+`. */
export function fromHash(hash: string): State | null {
  const start = new RegExp(`[#&](${Object.keys(BLANK).join("|")})=`);
  const [, ...parts] = hash.split(start);
  const pairs = parts.flatMap((name, at) =>
    at % 2 === 0 ? [[name, decoded(parts[at + 1] ?? "")] as const] : [],
  );
  return pairs.some(([name]) => name === "code") ? merged(BLANK, Object.fromEntries(pairs)) : null;
}

/** `null` if it would be too long. Brackets are escaped, since mail and chat cut a link at them. */
export function toHash(state: State): string | null {
  const escaped = (text: string): string =>
    encodeURIComponent(text.toWellFormed()).replace(/[()]/g, (mark) =>
      mark === "(" ? "%28" : "%29",
    );
  const shown = Object.entries(state).filter(([name, value]) => value || name === "code");
  const hash = `#${shown.map(([name, value]) => `${name}=${escaped(value)}`).join("&")}`;
  return hash.length <= LONGEST_LINK ? hash : null;
}

const ORDERS: ChildOrder[] = ["best", "fewest", "worst", "random"];

/** The seed that `text` stands for. It is 0 for a text that is no number of 64 bits. */
export function seedOf(text: string): number {
  const seed = Math.abs(Math.trunc(Number(text)));
  return seed < 2 ** 64 ? seed : 0;
}

/** Saved answers are filed under the JSON of this, so its fields must keep their order. */
export function subjectOf(state: State): TextSubject {
  const chosen = MENU_NAMES.filter((name) => state[name]);
  const settings = [...chosen.map((name) => `${name} ${state[name]}`), state.options].join(" ");
  const order = ORDERS.find((known) => known === state.order) ?? "";
  return { text: state.code, settings, search: state.search, order, seed: seedOf(state.seed) };
}
