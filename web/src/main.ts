/** The page: its tabs, its links and its files. */
import "../../src/render/figure/player.css";
import "./page.css";
import "./practice.css";
import "./repl.css";
import "./play.css";
import "./fixed-menus.css";
import { byId, onClick, toast } from "./dom.ts";
import { saveAs } from "./downloads.ts";
import { Engine, faultOf } from "./engine.ts";
import { read } from "./files.ts";
import { addOptionMenus } from "./menus.ts";
import { Play } from "./play.ts";
import { Repl } from "./repl.ts";
import { bareExercise, share } from "./share.ts";
import { Store } from "./store.ts";
import { TreeList } from "./tree-list.ts";
import { Workbench } from "./workbench.ts";

declare global {
  interface Window {
    /** `run` runs a text in a fresh session, and gives the objects that `--json` prints. */
    lazymax: { run(text: string): Promise<unknown[]> };
  }
}

/** The engine gives up on a tree by itself after two seconds. This is for when it cannot. */
const TIME_LIMIT = 6000;

addOptionMenus();
const treeEngine = new Engine(TIME_LIMIT);
const store = new Store((state) => bareExercise(treeEngine, state));
const workbench = new Workbench(treeEngine, store);
const repl = new Repl();
const play = new Play();
/** The engine of `window.lazymax`. */
const runner = new Engine();
const tabs = [...document.querySelectorAll<HTMLElement>("[data-tab]")].filter(
  (tab) => tab !== document.body,
);

window.lazymax = {
  run: (text) =>
    runner.ask("run", { text }).then(
      (lines) => lines.map((line): unknown => JSON.parse(line)),
      (error: unknown) => [{ type: "error", ...faultOf(error) }],
    ),
};

function show(): void {
  const tab = tabs.some(({ dataset }) => dataset["tab"] === store.state.tab) ? store.state.tab : "";
  document.body.className = tab || "watch";
  for (const own of tabs) own.ariaCurrent = own.dataset["tab"] === tab ? "page" : null;
  if (tab === "play") play.open();
  workbench.refresh();
}

function showOpenedTree(): void {
  workbench.open();
  show();
}

function complain(error: unknown): void {
  const { message, hint } = faultOf(error);
  toast(hint ? `${message}: ${hint}` : message);
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  const { name, text } = await read(workbench.engine, file);
  if (store.state.tab === "repl") return repl.load({ name, text });
  const tab = store.state.tab === "play" ? "" : store.state.tab;
  store.openFile(name, text, tab);
}

/** Says in the Download menu what its pictures will show. */
function describeDownloads(): void {
  const searches = workbench.shownSearches();
  const step = searches.find((search) => search.step !== null)?.step ?? null;
  const searched = step === null ? "the finished search" : `step ${String(step)}`;
  const shown = store.state.tab === "practise" ? "the blank exercise" : searched;
  byId("downloaded-step", HTMLElement).textContent = `A picture shows ${shown}.`;
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    store.change({ tab: tab.dataset["tab"] ?? "" });
    show();
    if (store.state.tab === "repl" && matchMedia("(pointer: fine)").matches)
      byId("entry", HTMLElement).focus();
  });
}
for (const format of document.querySelectorAll<HTMLElement>("[data-format]")) {
  format.addEventListener("click", () => {
    byId("downloads", HTMLElement).hidePopover();
    const searches = workbench.shownSearches();
    saveAs(format.dataset["format"] ?? "", workbench.engine, store.state, searches).catch(complain);
  });
}
byId("downloads", HTMLElement).addEventListener("beforetoggle", describeDownloads);
new TreeList(store, () => workbench.showName()).listen();
const picker = byId("picker", HTMLInputElement);
for (const id of ["open", "load"]) onClick(id, () => picker.click());
picker.addEventListener("change", () => {
  open(picker.files?.[0]).catch(complain);
  picker.value = "";
});
onClick("share", () => share(workbench.engine, store.state).catch(complain));
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
// This listener comes before that of the editor, which would put the file in at the cursor.
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    open(file).catch(complain);
  },
  { capture: true },
);
store.onopen = showOpenedTree;
store.onrename = (): void => workbench.showName();
showOpenedTree();
