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
  await sees(page, "#verdict", /^Correct\./);
});

visit("each step can be predicted", `${EXERCISE}&predict=yes`, async (page) => {
  const answer = (name) => page.getByRole("button", { name, exact: true }).click();
  await answer("α = 3, β = ∞");
  await sees(page, ".feedback", "swapped-updates");
  await answer("Go on");
  await answer("It goes on to its next child");
  await sees(page, ".feedback", "Right.");
  while (!(await page.locator(".asked").innerText()).includes("is over")) await page.locator(".asked button").first().click();
  await sees(page, ".asked", /foresaw \d+ of 1\d steps/);
});
