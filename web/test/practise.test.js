import assert from "node:assert/strict";
import { FIRST, choose, code, link, newTab, sees, visit, withStored } from "./support.js";

const EXERCISE = link(FIRST, "&tab=practise");

visit("an exercise's link shows no answer", EXERCISE, async (page) => {
  await sees(page, "#task", "from the left, cutting once α ≥ β");
  assert.doesNotMatch(await page.locator("body").innerText(), /value 3|\d cutoff|≤/);
  assert.equal(await page.locator(".struck, .best, .skipped").count(), 0);
});

visit("the check marks each entry, names the mistake and shows the first wrong step", `${EXERCISE}&bounds=yes`, async (page) => {
  await page.getByLabel("Value at the root").fill("3");
  await page.click("#check");
  await sees(page, "#verdict", "Cuts missed: [2 2] and [2 3]");
  await sees(page, "#solution .sentence", "α cutoff: skip");
  for (const leaf of ["[2 2]", "[2 3]"]) await choose(page, leaf);
  await page.getByLabel("Value at [2]").fill("≤ 2");
  await page.getByLabel("α at [2]").fill("3");
  await page.getByLabel("β at [1]").fill("8");
  await page.reload();
  await page.locator("#sheet .struck").first().waitFor();
  await page.click("#check");
  await sees(page, "#verdict", "At [1], β is 3, not 8.");
  assert.equal(await page.locator("[aria-invalid=true]").getAttribute("aria-label"), "β at [1]");
  await page.getByLabel("β at [1]").fill("3");
  await page.click("#check");
  await sees(page, "#verdict p", /^Correct\./);
});

visit("an untouched sheet is not marked, and one strike is enough to be", link("[[4,8],[3,9]]", "&tab=practise"), async (page) => {
  await page.getByLabel("Value at the root").fill(" ");
  await page.click("#check");
  await sees(page, "#verdict", /^Nothing is filled in yet\.$/);
  assert.equal(await page.locator("#sheet .missed, #sheet .first-wrong, #solution:visible").count(), 0);
  await choose(page, "[2 2]");
  await page.click("#check");
  await sees(page, "#verdict", /^Not finished: 3 boxes/);
});

visit("a sign is marked with its number", EXERCISE, async (page) => {
  for (const leaf of ["[2 2]", "[2 3]"]) await choose(page, leaf);
  await page.getByLabel("Value at the root").fill("3");
  for (const [first, second, verdict, wrong] of [
    ["3", ">=2", /^Not correct.*2 of 3 right.*is ≤ 2, not ≥ 2: what is left unread could only lower it/, 1],
    ["<3", "2", /^Not correct.*is exactly 3, not < 3/, 1],
    ["3", "<=2", /^Correct/, 0],
    ["3", "2", /^Correct/, 0],
    ["3,0", "≤ 2,0", /^Correct/, 0],
  ]) {
    await page.getByLabel("Value at [1]").fill(first);
    await page.getByLabel("Value at [2]").fill(second);
    await page.click("#check");
    await sees(page, "#verdict", verdict);
    assert.equal(await page.locator("[aria-invalid=true]").count(), wrong);
  }
});

visit("empty boxes are counted, except in struck branches", link("(max 8 (min 3 (max 1 2)) (min 9 9))", "&tab=practise"), async (page) => {
  await choose(page, "[2 2],");
  await page.getByLabel("Value at the root").fill("9");
  await page.click("#check");
  await sees(page, "#verdict", /^Not finished: 2 boxes are still empty/);
});

const rootBox = (page) => page.getByLabel("Value at the root");
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
const strikes = (page) => page.locator("#sheet .struck").count();

/** Waits until all of an element is on the screen, with nothing over it. */
async function isInView(page, selector) {
  await page.locator(selector).waitFor();
  await page.waitForFunction((own) => {
    const element = document.querySelector(own);
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 8, y)));
  }, selector);
}

/** Makes a change, and waits until the sheet is drawn again. */
async function redrawn(page, change) {
  const old = await rootBox(page).elementHandle();
  await change();
  await page.waitForFunction((box) => !box.isConnected, old);
}

/** What the first release stored for `FIRST` with these answers. */
function released(answers) {
  const exercise = `{"text":"${FIRST}","settings":"","search":"","order":"","seed":0}`;
  return { tree: { code: FIRST, tab: "practise" }, answers: { all: [{ exercise, ...answers }] } };
}

visit("answers that the first release has stored are found again, and outlast a change to the text", EXERCISE, async (first) => {
  const page = await withStored(first, released({ struck: ["1,1", "1,2"], written: { "value ": "3" } }));
  assert.equal(await rootBox(page).inputValue(), "3");
  await redrawn(page, () => page.fill(".cm-content", `${FIRST} ; mine`));
  assert.equal(await rootBox(page).inputValue(), "3");
  assert.equal(await strikes(page), 2);
});

visit("of damaged answers the sound part is shown", EXERCISE, async (first) => {
  const page = await withStored(first, released({ struck: ["1,1", 7, "", "9,9"], written: { "value ": null, "value 0": "3" } }));
  assert.equal(await page.getByLabel("Value at [1]").inputValue(), "3");
  assert.equal(await rootBox(page).inputValue(), "");
  assert.equal(await strikes(page), 1);
});

visit("answers belong to the tree and its conventions", EXERCISE, async (page) => {
  await rootBox(page).fill("3");
  for (const [change, kept] of [
    [() => page.fill(".cm-content", `${FIRST}\n`), "3"],
    [() => page.selectOption("[data-state=order]", "worst"), ""],
    [() => page.selectOption("[data-state=order]", "random"), undefined],
    [() => page.click("#reshuffle"), undefined],
    [() => page.selectOption("[data-state=order]", ""), "3"],
    [() => page.selectOption("[data-state=cut]", "strict"), ""],
    [() => page.selectOption("[data-state=cut]", ""), "3"],
  ]) {
    await redrawn(page, change);
    // A shuffle may leave the tree as it was.
    if (kept !== undefined) assert.equal(await rootBox(page).inputValue(), kept);
  }
});

visit("two tabs that answer one exercise keep their own answers", EXERCISE, async (page) => {
  await rootBox(page).waitFor();
  const other = await newTab(page, EXERCISE);
  await rootBox(other).fill("7");
  await page.bringToFront();
  await rootBox(page).fill("3");
  for (const [tab, answer] of [[page, "3"], [other, "7"]]) {
    await tab.bringToFront();
    await tab.reload();
    assert.equal(await rootBox(tab).inputValue(), answer);
  }
});

visit("Enter goes through the boxes in the order of solving, and checks nothing", link("(max (min 3 (max 1 2)) (min 2 (max 4 6)))", "&tab=practise"), async (page) => {
  await choose(page, "[2 2],");
  await page.getByLabel("Value at [1 2]").focus();
  for (const [key, next] of [
    ["Enter", "Value at [1]"],
    ["Enter", "Value at [2]"],
    ["Shift+Enter", "Value at [1]"],
    ["Enter", "Value at [2]"],
    ["Enter", "Value at the root"],
    ["Enter", "check"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), next);
  }
  assert.equal(await page.locator("#verdict").textContent(), "");
});

visit("the first wrong step comes into view, and a missed tie is called one", link("(max 3 (min 3 9))", "&tab=practise"), async (page) => {
  await rootBox(page).fill("3");
  await page.click("#check");
  await sees(page, "#verdict", /is a tie.*strict-cutoff\. A tie is enough.*no-pruning/);
  await isInView(page, "#solution .sentence");
  await isInView(page, "#verdict p:first-child");
  assert.deepEqual(await page.locator(".fault-name:visible").allTextContents(), ["[2]", "[2 2]"]);
  assert.match(await page.locator("#sheet .first-wrong").getAttribute("aria-label"), /^\[2\],/);
});

visit("a box that cannot be read is marked, and no cut is given away", EXERCISE, async (page) => {
  await page.getByLabel("Value at [1]").fill("3");
  await page.getByLabel("Value at [2]").fill("<b>two");
  await page.click("#check");
  await sees(page, "#verdict", "At [2], the value cannot be read: `<b>two` is not a value");
  assert.equal(await page.locator("[aria-invalid]").getAttribute("aria-label"), "Value at [2]");
  assert.equal(await page.locator("#sheet .missed, #solution:visible").count(), 0);
  await page.getByText("Find it on my sheet").click();
  assert.equal(await focused(page), "Value at [2]");
});

visit("Ctrl-Z undoes strikes and typing, and leaves the text alone", EXERCISE, async (page) => {
  const text = "(max (min 3 12 8) (min 2 4 7))";
  await rootBox(page).waitFor();
  await redrawn(page, () => page.fill(".cm-content", text));
  await choose(page, "[2 2]");
  await rootBox(page).pressSequentially("12");
  await choose(page, "[2 3]");
  for (const [key, expected] of [
    ["Control+z", [1, "12"]],
    ["Control+z", [1, ""]],
    ["Control+z", [0, ""]],
    ["Control+z", [0, ""]],
    ["Control+Shift+z", [1, ""]],
  ]) {
    await page.keyboard.press(key);
    assert.deepEqual([await strikes(page), await rootBox(page).inputValue()], expected);
    await page.focus("#check");
  }
  assert.equal(await code(page), text);
  await page.locator(".cm-content").press("Control+z");
  assert.equal(await code(page), FIRST);
});

visit("Clear asks first", EXERCISE, async (page) => {
  const box = page.getByLabel("Value at the root");
  await box.fill("3");
  for (const [answer, left] of [["dismiss", "3"], ["accept", ""]]) {
    page.once("dialog", (dialog) => dialog[answer]());
    await page.click("#clear");
    assert.equal(await box.inputValue(), left);
  }
});

visit("the task states what is given, and asks for α and β only where there are any", `${EXERCISE}&bounds=yes`, async (page) => {
  await page.selectOption("#examples", "Chance, pruned by Star1");
  await sees(page, "#task", "Every leaf lies between 0 and 2.");
  assert.equal(await page.locator(".box.alpha").count(), 3);
  await page.selectOption("#examples", "Three players");
  await sees(page, "#task", "No payoff sums to more than 10.");
  assert.equal(await page.locator(".box.alpha, .box.beta").count(), 0);
  await page.selectOption("#examples", "A first tree");
  await page.selectOption("#search", "minimax");
  await sees(page, "#task", "minimax from the left.");
  assert.equal(await page.locator(".box.alpha, .box.beta").count(), 0);
});

visit("each step can be predicted", `${EXERCISE}&predict=yes`, async (page) => {
  const answer = (name) => page.getByRole("button", { name, exact: true }).click();
  await answer("α = 3, β = ∞");
  await sees(page, ".feedback", "lower β only at min nodes");
  await answer("Go on");
  await answer("It goes on to its next child");
  await sees(page, ".feedback", "Right.");
  while (!(await page.locator(".asked").innerText()).includes("is over")) await page.locator(".asked button").first().press("Enter");
  await sees(page, ".asked", /foresaw \d+ of 1\d steps/);
});

visit("a double tap answers once", `${EXERCISE}&predict=yes`, async (page) => {
  await page.getByRole("button", { name: "α = -∞, β = 3" }).dblclick();
  await sees(page, ".tally", "1 of 1 right");
  await page.getByRole("button", { name: "It skips the rest" }).click({ trial: true });
  // These are two taps of a phone that does not count them.
  await page.evaluate(() => {
    for (const place of [":last-of-type", ""])
      document.querySelector(`.asked button${place}`).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  });
  await sees(page, ".tally", "1 of 2 right");
  await sees(page, ".asked", "Go on");
});

visit("predictions survive a reload, until they are started again", `${EXERCISE}&predict=yes`, async (page) => {
  for (const name of ["α = -∞, β = 3", "It skips the rest"]) await page.getByRole("button", { name }).click();
  const before = await page.locator("#prediction .question").innerText();
  await page.reload();
  await sees(page, ".tally", "1 of 2 right");
  assert.equal(await page.locator("#prediction .question").innerText(), before);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByText("Start again").click();
  await sees(page, ".asked", "gets 3 from a child");
});
