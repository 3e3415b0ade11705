import assert from "node:assert/strict";
import { downloaded, press, retype, sharedLink, typeInto } from "./page-actions.js";
import { FIRST, PAGE, choose, code, link, newTab, sees, visit } from "./support.js";

visit("an example's options go when its text does", PAGE, async (page) => {
  await page.selectOption("#examples", "Chance, pruned by Star1");
  await sees(page, "#in-force", ":bounds [0 2]");
  await retype(page, FIRST, "lazy-negamax: value 3");
  assert.equal(await page.locator("#in-force li").count(), 0);
});

visit("an option of the text refuses an edit, and is removed beside the answer", PAGE, async (page) => {
  await page.selectOption("#examples", "Three players");
  await sees(page, "#status", "pruned-max-n");
  await choose(page, "[2 2]");
  await typeInto(page, "Value", "[9 8 1]");
  await page.keyboard.press("Enter");
  await sees(page, ".why .fault", "breaks :sum 10");
  await press(page, "Remove In the text: :sum 10");
  await sees(page, "#status", /^max-n/);
  await typeInto(page, "Value", "[9 8 1]");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "value [9 8 1]");
});

visit("the options of a link show beside an error, and can be removed", link(FIRST, "&search=star1&options=:bounds [0 2]&from=right"), async (page) => {
  await sees(page, "#status .fault", ":bounds");
  await press(page, "Remove Search: star1");
  await press(page, "Remove Options: :bounds [0 2]");
  await sees(page, "#status", "value 3");
  assert.deepEqual(await page.locator("#in-force li").allTextContents(), ["Go from: right to left×"]);
});

const QUIZ = `; Exercise 1 of seed 5.
:set :cut :strict
:set :window [-10 10]
(def exercise ${FIRST})

; Its value, and the leaves that are never read.
(assert (:correct (mark exercise :value 3 :pruned [[2 2] [2 3]] :cut :strict)))

exercise
`;

visit("a shared exercise holds the tree and its conventions alone", link(QUIZ, "&tab=practise&fail=hard&bounds=yes&step=4"), async (page) => {
  await sees(page, "#task", "α > β");
  const shared = await sharedLink(page);
  assert.equal(decodeURIComponent(shared.split("#")[1]), `code=${FIRST}&tab=practise&cut=strict&fail=hard&options=:window [-10 10]&bounds=yes`);
  const other = await newTab(page, shared);
  await sees(other, "#task", await page.locator("#task").innerText());
  assert.equal(await code(other), FIRST);
});

visit("an exercise on a game is shared as its tree", link('; X wins\n(tic-tac-toe "XOXOX..O.")', "&tab=practise"), async (page) => {
  await sees(page, "#task", "from the left");
  assert.match(await sharedLink(page), /#code=%28max.*&tab=practise$/);
});

visit("a download shows the step, the order and both searches", link(FIRST, "&order=worst&beside=minimax&step=3&cut=strict"), async (page) => {
  await sees(page, ".count", "3 of");
  const [picture] = await downloaded(page, "svg");
  assert.equal(picture.text.match(/<title>Step 3:/g).length, 2);
  assert.match(picture.text, />lazy-negamax<.*>minimax</s);
  assert.match((await downloaded(page, "png"))[0].text, /^.PNG/);
  const names = (await downloaded(page, "tex", 2)).map(({ name }) => name);
  assert.deepEqual(names.sort(), ["tree-lazy-negamax.tex", "tree-minimax.tex"]);
  assert.equal((await downloaded(page, "lmx"))[0].text, ":set :cut :strict\n(max (min 6 4 2) (min 12 8 3))\n");
  assert.equal((await downloaded(page, "text"))[0].text, FIRST);
});

for (const [moment, address, count] of [
  ["a step", link(FIRST, "&step=3"), /^3 of/],
  ["the result", link(FIRST), /^(\d+) of \1$/],
]) {
  visit(`a replay that is downloaded at ${moment} opens there`, address, async (page) => {
    await sees(page, ".count", count);
    const [replay] = await downloaded(page, "html");
    const tab = await newTab(page, "about:blank");
    await tab.setContent(replay.text);
    await sees(tab, ".count", count);
  });
}
