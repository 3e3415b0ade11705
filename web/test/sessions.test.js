import assert from "node:assert/strict";
import { REPL, enter, stop, value } from "./repl-support.js";
import { newTab, sees, visit, withFullStorage, withStored } from "./support.js";

const PAST = [
  "(def n (atom 0))",
  "(dotimes [i 50000] (swap! n inc))",
  "(alpha-beta (uniform 6 9 :seed 3))",
  "(def g it)",
  "(def timed (deepen (connect-four) :time 0.3))",
  "(max 20 21)",
];

const VALUES = "[@n (value g) (value it)]";

async function makePast(page) {
  for (const text of PAST) await value(page, text);
  return { values: await value(page, VALUES), nodes: await value(page, "(:nodes timed)") };
}

async function dropCopiesOfMemory(page) {
  await page.addInitScript(() => (IDBFactory.prototype.open = () => { throw new Error("refused"); }));
}

visit("after Stop and after a reload, every value is what it was", REPL, async (page) => {
  const { values, nodes } = await makePast(page);
  assert.match(values, /^\[50000 \d+ 21\]$/);
  await stop(page, "(swap! n inc)");
  assert.deepEqual([await value(page, VALUES), await value(page, "(:nodes timed)")], [values, nodes]);
  await page.reload();
  await sees(page, "#log", "These are defined as before: n, g, timed.");
  assert.deepEqual([await value(page, VALUES), await value(page, "(:nodes timed)")], [values, nodes]);
});

visit("with no copy of the memory, a reload gives each value back or names it", REPL, async (page) => {
  const { values } = await makePast(page);
  await dropCopiesOfMemory(page);
  await page.reload();
  await sees(page, "#log", /lost, or may differ:\s+`\(def timed/);
  assert.equal(await value(page, VALUES), values);
});

visit("a file that is loaded again leaves earlier values alone", REPL, async (page) => {
  const load = (text) => page.setInputFiles("#picker", { name: "x.lmx", mimeType: "text/plain", buffer: Buffer.from(text) });
  await load('(def x 1) "first"');
  await sees(page, "#log pre", /^"first"/);
  await value(page, "(def y x)");
  await load('(def x 2) "second"');
  await sees(page, "#log pre", /^"second"/);
  await stop(page);
  assert.equal(await value(page, "[x y]"), "[2 1]");
  await dropCopiesOfMemory(page);
  await page.reload();
  assert.equal(await value(page, "[x y]"), "[2 1]");
});

visit("a game at the prompt goes on after Stop", REPL, async (page) => {
  await value(page, "(play (tic-tac-toe) :players [:human :human])");
  await value(page, "5");
  await stop(page);
  await sees(page, "#log", "The game is back at your last turn");
  await value(page, "1");
  await sees(page, "#log", "O plays cell 1.");
});

visit("a game at the prompt is drawn again after a reload, and goes on", REPL, async (page) => {
  await value(page, "(play (tic-tac-toe) :players [:human :human])");
  await value(page, "5");
  const board = await page.locator("#log pre", { hasText: "Moves:" }).last().innerText();
  await page.reload();
  await sees(page, "#log", "A game still waits for your move");
  assert.equal(await page.locator("#log pre", { hasText: "Moves:" }).innerText(), board);
  await value(page, "1");
  await sees(page, "#log", "O plays cell 1.");
});

visit("to draw a game again changes no value", REPL, async (page) => {
  await value(page, "(def drawn (atom 0))");
  await value(page, "(def game (unfold 3 :moves #(range %) :score identity :show #(str % \" sticks, drawing \" (swap! drawn inc))))");
  await value(page, "(play game :players [:human :human])");
  const before = await value(page, "(deref drawn)");
  await page.reload();
  await sees(page, "#log pre", "3 sticks");
  assert.equal(await value(page, "(deref drawn)"), before);
});

visit("an entry that a reload ends is named", REPL, async (page) => {
  await enter(page, "(def a 1) (minimax (uniform 10 40))");
  await sees(page, "#offers", "nodes");
  await page.reload();
  await sees(page, "#log", "“(def a 1) (minimax (uniform 10 40))” was still running");
});

visit("two tabs keep their own definitions, and both stay on the list", REPL, async (page) => {
  await value(page, "(def shared 1)");
  const other = await newTab(page, REPL);
  await value(other, "(def theirs 2)");
  await value(page, "(def ours 3)");
  await Promise.all([page.reload(), other.reload()]);
  assert.equal(await value(page, "(+ shared ours)"), "4");
  assert.equal(await value(other, "(+ shared theirs)"), "3");
  await other.close();
  await page.click("#session-menu summary");
  const theirs = await page.locator("#sessions option", { hasText: "shared theirs" }).getAttribute("value");
  await page.selectOption("#sessions", theirs);
  assert.equal(await value(page, "theirs"), "2");
  await page.click("#restart");
  assert.match(await value(page, "(+ theirs 1)"), /`theirs` has no value/);
});

visit("what version 1 of the storage holds opens whole", REPL, async (first) => {
  const entries = [...PAST.slice(0, 2), "(max 20 21)", "(def t it)", ':load "mine.lmx"'];
  const files = [{ name: "mine.lmx", text: "(defn twice [x] (* 2 x))" }];
  const page = await withStored(first, { repl: { history: entries, entries, files, draft: "(half typed" } }, REPL);
  assert.equal(await page.inputValue("#entry"), "(half typed");
  await page.click("#earlier");
  assert.equal(await page.inputValue("#entry"), ':load "mine.lmx"');
  assert.equal(await value(page, "[@n (twice t)]"), "[50000 42]");
  await page.reload();
  await sees(page, "#log", "These are defined as before");
  assert.equal(await value(page, "[@n (twice t)]"), "[50000 42]");
});

visit("what version 1 holds is taken over at the next visit, if the storage is full", REPL, async (first) => {
  const entries = ["(def answer 42)"];
  const full = await withFullStorage(first, { repl: { history: entries, entries, files: [], draft: "(half typed at the prompt" } }, REPL);
  await sees(full, "#log", "An earlier version of this page");
  const page = await newTab(full, REPL);
  assert.equal(await page.inputValue("#entry"), "(half typed at the prompt");
  await page.click("#earlier");
  assert.equal(await page.inputValue("#entry"), "(def answer 42)");
  assert.equal(await value(page, "answer"), "42");
});

visit("a default of :set stays in sight after a reload, and can be removed there", REPL, async (page) => {
  await value(page, ":set cut :strict");
  await page.reload();
  await page.getByLabel("Remove cut :strict").click();
  await page.locator("#defaults button").waitFor({ state: "detached" });
  assert.match(await value(page, "[[4 8] [4 9]]"), /1 cutoff$/);
});
