import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PAGE, launch } from "../browser.ts";

export { PAGE };
export const FIRST = "(max (min 3 12 8) (min 2 4 6))";
export const link = (code, rest = "") => `${PAGE}#code=${encodeURIComponent(code)}${rest}`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A test on a fresh profile. Any error on the page, and any request, fails it. */
export function visit(name, address, work, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1366, height: 650 }, offline: true, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(blob:|data:)/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()));
    await page.goto(address);
    try {
      await work(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until something that is shown holds this text. */
export const sees = (page, selector, hasText) => page.locator(`${selector}:visible`).filter({ hasText }).first().waitFor();

export const code = (page) => page.locator(".cm-content").innerText();

/** The outline of a node, by the start of its name. */
export const node = (page, name) => page.locator(`g.node[aria-label^="${name}"] .outline:visible`).first();

export const choose = (page, name) => node(page, name).click({ force: true });
