import assert from "node:assert/strict";
import { answerDialog, press, typeInto } from "./page-actions.js";
import { FIRST, IS_FIREFOX, choose, code, link, node, sees, visit } from "./support.js";

visit("values go into the leaves that they were typed for", link(FIRST), async (page) => {
  for (const [leaf, value] of [["[1 1]", "7"], ["[1 2]", "9"], ["[1 3]", "5"]]) {
    await choose(page, leaf);
    await typeInto(page, "Value", value);
  }
  await page.keyboard.press("Enter");
  await sees(page, ".cm-content", "(max (min 7 9 5) (min 2 4 6))");
  await sees(page, ".inspector h3", "[1 3]: leaf 5");
});

visit("with a value typed, the first click on a button counts", link("(max 1 2)"), async (page) => {
  await choose(page, "[1]");
  await typeInto(page, "Value", "7");
  await page.getByRole("button", { name: "Move right" }).click({ delay: 200 });
  await sees(page, ".cm-content", "(max 2 7)");
  await typeInto(page, "Value", "8");
  await page.click("#watch .start");
  await sees(page, "#status", "value 8");
  await sees(page, ".count", /^0 of/);
  await choose(page, "[1]");
  await typeInto(page, "Value", "9");
  await page.click("#undo");
  await page.click("#redo");
  await sees(page, ".cm-content", "(max 9 8)");
});

visit("Escape drops what is typed", link("(max 1 2)"), async (page) => {
  await choose(page, "[1]");
  await typeInto(page, "Value", "7");
  await page.keyboard.press("Escape");
  await choose(page, "[2]");
  await press(page, "Move left");
  await sees(page, ".cm-content", "(max 2 1)");
});

for (const delay of [0, 150]) {
  visit(`a double click of ${delay} ms on Remove takes one node`, link(FIRST), async (page) => {
    await choose(page, "[1 2]");
    await page.getByRole("button", { name: "Remove", exact: true }).dblclick({ delay });
    await sees(page, "#status", "of 8 nodes");
    await choose(page, "[2],");
    await press(page, "Move left");
    await sees(page, ".cm-content", "(max (min 2 4 6) (min 3 8))");
  });
}

for (const [text, loss] of [
  ["(max 1 ; mine\n 2)", /Comments/],
  ["(chance 1/4: 1 3/4: 2)", /probabilities/],
  ["a = [[1, 2], [3, 4]]\nb = {'A': ['B', 'C'], 'B': [5, 6], 'C': [7, 4]}", /other trees/],
]) {
  visit(`an edit asks before it discards: ${loss.source}`, link(text), async (page) => {
    await page.locator("g.node .outline").first().click({ force: true });
    const [question] = await Promise.all([answerDialog(page, "dismiss"), press(page, "Add child")]);
    assert.match(question, loss);
    assert.equal(await code(page), text);
    await Promise.all([answerDialog(page, "accept"), press(page, "Add child")]);
    await sees(page, ".cm-content", / 0\)$/);
  });
}

visit("the card sets a probability", link("(chance 8 4)"), async (page) => {
  await choose(page, "[1]");
  await typeInto(page, "Probability", "25%");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "value 5");
  assert.equal(await code(page), "(chance 1/4: 8 3/4: 4)");
  await typeInto(page, "Probability", "3");
  await page.keyboard.press("Enter");
  await sees(page, ".why .fault", "from 0 to 1");
  assert.equal(await page.getByLabel("Probability", { exact: true }).inputValue(), "1/4");
});

for (const delay of [0, 150]) {
  visit(`after a click of ${delay} ms on a leaf, what is typed is its value`, link(FIRST), async (page) => {
    // Each edit replaces the drawing, perhaps just before a click. So the clicks go to places.
    const clicks = [];
    for (const [leaf, value] of [["[1 1]", "7"], ["[1 2]", "9"], ["[1 3]", "5"]]) {
      clicks.push({ box: await node(page, leaf).boundingBox(), value });
    }
    for (const { box, value } of clicks) {
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { delay });
      await page.keyboard.type(value);
    }
    await page.keyboard.press("Enter");
    await sees(page, ".cm-content", "(max (min 7 9 5) (min 2 4 6))");
  });
}

async function tapLeaf(page) {
  await node(page, "[1 1]").tap({ force: true });
  await sees(page, ".inspector h3", "leaf 3");
  assert.equal(await page.locator("input:focus").count(), 0);
}

// Firefox's driver cannot tap.
if (!IS_FIREFOX) visit("a tap on a leaf brings up no keyboard", link(FIRST), tapLeaf, { hasTouch: true });
