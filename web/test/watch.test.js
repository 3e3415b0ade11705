import assert from "node:assert/strict";
import { downloaded, retype } from "./page-actions.js";
import { FIRST, PAGE, choose, code, link, sees, visit } from "./support.js";

visit("it opens on the first step of the first example, and tells the answer", PAGE, async (page) => {
  await sees(page, "#status", "value 3, move 1, 7 of 9 nodes");
  await page.click("#watch .step");
  await sees(page, ".count", /^1 of/);
  await page.click("#watch .end");
  await sees(page, ".reason", "MAX already has 3 from");
  assert.equal(await page.locator("#watch .struck").count(), 2);
});

visit("a link with no step opens on the result", link(FIRST), async (page) => {
  await sees(page, ".reason", "MAX already has 3 from");
});

visit("another option or tab keeps the step", link(FIRST, "&step=5"), async (page) => {
  await page.selectOption("#search", "alpha-beta");
  await sees(page, "#status", "alpha-beta");
  await page.click("[data-tab=practise]");
  await sees(page, "#task", "alpha-beta");
  await page.click("[data-tab='']");
  await sees(page, "#status", "value 3");
  await sees(page, ".count", /^5 of/);
});

visit("a reload just after a step keeps that step", link(FIRST, "&step=5"), async (page) => {
  await sees(page, ".count", /^5 of/);
  await page.click("#watch .step");
  await page.reload();
  await sees(page, ".count", /^6 of/);
});

visit("the step keys go neither to the editor nor to a menu", PAGE, async (page) => {
  await page.focus("#examples");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await sees(page, "#status", "of 13 nodes");
  await page.keyboard.press("ArrowRight");
  await sees(page, ".count", /^1 of/);
  assert.equal(await page.inputValue("#examples"), "Three branches");
  await retype(page, "(max 1 2)", "value 2");
  await page.locator("#watch .view").click({ position: { x: 5, y: 100 } });
  await page.keyboard.press("Home");
  await sees(page, ".count", /^0 of/);
  await page.keyboard.press("Space");
  await sees(page, "#watch .play", "Pause");
  assert.equal(await code(page), "(max 1 2)");
});

visit("an error far down is brought into view, with its line", link(`${"; note\n".repeat(60)}(max 1 (mim 2))`), async (page) => {
  await sees(page, "#status", "Line 61: (max 1 (mim 2))");
  await page.waitForFunction(() => {
    const mark = document.querySelector(".cm-lintRange-error")?.getBoundingClientRect();
    const editor = document.querySelector("#editor").getBoundingClientRect();
    return mark && mark.top >= editor.top && mark.top < editor.bottom;
  });
});

for (const tab of ["watch", "practise"]) {
  visit(`a second tree in the text is mentioned under ${tab}`, link("(max (min 3 12)) (min 2 4)", `&tab=${tab}`), async (page) => {
    await sees(page, "#status", "The text has 2 trees");
  });
}

visit("the drawing follows the text in any notation, and errors are marked", PAGE, async (page) => {
  await page.fill(".cm-content", "tree = {'A': ['B', 'C'], 'B': [5, 6], 'C': [7, 4]}");
  await sees(page, "#status", "value 5, move 1 (B)");
  await page.fill(".cm-content", '(max "😀": 1 (mim 2))');
  await sees(page, "#status", "did you mean `min`");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "mim");
});

visit("every example is drawn", PAGE, async (page) => {
  await sees(page, "#status", "value");
  for (let index = await page.locator("#examples option").count(); --index > 0; ) {
    await page.locator("#status").evaluate((status) => status.replaceChildren());
    await page.selectOption("#examples", { index });
    await sees(page, "#status", /: value /);
  }
});

visit("a change on the drawing changes the least of the text, and can be undone", link("t = [[3, 12], [2, 4]] # mine"), async (page) => {
  await choose(page, "[2 1]");
  await page.fill(".inspector input", "9");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "value 4");
  assert.equal(await code(page), "t = [[3, 12], [9, 4]] # mine");
  await page.click("#undo");
  await sees(page, "#status", "value 3");
  assert.equal(await code(page), "t = [[3, 12], [2, 4]] # mine");
});

visit("children are added, moved and removed, and turns changed", link("(max 1 (min 2 3))"), async (page) => {
  const tool = (name) => page.getByRole("button", { name, exact: true }).click();
  await choose(page, "[2]");
  await tool("Add child");
  await sees(page, "#status", "of 6 nodes");
  await page.selectOption(".inspector select", "max");
  await sees(page, "#status", "value 3");
  await tool("Move left");
  await sees(page, ".inspector h3", "[1]: MAX");
  assert.equal(await code(page), "(max (max 2 3 0) 1)");
  await tool("Remove");
  await sees(page, ".cm-content", "(max 1)");
});

visit("a change under another order says that it reorders the text", link("(max 1 2)", "&order=best"), async (page) => {
  await choose(page, "[1]");
  await page.fill(".inspector input", "9");
  await page.keyboard.press("Enter");
  await sees(page, "#toast", "in the order shown");
  assert.equal(await code(page), "(max 9 1)");
});

visit("a change that breaks the tree is refused", PAGE, async (page) => {
  await page.selectOption("#examples", "Three players");
  await sees(page, "#status", "max-n");
  const before = await code(page);
  for (const leaf of ["[1]", "[2 2]", "[3 1]"]) {
    await choose(page, leaf);
    await sees(page, ".why", leaf);
    await page.fill(".inspector input", "5");
    await page.keyboard.press("Enter");
    await sees(page, ".why .fault", "Not changed");
    assert.equal(await code(page), before);
  }
  await page.fill(".cm-content", FIRST);
  assert.equal(await page.inputValue("#examples"), "Examples…");
});

visit("a node explains itself, by pointer or by keys alone", PAGE, async (page) => {
  await choose(page, "[2 3]");
  await sees(page, ".why", "[2 3] is pruned by the α cutoff at [2]");
  for (const key of ["Escape", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".why", "[1 2] has to be read");
});

visit("conventions, order and a second search are controls", link("(max 3 (min 3 4) (min 5 6))"), async (page) => {
  await sees(page, "#status", "1 cutoff");
  await page.selectOption("[data-state=cut]", "strict");
  await sees(page, "#status", "0 cutoffs");
  await page.selectOption("[data-state=order]", "best");
  await sees(page, "#status", "move 1");
  await page.selectOption("#beside", "take-while-negamax");
  await sees(page, ".warning", "flawed on purpose");
  assert.equal(await page.locator("#watch svg").count(), 2);
});

for (const [width, height] of [[1366, 650], [390, 844], [844, 390]]) {
  const work = async (page) => {
    await page.locator("#watch .start").click();
    await page.locator("#watch .player").evaluate((player) => player.scrollIntoView());
    const faults = await page.evaluate(() => {
      const one = (selector) => document.querySelector(`#watch ${selector}`);
      const within = (inner, outer) => {
        const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
        return a.top >= Math.max(b.top, 0) - 1 && a.bottom <= Math.min(b.bottom, innerHeight) + 1 && a.left >= b.left && a.right <= b.right;
      };
      const steps = Array.from({ length: one(".slider").max - 1 }, (_, step) => step);
      const hidden = steps.filter(() => {
        one(".step").click();
        return !within(one(".lit"), one(".listing")) || !within(one(".current .outline"), one(".view")) || one("svg").getScreenCTM().a < (innerWidth < 900 ? 1 : 0.75);
      });
      return { hidden, spills: document.documentElement.scrollWidth > innerWidth };
    });
    assert.deepEqual(faults, { hidden: [], spills: false });
  };
  visit(`at ${width}×${height} each step is in sight and legible`, link("(uniform 2 4)", "&search=alpha-beta"), work, { viewport: { width, height } });
}

visit("on a phone the search opens with the first leaves in sight", link("(uniform 3 3)"), async (page) => {
  await sees(page, "g.node", "");
  await page.waitForFunction(() => {
    const leaf = document.querySelector('g.node[aria-label^="[1 1 1]"] .outline');
    const { x, y, width, height } = leaf.getBoundingClientRect();
    return leaf.parentNode.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}, { viewport: { width: 375, height: 700 } });

visit("the address holds the text, the options and the step", PAGE, async (page) => {
  await page.fill(".cm-content", "(max 7 (min 1 2))");
  await page.selectOption("[data-state=from]", "right");
  await sees(page, "#status", "move 1, 5 of 5");
  await page.click("#watch .back");
  await page.waitForURL(/code=%28max%207.*&from=right&step=11$/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, ".count", "11 of 12");
});

visit("a link with an unknown order and too large a seed opens", link(FIRST, "&order=odd&seed=1e999"), async (page) => {
  await sees(page, "#status", "value 3, move 1, 7 of 9 nodes");
});

visit("a link's text stays text", link('(max "<img src=x onerror=alert(1)>": (min "</text><script>x</script>": 1))', "&search=<b>&options=(("), async (page) => {
  await page.locator("#status .fault").waitFor();
  await page.locator("#options summary").click();
  await page.fill("[data-state=options]", "");
  await choose(page, "<img");
  await sees(page, ".why", "<img src=x");
  assert.equal(await page.locator("img, main script").count(), 0);
});

visit("a link that never ends does not hold up the page", link("(max (count (range)))"), async (page) => {
  await sees(page, "#status", "takes too long");
  await page.fill(".cm-content", FIRST);
  await sees(page, "#status", "value 3");
});

visit("figures download, and a file can be dropped", PAGE, async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const [transfer, utf16] = [new DataTransfer(), Uint16Array.from("\ufefft = [[8, 9], [1, 2]]\r\n", (c) => c.charCodeAt(0))];
    transfer.items.add(new File([utf16], "tree.py"));
    return transfer;
  });
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await sees(page, "#status", "value 8");
  for (const [format, part] of [["svg", "finds the value 8"], ["png", "PNG"], ["tex", "tikzpicture"], ["html", "new Player()"]]) {
    const [{ name, text }] = await downloaded(page, format);
    assert.equal(name, `tree.${format}`);
    assert.ok(text.includes(part), format);
  }
});
