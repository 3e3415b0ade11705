import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { openSaved, press, retype, savedTexts, sharedLink } from "./page-actions.js";
import { FIRST, PAGE, code, link, newTab, sees, visit } from "./support.js";

const EXERCISE = link(FIRST, "&tab=practise");
const FROM_RIGHT = `${EXERCISE}&from=right`;
const FILE = fileURLToPath(new URL("../../tests/cli/class/released/exercise-01.lmx", import.meta.url));

const rootBox = (page) => page.getByLabel("Value at the root");
const menu = (page, name) => page.locator(`[data-state=${name}]`);

async function paste(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

visit("a file takes no conventions, and a new tree only those chosen in the menus", FROM_RIGHT, async (page) => {
  await menu(page, "cut").selectOption("strict");
  await sees(page, "#task", "from the right, cutting once α > β");
  await page.setInputFiles("#picker", FILE);
  await sees(page, "#task", "from the left, cutting once α ≥ β");
  await page.goto(FROM_RIGHT);
  await sees(page, "#task", "from the right");
  await page.click("#random");
  await sees(page, "#task", "from the left, cutting once α > β");
});

visit("a menu that the text overrules shows the value in force, and says why", link(`:set :cut :strict :from :left\n${FIRST}`), async (page) => {
  await sees(page, "#options .reason", "The text sets this");
  assert.equal(await menu(page, "cut").inputValue(), "strict");
  assert.ok(await menu(page, "cut").isDisabled());
  assert.ok(await menu(page, "from").isDisabled());
  assert.ok(await menu(page, "fail").isEnabled());
  await press(page, "Remove In the text: :cut :strict");
  await page.locator("[data-state=cut]:enabled").waitFor();
  assert.equal(await menu(page, "cut").inputValue(), "");
});

visit("a menu shows what Search options has set", link(FIRST, "&options=:from :right"), async (page) => {
  await sees(page, "#options .reason", "Search options");
  assert.equal(await menu(page, "from").inputValue(), "right");
});

visit("a text pasted over a practised tree leaves that in the list", EXERCISE, async (page) => {
  await rootBox(page).fill("3");
  await paste(page, "(max 7 8)");
  await sees(page, "#toast", "kept under My trees");
  await page.click("#undo");
  assert.deepEqual(await savedTexts(page), [FIRST]);
  await page.click("#redo");
  await page.reload();
  await sees(page, ".cm-content", "(max 7 8)");
  assert.deepEqual(await savedTexts(page), [FIRST, "(max 7 8)"]);
  await openSaved(page, "Practised");
  await sees(page, "#sheet", "12");
  assert.equal(await code(page), FIRST);
  assert.equal(await rootBox(page).inputValue(), "3");
});

visit("answers that other conventions hide are mentioned, and their link brings them back", FROM_RIGHT, async (page) => {
  await rootBox(page).fill("3");
  await menu(page, "from").selectOption("");
  await sees(page, "#toast", "Your answers come back");
  const other = await newTab(page, FROM_RIGHT);
  await sees(other, "#task", "from the right");
  assert.equal(await rootBox(other).inputValue(), "3");
  assert.deepEqual(await savedTexts(other), [FIRST]);
});

visit("the address of an exercise is the link that Share gives", EXERCISE, async (page) => {
  await page.setInputFiles("#picker", FILE);
  await page.waitForFunction(() => location.hash.includes("17"));
  assert.doesNotMatch(await page.evaluate(() => location.hash), /value|pruned/);
  assert.equal(await page.evaluate(() => location.href), await sharedLink(page));
  await page.reload();
  await sees(page, ".cm-content", ":pruned [D]");
});

visit("after Random the page says where the user's tree is, and offers no Undo", PAGE, async (page) => {
  await retype(page, "(max 41 42)", "value 42");
  assert.ok(await page.isEnabled("#undo"));
  await page.click("#random");
  await sees(page, "#toast", "kept under My trees");
  assert.ok(await page.isDisabled("#undo"));
});

visit("after two tabs have changed a tree, the list says which is the copy", link("(max 1 2)"), async (page) => {
  await sees(page, "#status", "value 2");
  await retype(await newTab(page), "(max 7 8)", "value 8");
  await page.bringToFront();
  await sees(page, "#tree-title", "(copy)");
  await page.click("#my-trees");
  assert.deepEqual(await page.locator("#tree-list .tree", { hasText: "(copy)" }).locator("code").allTextContents(), ["(max 1 2)"]);
});
