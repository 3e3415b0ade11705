import assert from "node:assert/strict";
import { FIRST, PAGE, sees, visit } from "./support.js";
import { REPL, enter, value } from "./repl-support.js";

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

visit("an example leaves the user's names alone, and its searches can be watched", REPL, async (page) => {
  await enter(page, "(def t 41)");
  await page.locator("#run:visible").waitFor();
  await page.selectOption("#scripts", "first-tree.lmx");
  await page.click("#run-script");
  await sees(page, "#log", "ran apart from your names");
  assert.equal(await value(page, "(inc t)"), "42");
  await page.getByText("Watch this search").first().click();
  await page.locator("dialog svg").first().waitFor();
});

const PHONE = { viewport: { width: 390, height: 700 } };

visit("on a phone the entry and the answer are whole, and buttons reach the history", REPL, async (page) => {
  const long = `(map inc [${Array.from({ length: 40 }, (_, n) => 1000 + n).join(" ")}])`;
  await value(page, long);
  await value(page, `(compare ${FIRST})`);
  await page.click("#earlier");
  await page.click("#earlier");
  assert.equal(await page.inputValue("#entry"), long);
  const hidden = await page.evaluate(() => {
    const [log, entry] = ["#log", "#entry"].map((id) => document.querySelector(id));
    return [log.scrollWidth - log.clientWidth, entry.scrollHeight - entry.clientHeight, document.body.scrollWidth - innerWidth];
  });
  assert.ok(hidden.every((pixels) => pixels <= 1), String(hidden));
}, PHONE);

visit("a browser that is too old gets a sentence", "about:blank", async (page) => {
  await page.addInitScript(() => delete String.prototype.toWellFormed);
  await page.goto(PAGE);
  assert.match(await page.innerText("body"), /^This browser cannot run the playground/);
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
