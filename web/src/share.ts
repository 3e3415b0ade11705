/** The Share button. A link to an exercise holds the tree and its conventions, and nothing else. */
import { toast } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { OptionInForce, WatchedSearch } from "./protocol.ts";
import { BLANK, MENU_NAMES, type State, subjectOf, toHash } from "./state.ts";

export async function share(engine: Engine, state: State): Promise<void> {
  if (state.tab !== "practise")
    return copyLink({ ...state, tab: "" }, "The link to this tree and step is copied.");
  const exercise = await bareExercise(engine, state);
  if (exercise)
    return copyLink(exercise, "The link is copied. It holds only the tree and its conventions.");
  const question =
    "This tree cannot be written out by itself. Share your whole text, with any comments and answers in it?";
  if (confirm(question))
    await copyLink({ ...state, step: "" }, "The link is copied. It holds your whole text.");
}

/** The exercise of `state` without the rest of its text, or `null` if that is searched otherwise. */
export async function bareExercise(engine: Engine, state: State): Promise<State | null> {
  const original = await watch(engine, state);
  // The link keeps the order, so its text has the children as they are written.
  const subject = subjectOf({ ...state, order: "" });
  const code = await engine.ask("figure", { subject, file: "tree.lmx", blank: true, step: null });
  const { tab, order, seed, predict, bounds } = state;
  const bare = {
    ...BLANK,
    ...controlsFor(original.options),
    code,
    tab,
    order,
    seed,
    predict,
    bounds,
  };
  const again = await watch(engine, bare).catch(() => null);
  return again && course(again) === course(original) ? bare : null;
}

/** What the search does to the drawing at each step, as a text that can be compared. */
function course({ drawings: [drawing] }: WatchedSearch): string {
  return JSON.stringify(drawing?.search.frames.map(({ changes }) => changes));
}

function watch(engine: Engine, state: State): Promise<WatchedSearch> {
  return engine.ask("watch", { subject: subjectOf(state), beside: null, predicts: false });
}

/** The settings of the page's controls that give these options. */
function controlsFor(inForce: OptionInForce[]): Partial<State> {
  const controls: Partial<State> = {};
  const typed: string[] = [];
  for (const { name, value } of inForce) {
    const menu = MENU_NAMES.find((known) => known === name);
    if (menu) controls[menu] = value.replace(":", "");
    else if (name === "with") controls.search = value;
    else typed.push(`:${name} ${value}`);
  }
  return { ...controls, options: typed.join(" ") };
}

async function copyLink(state: State, message: string): Promise<void> {
  const hash = toHash(state);
  if (!hash) return toast("This tree is too long for a link. Download its text.");
  const link = location.href.replace(/#.*|$/, () => hash);
  try {
    await navigator.clipboard.writeText(link);
    toast(message);
  } catch {
    prompt("Copy this link:", link);
  }
}
