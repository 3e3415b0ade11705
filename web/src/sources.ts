/** The menu of examples, and the random trees. Each opens as a new tree. */
import { byId, freshSeed, onClick, toast } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import { EXAMPLES } from "./examples.ts";
import { seedOf } from "./state.ts";
import type { Store } from "./store.ts";

export function offerExamples(store: Store): void {
  const menu = byId("examples", HTMLSelectElement);
  menu.append(...EXAMPLES.map(({ title }) => new Option(title)));
  menu.addEventListener("change", () => {
    const example = EXAMPLES[menu.selectedIndex - 1];
    if (!example) return;
    const { title, code, beside = "" } = example;
    store.openNew({ title, isScratch: true }, { code, beside, step: "0" });
  });
}

/** The menu names an example only while its text is shown. */
export function showExample(code: string): void {
  const menu = byId("examples", HTMLSelectElement);
  if (EXAMPLES[menu.selectedIndex - 1]?.code !== code) menu.selectedIndex = 0;
}

export function offerRandomTrees(store: Store, engine: Engine): void {
  for (const id of ["seed", "shape"])
    byId(id, HTMLElement).addEventListener("change", () => void openRandomTree(store, engine));
  onClick("random", () => {
    byId("seed", HTMLInputElement).value = String(freshSeed());
    return openRandomTree(store, engine);
  });
}

/** Opens the random tree of the chosen seed and shape. */
async function openRandomTree(store: Store, engine: Engine): Promise<void> {
  const seed = seedOf(byId("seed", HTMLInputElement).value);
  const shape = byId("shape", HTMLSelectElement).value;
  const [branching = 2, depth = 3] = shape.split(" ").map(Number);
  try {
    const code = await engine.ask("exercise", { seed, branching, depth });
    store.openNew({ title: `Random tree ${String(seed)}`, isScratch: true }, { code, step: "0" });
  } catch (error) {
    toast(faultOf(error).message);
  }
}
