/** The drawing and the player: names on nodes, two searches side by side, keys, and a phone. */
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { FIRST, IS_FIREFOX, code, link, node, sees, visit } from "./support.js";

const SIXTEEN =
  "(max (min (max (min 10 11) (min 9 12)) (max (min 14 15) (min 13 14))) " +
  "(min (max (min 5 2) (min 4 1)) (max (min 3 22) (min 20 21))))";
const PHONE = { viewport: { width: 390, height: 700 } };
const SCREEN = { x: 0, y: 0, ...PHONE.viewport };
/** Firefox cannot be driven by touch, so there a click stands for a tap. */
const TOUCHED = IS_FIREFOX ? PHONE : { ...PHONE, hasTouch: true, isMobile: true };
const tap = (page, selector) => (IS_FIREFOX ? page.click(selector) : page.tap(selector));

const boxOf = (page, selector) => page.locator(`#watch ${selector}`).first().boundingBox();
const press = (page, name) => page.locator("#watch").getByRole("button", { name, exact: true }).click();
const tags = async (page) => (await page.locator("#watch .name-tag").allTextContents()).sort();
const atStep = (page, step) => sees(page, "#watch .count", new RegExp(`^${step} of`));

function isWithin(inner, outer) {
  const isAcross = inner.x >= outer.x - 1 && inner.x + inner.width <= outer.x + outer.width + 1;
  return isAcross && inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1;
}

function areApart(one, other) {
  const isBeside = one.x + one.width <= other.x || other.x + other.width <= one.x;
  return isBeside || one.y + one.height <= other.y || other.y + other.height <= one.y;
}

visit("each node that a step names has its name under it", link(FIRST, "&step=14"), async (page) => {
  await sees(page, ".sentence", "skip [2 2] and [2 3]");
  assert.deepEqual(await tags(page), ["[1]", "[2 2]", "[2 3]", "[2]"]);
  const placed = [];
  for (const name of await tags(page)) {
    const tag = await page.locator("#watch .name-tag").getByText(name, { exact: true }).boundingBox();
    const outline = await node(page, name).boundingBox();
    assert.ok(Math.abs(tag.x + tag.width / 2 - outline.x - outline.width / 2) < 2, name);
    assert.ok(tag.y > outline.y && placed.every((other) => areApart(tag, other)), name);
    placed.push(tag);
  }
  await press(page, "Start");
  assert.deepEqual(await tags(page), []);
});

visit("the names of chance nodes and long labels are centred too", link('(max "a rather long name": (chance 1 2) 3)', "&step=2"), async (page) => {
  await atStep(page, 2);
  const tag = await boxOf(page, ".name-tag");
  const outline = await node(page, "a rather long name").boundingBox();
  assert.ok(Math.abs(tag.x + tag.width / 2 - outline.x - outline.width / 2) < 2);
  assert.ok(Math.abs(tag.y - outline.y - outline.height) < 5);
});

async function countLayoutsOfSteps(page) {
  await atStep(page, 0);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable");
  const layouts = async () => (await browser.send("Performance.getMetrics")).metrics.find(({ name }) => name === "LayoutCount").value;
  const before = await layouts();
  await page.locator("#watch .step").evaluate((button) => {
    for (let step = 1; step <= 20; step++) button.click();
  });
  // A frame may be drawn before and after the steps.
  assert.ok((await layouts()) - before <= 20 + 2);
}

// Only Chromium counts its layouts.
if (!IS_FIREFOX) visit("a step lays the page out once", link(SIXTEEN, "&step=0"), countLayoutsOfSteps);

visit("a label in a tag stays text", link('(max "<i>x</i>": (min 1 2) 3)', "&step=2"), async (page) => {
  await atStep(page, 2);
  assert.deepEqual(await tags(page), ["<i>x</i>"]);
});

/** Runs in the page. It gives the tags that a stage of its own shows for each of the `texts`. */
function tagsForTexts(texts) {
  const names = ["the root", "B", "[1 1]", "(x", '"4"', '"4"', "a"];
  const paths = ["[]", "[1]", "[1 1]", "[2]", "[2 1]", "[3]", "[4]"];
  const nodes = names.map((name, id) => ({ name, path: paths[id], parent: id === 0 ? null : 0, x: 0, y: 0 }));
  const holder = document.createElement("div");
  holder.innerHTML = `<svg viewBox="0 0 9 9">${'<g class="node"></g>'.repeat(nodes.length)}</svg>`;
  const stage = new window.drawing.Stage();
  stage.show(holder.firstChild, nodes);
  stage.showNames([6]);
  return texts.map((text) => {
    stage.showNamesIn(text);
    return [...stage.element.querySelectorAll(".name-tag")].map((tag) => tag.textContent);
  });
}

visit("a text names nodes by path, and by a label that one node alone has", link(FIRST), async (page) => {
  const entryPoints = [fileURLToPath(new URL("../../src/render/figure/stage.js", import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, write: false, globalName: "drawing" });
  await page.addScriptTag({ content: outputFiles[0].text });
  const texts = ["[1 1] is pruned by a cutoff at B.", 'The root reads (x and "4" Before [3]', ""];
  assert.deepEqual(await page.evaluate(tagsForTexts, texts), [["B", "[1 1]"], ["the root", "(x", "[3]"], ["a"]]);
});

visit("the negamax view has one set of numbers", link(FIRST, "&view=mover&step=14"), async (page) => {
  await sees(page, ".place", "α = −2 and β = −3");
  await sees(page, ".reason", "MIN gets -2 or more here (α), but MAX can already hold MIN to -3");
  await node(page, "[2 2]").click({ force: true });
  await sees(page, ".why", "where α -2 ≥ β -3");
});

visit("the step where two searches part is marked", link(FIRST, "&beside=minimax&step=0"), async (page) => {
  await press(page, "The two part at step 14");
  await atStep(page, 14);
  await sees(page, ".parting", "Here the two searches part");
  assert.match(await page.locator("#watch .sentence").first().innerText(), /cutoff/);
  await press(page, "Back");
  const [left, right] = await page.locator("#watch .current").evaluateAll((all) => all.map((one) => one.ariaLabel));
  assert.equal(left.split(",")[0], right.split(",")[0]);
  assert.equal(await page.locator("#watch .parted").count(), 0);
});

visit("two searches that never part say so", link(FIRST, "&beside=alpha-beta"), async (page) => {
  await sees(page, ".parting:disabled", "The two take the same steps");
});

visit("keys go to the editor or to the player, and never to both", link(FIRST, "&step=3"), async (page) => {
  await atStep(page, 3);
  await page.locator(".cm-content").click();
  for (const key of ["Home", "ArrowRight", "End"]) await page.keyboard.press(key);
  await atStep(page, 3);
  await page.locator("#watch .view").click({ position: { x: 4, y: 4 } });
  await page.keyboard.press("ArrowRight");
  await atStep(page, 4);
  await page.keyboard.press("Space");
  await sees(page, "#watch .play", "Pause");
  assert.equal(await code(page), FIRST);
});

visit(
  "on a phone, every step shows its node at full size, and its names",
  link(SIXTEEN, "&step=0"),
  async (page) => {
    await atStep(page, 0);
    await page.locator("#watch .player").evaluate((player) => player.scrollIntoView());
    for (const part of [".view", ".controls", ".sentence"]) assert.ok(isWithin(await boxOf(page, part), SCREEN), part);
    const view = await boxOf(page, ".view");
    assert.ok(areApart(view, await boxOf(page, ".zoom")));
    for (let step = 1; step <= 27; step++) {
      await page.keyboard.press("ArrowRight");
      const current = await boxOf(page, ".current .outline");
      assert.ok(isWithin(current, view) && current.height >= 24, `step ${step}`);
    }
    for (const tag of await page.locator("#watch .name-tag").all()) assert.ok(isWithin(await tag.boundingBox(), view));
    assert.deepEqual(await page.locator('#watch .name-tag[data-arrow="←"]').allTextContents(), ["[1 1]"]);
  },
  PHONE,
);

visit(
  "on a phone, the step after Fit zooms in again",
  link(SIXTEEN, "&step=5"),
  async (page) => {
    await atStep(page, 5);
    await press(page, "Fit the whole tree");
    assert.ok(isWithin(await boxOf(page, ".sheet"), await boxOf(page, ".view")));
    await press(page, "Step");
    assert.ok((await boxOf(page, ".current .outline")).height >= 24);
  },
  PHONE,
);

/** Checks that all the elements of a selector lie within a box. */
async function assertWithin(page, selector, outer) {
  for (const part of await page.locator(`#watch ${selector}`).all()) {
    assert.ok(isWithin(await part.boundingBox(), outer), `${selector}: ${await part.textContent()}`);
  }
}

visit(
  "on a phone, a tap on Step shows the drawing, the buttons and the sentence, and the next moves nothing",
  link(FIRST),
  async (page) => {
    await sees(page, "#status", "of 6 leaves");
    await tap(page, "#random");
    await atStep(page, 0);
    await tap(page, "#watch .step");
    await assertWithin(page, ":is(.figure, .controls, .sentence)", SCREEN);
    const controls = await boxOf(page, ".controls");
    await tap(page, "#watch .step");
    await atStep(page, 2);
    assert.deepEqual(await boxOf(page, ".controls"), controls);
  },
  TOUCHED,
);

visit(
  "on a phone, two small trees are whole, on one screen with their sentences",
  link(FIRST, "&beside=take-while-negamax&step=0"),
  async (page) => {
    await atStep(page, 0);
    for (let step = 1; step <= 14; step++) {
      await tap(page, "#watch .step");
      await assertWithin(page, ":is(.figure, .controls, .sentence)", SCREEN);
    }
    for (const view of await page.locator("#watch .view").all()) {
      assert.ok(isWithin(await view.locator(".sheet").boundingBox(), await view.boundingBox()));
    }
  },
  TOUCHED,
);

for (const [screen, options, shape, leaves] of [
  ["a phone", TOUCHED, "2 4", 16],
  ["a phone", TOUCHED, "3 4", 81],
  ["a laptop", {}, "3 4", 81],
]) {
  visit(
    `on ${screen}, the end shows all of ${leaves} leaves, under no pile of names`,
    link(FIRST),
    async (page) => {
      await sees(page, "#status", "of 6 leaves");
      await page.getByText("More options").click();
      await page.selectOption("#shape", shape);
      await sees(page, "#status", `of ${leaves} leaves`);
      await press(page, "End");
      await assertWithin(page, ".sheet", await boxOf(page, ".view"));
      assert.equal(await page.locator("#watch .name-tag:visible").count(), 0);
    },
    options,
  );
}

visit("where there is room, the end has legible names, centred under their nodes", link(SIXTEEN), async (page) => {
  await sees(page, ".sentence", "finds the value");
  const shown = await page.locator("#watch .name-tag:visible").all();
  assert.ok(shown.length >= 6);
  for (const one of shown) {
    const name = await one.textContent();
    const tag = await one.boundingBox();
    const outline = await node(page, name).boundingBox();
    assert.ok(Math.abs(tag.x + tag.width / 2 - outline.x - outline.width / 2) < 2, name);
    assert.ok(Math.abs(tag.y - outline.y - outline.height) < 5 && tag.height >= 15, name);
  }
});
