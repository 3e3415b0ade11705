/** The page: its tabs, its links and its files. */
import "../../src/render/figure/player.css";
import "./page.css";
import "./practice.css";
import "./repl.css";
import "./play.css";
import { byId, onClick, toast } from "./dom.ts";
import { Engine, faultOf } from "./engine.ts";
import { download, read, saveFigure } from "./files.ts";
import { addOptionMenus } from "./menus.ts";
import { Play } from "./play.ts";
import { Repl } from "./repl.ts";
import { Store, subjectOf, toHash } from "./state.ts";
import { Workbench } from "./workbench.ts";

declare global {
  interface Window {
    /** `run` runs a text in a fresh session, and gives the objects that `--json` prints. */
    lazymax: { run(text: string): Promise<unknown[]> };
  }
}

addOptionMenus();
const store = new Store();
const workbench = new Workbench(store);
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
  byId("guest", HTMLElement).hidden = !store.isGuest;
  if (tab === "play") play.open();
  workbench.refresh();
}

function complain(error: unknown): void {
  const { message, hint } = faultOf(error);
  toast(hint ? `${message}: ${hint}` : message);
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  const { name, text } = await read(workbench.engine, file);
  if (store.state.tab === "repl") return repl.load({ name, text });
  if (store.state.tab === "play") store.change({ tab: "" });
  workbench.replace({ code: text });
  show();
}

async function share(): Promise<void> {
  const isExercise = store.state.tab === "practise";
  const hash = toHash({ ...store.state, ...(isExercise ? { step: "" } : { tab: "" }) });
  if (!hash) return toast("This tree is too long for a link. Download its text.");
  const link = location.href.replace(/#.*|$/, () => hash);
  try {
    await navigator.clipboard.writeText(link);
    toast(
      isExercise
        ? "The link to this exercise is copied. It shows no answer."
        : "The link to this tree and step is copied.",
    );
  } catch {
    prompt("Copy this link:", link);
  }
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    store.change({ tab: tab.dataset["tab"] ?? "", step: "" });
    show();
    if (store.state.tab === "repl" && matchMedia("(pointer: fine)").matches)
      byId("entry", HTMLElement).focus();
  });
}
for (const format of document.querySelectorAll<HTMLElement>("[data-format]")) {
  format.addEventListener("click", () => {
    const { state } = store;
    const extension = format.dataset["format"] ?? "";
    byId("downloads", HTMLElement).hidePopover();
    if (extension === "lmx") download("tree.lmx", state.code);
    else
      saveFigure(workbench.engine, subjectOf(state), extension, state.tab === "practise").catch(
        complain,
      );
  });
}
onClick("keep", () => {
  if (!confirm("Replace your saved tree with this one?")) return;
  store.leaveLink(true);
  show();
});
onClick("mine", () => {
  store.leaveLink(false);
  show();
});
const picker = byId("picker", HTMLInputElement);
for (const id of ["open", "load"]) onClick(id, () => picker.click());
picker.addEventListener("change", () => {
  open(picker.files?.[0]).catch(complain);
  picker.value = "";
});
onClick("share", share);
addEventListener("hashchange", () => {
  store.drop();
  store.open();
  show();
});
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
show();
