import assert from "node:assert/strict";
import { FIRST, choose, link, sees, visit } from "./support.js";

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
  await page.keyboard.press("Enter");
  await sees(page, "#verdict p", /^Correct\./);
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

visit("answers that the first release has stored are found again", EXERCISE, async (page) => {
  const exercise = `{"text":"${FIRST}","settings":"","search":"","order":"","seed":0}`;
  const stored = JSON.stringify({ all: [{ exercise, struck: ["1,1", "1,2"], written: { "value ": "3" } }] });
  await page.evaluate((own) => localStorage.setItem("lazymax.answers", own), stored);
  await page.reload();
  assert.equal(await page.getByLabel("Value at the root").inputValue(), "3");
  assert.equal(await page.locator("#sheet .struck").count(), 2);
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
  while (!(await page.locator(".asked").innerText()).includes("is over")) await page.locator(".asked button").first().click();
  await sees(page, ".asked", /foresaw \d+ of 1\d steps/);
});
