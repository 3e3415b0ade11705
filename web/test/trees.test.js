import assert from "node:assert/strict";
import { answerDialog, openSaved, press, retype, savedTexts } from "./page-actions.js";
import { FIRST, PAGE, code, link, newTab, sees, visit, withStored } from "./support.js";

const MINE = "(max 41 42)";

visit("an example, Random, a file and a link each open beside the user's tree", PAGE, async (page) => {
  await retype(page, MINE, "value 42");
  await page.selectOption("[data-state=from]", "right");
  await page.selectOption("#examples", "A deep cutoff");
  await sees(page, ".cm-content", "(min 3 9)");
  await page.click("#random");
  await sees(page, "#status", "of 31 nodes");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["[[8, 9], [1, 2]]"], "homework.txt"));
    return transfer;
  });
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await sees(page, "#tree-title", "homework.txt");
  await page.goto(link("(max 1 2)"));
  await sees(page, "#status", "value 2");
  assert.deepEqual(await savedTexts(page), ["(max 1 2)", MINE, "[[8, 9], [1, 2]]"]);
  await openSaved(page, MINE);
  await sees(page, "#status", "value 42");
  assert.equal(await page.inputValue("[data-state=from]"), "right");
  assert.ok(await page.isDisabled("#undo"));
});

visit("a link opened again adds nothing, and its edits are kept", link("(max 1 2)"), async (page) => {
  await sees(page, "#status", "value 2");
  await page.reload();
  const other = await newTab(page, link("(max 1 2)", "&step=2"));
  await sees(other, ".count", "2 of");
  await other.close();
  assert.deepEqual(await savedTexts(page), ["(max 1 2)"]);
  await retype(page, "(max 1 5)", "value 5");
  await page.reload();
  await sees(page, "#status", "value 5");
  await sees(await newTab(page), "#status", "value 5");
  await sees(await newTab(page, link("(max 1 2)")), "#status", "value 2");
  assert.deepEqual(await savedTexts(page), ["(max 1 2)", "(max 1 5)"]);
});

visit("the browser's Back leads from a link to the tree before it", PAGE, async (page) => {
  await retype(page, MINE, "value 42");
  await page.evaluate(() => (location.hash = "code=(max 1 (+ 1 1)) ; 100% & more"));
  await sees(page, "#status", "value 2");
  await page.evaluate(() => history.back());
  await sees(page, "#status", "value 42");
  assert.deepEqual(await savedTexts(page), ["(max 1 (+ 1 1)) ; 100% & more", MINE]);
});

visit("a reload that gets an older address keeps the newer text", PAGE, async (page) => {
  await retype(page, MINE, "value 42");
  await page.waitForURL(/max%2041%2042%29/);
  // This is what Chromium loads if the address changes while a reload starts.
  await page.evaluate((older) => history.replaceState(null, "", older), link("(max 41 4)"));
  await page.reload();
  await sees(page, "#status", "value");
  assert.equal(await code(page), MINE);
  assert.deepEqual(await savedTexts(page), [MINE]);
});

visit("two tabs keep their own trees", PAGE, async (page) => {
  await retype(page, MINE, "value 42");
  const other = await newTab(page);
  await sees(other, "#status", "value 42");
  await other.click("#watch .back");
  await other.click("[data-tab=practise]");
  await other.click("[data-tab='']");
  assert.deepEqual(await savedTexts(other), [MINE]);
  await retype(other, "(max 7 8)", "value 8");
  await sees(page, "#toast", "Both versions are in My trees");
  await page.reload();
  await other.reload();
  await sees(page, "#status", "value 42");
  await sees(other, "#status", "value 8");
  assert.deepEqual(await savedTexts(page), [MINE, "(max 7 8)"]);
});

visit("a tab that only looks at an example can open what another has made of it", PAGE, async (page) => {
  await sees(page, "#status", "value 3");
  await retype(await newTab(page), MINE, "value 42");
  await page.bringToFront();
  await openSaved(page, MINE);
  await sees(page, "#status", "value 42");
});

visit("options that two tabs choose for one tree are both kept", link(MINE), async (page) => {
  const other = await newTab(page, link(MINE));
  await other.selectOption("[data-state=cut]", "strict");
  await sees(other, "#in-force", "α > β");
  await page.bringToFront();
  await page.selectOption("[data-state=from]", "right");
  await sees(page, "#toast", "Both versions");
  const third = await newTab(page, link(MINE, "&cut=strict"));
  assert.deepEqual(await savedTexts(third), [MINE, MINE]);
});

visit("a tree is named, and deleted only after a question", PAGE, async (page) => {
  await retype(page, MINE, "value 42");
  await page.click("#my-trees");
  await page.click("#new-tree");
  await retype(page, "(max 1 2)", "value 2");
  await page.click("#my-trees");
  const row = page.locator("#tree-list li").filter({ hasText: "(max 1 2)" });
  await Promise.all([answerDialog(page, "accept", "<b>Week 3</b>"), row.getByText("Rename").click()]);
  await page.reload();
  await sees(page, "#tree-title", "<b>Week 3</b>");
  await page.click("#my-trees");
  for (const [choice, left] of [["dismiss", 2], ["accept", 1]]) {
    await Promise.all([answerDialog(page, choice), press(page, "Delete <b>Week 3</b>")]);
    assert.equal(await page.locator("#tree-list li").count(), left);
  }
  await page.reload();
  await sees(page, "#status", "value 42");
  assert.deepEqual(await savedTexts(page), [MINE]);
});

/** The documents in the browser's storage. */
const stored = (page) =>
  page.evaluate(() => Object.entries(localStorage).flatMap(([key, json]) => (key.startsWith("lazymax.trees/") ? [JSON.parse(json).content] : [])));

visit("what the first release has stored opens whole, once", PAGE, async (page) => {
  const answersTo = (text, settings, more = {}) => ({
    exercise: JSON.stringify({ text, settings, search: "", order: "", seed: 0, ...more }),
    struck: ["1,1"],
    written: { "value ": "3" },
  });
  const own = answersTo(FIRST, "cut strict :depth 2");
  const others = Array.from({ length: 18 }, (_, n) => answersTo(`(max ${n} (min 0 1))`, "fail hard from right ", { search: "alpha-beta", order: "random", seed: 7 }));
  const cleared = { ...answersTo("(max 0 0)", ""), struck: [], written: {} };
  const old = {
    tree: { code: FIRST, tab: "practise", cut: "strict", options: ":depth 2", beside: "minimax" },
    answers: { all: [others[0], own, cleared, ...others.slice(1)] },
  };
  await sees(page, "#status", "value 3");
  const tab = await withStored(page, old);
  await sees(tab, "#task", "α > β");
  assert.equal(await tab.getByLabel("Value at the root").inputValue(), "3");
  assert.equal(await tab.inputValue("#beside"), "minimax");

  const documents = await stored(tab);
  assert.equal(documents.length, 19);
  for (const answers of [own, ...others]) {
    const { work } = documents.find(({ state }) => state.code === JSON.parse(answers.exercise).text);
    assert.deepEqual(work[answers.exercise], answers);
  }
  await openSaved(tab, "(max 17 ");
  await sees(tab, "#task", "alpha-beta from the right, cutting once α ≥ β and failing hard");
  assert.equal(await tab.getByLabel("Value at the root").inputValue(), "3");
  assert.equal(await tab.inputValue("[data-state=fail]"), "hard");

  await tab.click("#my-trees");
  await Promise.all([answerDialog(tab, "accept"), press(tab, "Delete My tree")]);
  await tab.reload();
  await sees(tab, ".cm-content", "(max 17 ");
  assert.equal((await stored(tab)).length, 18);
  const left = await tab.evaluate(() => ({ tree: JSON.parse(localStorage["lazymax.tree"]), answers: JSON.parse(localStorage["lazymax.answers"]) }));
  assert.deepEqual(left, old);
});

async function reloadWithoutStorage(page) {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.reload();
  await sees(page, "#toast", "does not let the page save");
}

visit("a browser that saves nothing keeps the last key before a reload", PAGE, async (page) => {
  await reloadWithoutStorage(page);
  await retype(page, "(max 41 4)", "value 41");
  await page.waitForURL(/max%2041%204%29/);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("2");
  await page.reload();
  await sees(page, "#status", "value 42");
  const [question] = await Promise.all([answerDialog(page, "dismiss"), page.selectOption("#examples", "An outline")]);
  assert.match(question, /not saved/);
  assert.equal(await code(page), MINE);
});

visit("a browser that saves nothing takes more keys than it allows changes of address", PAGE, async (page) => {
  await reloadWithoutStorage(page);
  await page.evaluate(() => {
    const { replaceState } = History.prototype;
    window.changeTimes = [];
    History.prototype.replaceState = function (...args) {
      window.changeTimes.push(performance.now());
      replaceState.apply(this, args);
    };
  });
  await retype(page, `(max ${"1 ".repeat(70)}42)`, "value 42");
  await page.waitForURL(/42%29/);
  const times = await page.evaluate(() => window.changeTimes);
  const early = times.filter((time) => time - times[0] <= 10_000);
  assert.ok(early.length < 100, `${early.length} changes in 10 seconds`);
});
