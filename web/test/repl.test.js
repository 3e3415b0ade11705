import assert from "node:assert/strict";
import { FIRST, PAGE, link, sees, visit } from "./support.js";

const REPL = link(FIRST, "&tab=repl");

async function enter(page, text) {
  await page.locator("#run:visible").waitFor();
  await page.fill("#entry", text);
  await page.keyboard.press("Enter");
  await sees(page, ".echo", text);
}

visit("the REPL has completion, history, help and searches to watch", REPL, async (page) => {
  await page.fill("#entry", "(alpha-b");
  await page.keyboard.press("Tab");
  await page.waitForFunction(() => document.querySelector("#entry").value === "(alpha-beta");
  await page.keyboard.press("Enter");
  await page.keyboard.type("[[3 12] [2 4]])\n", { delay: 20 });
  await sees(page, "#log", "alpha-beta: value 3");
  await page.click("text=Watch this search");
  await sees(page, "dialog .sentence", "Press Play");
  await page.keyboard.press("End");
  await sees(page, "dialog .sentence", "alpha-beta finds the value 3");
  await page.keyboard.press("Escape");
  await enter(page, ":help why");
  await sees(page, "#log", "Why a node is pruned");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#entry"), ":help why");
});

visit("Stop and a reload keep the definitions", REPL, async (page) => {
  for (const text of ["(max 20 21)", "(def t it) (defn twice [x] (* 2 x))", "(minimax (uniform 10 40))"]) await enter(page, text);
  await sees(page, "#offers", "nodes");
  await page.click("#stop");
  await enter(page, "(twice t)");
  await sees(page, "#log pre", /^42\s*$/);
  await page.reload();
  await enter(page, "(twice 50)");
  await sees(page, "#log pre", /^100\s*$/);
});

visit("every example script runs", PAGE, async (page) => {
  await page.click("[data-tab=repl]");
  for (const name of await page.locator("#scripts option").allTextContents()) {
    await page.selectOption("#scripts", name);
    await page.click("#run-script");
    await page.locator("#run:visible").waitFor();
    const errors = await page.locator("#log .role-error, #log .fault").count();
    assert.equal(errors, 0, name);
  }
});

visit("`run` gives the objects of --json, each time in a fresh session", PAGE, async (page) => {
  const run = (text) => page.evaluate((own) => window.lazymax.run(own), text);
  const [search, value] = await run(`(def x 1/3) ${FIRST} x`);
  assert.deepEqual([search.value, search.pruned, value], [3, [[2, 2], [2, 3]], { type: "value", value: "1/3" }]);
  assert.equal((await run("x"))[0].type, "error");
});

visit("deep work holds just within the page's limits, and names them just past", PAGE, async (page) => {
  const last = (text) => page.evaluate(async (own) => (await window.lazymax.run(own)).at(-1), text);
  const nested = (depth, open, close = ")") => `${open.repeat(depth)}1${close.repeat(depth)}`;
  const consumers = ["t", "(compare t pvs mtdf solve star1 alpha-beta :bounds [0 9])", "(trace t)", "(order t :best)", "(mark t :value 1 :pruned [])"];
  for (const tree of [nested(498, "(max "), "(unfold 0 :moves #(if (< % 498) [(inc %)] []) :score (fn [n] 1))"]) {
    for (const consumer of consumers) assert.notEqual((await last(`(def t ${tree}) ${consumer}`)).type, "error", consumer);
  }
  assert.equal((await last(nested(499, "(inc "))).value, 500);
  assert.match((await last(nested(501, "(max "))).message, /limit of 500/);
  assert.match((await last("(uniform 1 501)")).message, /limit of 500 plies/);
  for (const body of ["(inc (f n))", "(value (max 1 (f n)))", "(first (map f [n]))", "(reduce + (map f [n n]))", "(count (filter f [n]))"]) {
    assert.match((await last(`(defn f [n] ${body}) (f 0)`)).message, /nest past the limit of/, body);
  }
});

visit("a trap restarts the engine, with the definitions", REPL, async (page) => {
  await enter(page, "(defn deep [n] (:value (solve (max (deep n)) :table-mb 0))) (def kept 77)");
  await enter(page, "(deep 0)");
  await sees(page, "#log", /restarted|runaway/);
  await enter(page, "kept");
  await sees(page, "#log pre", /^77\s*$/);
});
