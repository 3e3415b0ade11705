import assert from "node:assert/strict";
import { IS_FIREFOX, link, sees, visit } from "./support.js";

/** Firefox cannot be driven by touch, so there a click stands for a tap. */
const PHONE = { viewport: { width: 390, height: 700 }, ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }) };
const tap = (target) => (IS_FIREFOX ? target.click() : target.tap());

const TREE = `(max (min (max (min 13 -4) (min 5 16)) (max (min 7 9) (min 1 2)))
                   (min (max (min 3 8) (min -12 20)) (max (min 6 6) (min 0 11))))`;
const EXERCISE = link(TREE, "&tab=practise");
const PRUNED = ["[1 2 2]", "[2 1 1 2]", "[2 1 2 2]", "[2 2]"];
/** The values of the other inner nodes, in the order of solving. */
const VALUES = ["-4", "5", "5", "7", "≥7", "5", "≤3", "≤-12", "3", "≤3", "5"];

const head = (page, name) => page.locator(`#sheet .head[aria-label^="${name},"]`);
const key = (page, name) => page.locator(".keypad").getByRole("button", { name, exact: true });

async function type(page, text) {
  for (const sign of text) await tap(key(page, sign === "-" ? "Minus" : sign));
}

/** Whether the middle of an element is on the screen, with nothing over it. */
function isInSight(target) {
  return target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** The targets that are too small for a thumb, in type that makes iOS zoom, or off to the side. */
function misfits(page) {
  return page.locator("#sheet :is(button, input):visible").evaluateAll((targets) =>
    targets.flatMap((target) => {
      const { left, right, width, height } = target.getBoundingClientRect();
      const zooms = target.matches("input") && parseFloat(getComputedStyle(target).fontSize) < 16;
      const fits = Math.min(width, height) >= 39.5 && left >= 0 && right <= document.documentElement.clientWidth;
      return fits && !zooms ? [] : [target.ariaLabel ?? target.textContent];
    }),
  );
}

visit("sixteen leaves are solved by thumb, with the root in sight", EXERCISE, async (page) => {
  for (const name of PRUNED) await tap(head(page, name));
  await tap(page.getByLabel("Value at [1 1 1]"));
  assert.deepEqual(await misfits(page), []);
  for (const value of VALUES) {
    assert.ok(await isInSight(page.locator(".box:focus")), value);
    assert.ok(await isInSight(head(page, "the root")), value);
    await type(page, value);
    await tap(key(page, "Next"));
  }
  await tap(page.locator("#check"));
  await sees(page, "#verdict", /^Correct\..*11 of 11 right/);
}, PHONE);

visit("α and β are typed on the keypad", `${EXERCISE}&bounds=yes`, async (page) => {
  await tap(page.getByLabel("α at [1 1 1]"));
  assert.deepEqual(await misfits(page), []);
  await type(page, "-∞");
  await tap(key(page, "Next"));
  await type(page, "-45");
  await tap(key(page, "Delete"));
  await tap(key(page, "Hide"));
  await tap(page.locator("#check"));
  await sees(page, "#verdict", "Entries at nodes: 2 of 2 right");
}, PHONE);

visit("a tap on a box where the keypad will open presses no key", `${EXERCISE}&bounds=yes`, async (page) => {
  const box = page.getByLabel("Value at [1 2 1]");
  await box.evaluate((input) => input.scrollIntoView({ block: "end" }));
  await tap(box);
  assert.ok(await isInSight(page.locator(".box:focus")));
  assert.equal(await box.inputValue(), "");
}, PHONE);

visit("the verdict leads to the first wrong step, in the solution and on the sheet", EXERCISE, async (page) => {
  for (const name of PRUNED.slice(0, 3)) await tap(head(page, name));
  await tap(page.locator("#check"));
  await sees(page, "#verdict", "Cuts missed: [2 2].");
  await sees(page, "#solution .sideways .current", /^\[2\].*α = 5\sβ = 3/);
  assert.ok(await isInSight(page.locator("#verdict p").first()));
  assert.deepEqual(await page.locator("#sheet .named .called").allTextContents(), ["[2]", "[2 2]"]);
  await tap(page.locator("#solution .sideways .struck .head", { hasText: "[2 2]" }));
  await sees(page, "#solution .why", "[2 2] is pruned");
  await tap(page.getByText("Find it on my sheet"));
  assert.ok(await isInSight(page.locator("#sheet .first-wrong .head")));
}, PHONE);

/** Runs in the page. It tells whether the top and the bottom of an element are both in sight. */
function isWhole(element) {
  const { left, top, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 8, y)));
}

for (const [screen, options] of [["a phone", PHONE], ["a laptop", {}]]) {
  visit(`on ${screen}, a long verdict shows its first wrong step whole`, `${EXERCISE}&bounds=yes`, async (page) => {
    await page.getByLabel("Value at the root").waitFor();
    for (const box of await page.locator("#sheet .box.value").all()) await box.fill("77");
    await page.locator("#check").press("Enter");
    await sees(page, "#solution .sentence", /./);
    const lines = page.locator("#verdict p");
    await sees(page, "#verdict p:nth-child(3)", "The answer first goes wrong");
    await sees(page, "#verdict p:nth-child(5)", "[1 1 1]");
    for (let line = 0; line < 5; line++) assert.ok(await lines.nth(line).evaluate(isWhole), `line ${line}`);
    assert.ok(await isInSight(page.getByText("Find it on my sheet")));
    assert.ok(await page.locator("#verdict").evaluate((panel) => panel.scrollHeight <= panel.clientHeight));
  }, options);
}

visit("each question is on the screen with its node and the root", `${EXERCISE}&predict=yes`, async (page) => {
  await sees(page, ".asked", "α and β");
  while (!(await page.locator(".asked").innerText()).includes("is over")) {
    for (const part of [".sideways .current .what", ".sideways > .branch > .limb .what", ".asked button:last-child"])
      assert.ok(await isInSight(page.locator(`#prediction ${part}`)), part);
    await page.locator(".asked button").first().press("Enter");
  }
}, PHONE);

visit("answers stay when the window grows wide", EXERCISE, async (page) => {
  await tap(head(page, "[2 2]"));
  await page.getByLabel("Value at the root").fill("5");
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.locator("#sheet g.struck").waitFor();
  assert.equal(await page.getByLabel("Value at the root").inputValue(), "5");
}, PHONE);
