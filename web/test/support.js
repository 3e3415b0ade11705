import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { IS_FIREFOX, PAGE, launch } from "../browser.ts";

export { IS_FIREFOX, PAGE };
export const FIRST = "(max (min 3 12 8) (min 2 4 6))";
export const link = (code, rest = "") => `${PAGE}#code=${encodeURIComponent(code)}${rest}`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A test on a fresh profile. Any error on the page, and any request, fails it. */
export function visit(name, address, work, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1366, height: 650 }, offline: true, ...options });
    const faults = [];
    context.setDefaultTimeout(40_000);
    context.on("page", (tab) => watchForFaults(tab, faults));
    const page = await context.newPage();
    await page.goto(address);
    try {
      await work(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

function watchForFaults(page, faults) {
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(blob:|data:)/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()));
}

/** A second tab in the same profile. */
export async function newTab(page, address = PAGE) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** Opens the page in a new tab, with only these items in its storage, as an older release left them. */
export async function withStored(page, items, address = PAGE) {
  await page.evaluate((own) => {
    // What this tab saves from now on must not mix with them.
    localStorage.clear();
    for (const [key, value] of Object.entries(own)) localStorage.setItem(`lazymax.${key}`, JSON.stringify(value));
    Storage.prototype.setItem = () => undefined;
  }, items);
  return newTab(page, address);
}

/** As `withStored`, in a browser whose storage is full. Other tabs can save as usual. */
export async function withFullStorage(page, items, address = PAGE) {
  const tab = await withStored(page, items, "about:blank");
  await tab.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      // There is room for a short note, such as that a migration is done.
      if (this === localStorage && value.length > 20) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await tab.goto(address);
  return tab;
}

/** Waits until something that is shown holds this text. */
export const sees = (page, selector, hasText) => page.locator(`${selector}:visible`).filter({ hasText }).first().waitFor();

export const code = (page) => page.locator(".cm-content").innerText();

/** The outline of a node, by the start of its name. */
export const node = (page, name) => page.locator(`g.node[aria-label^="${name}"] .outline:visible`).first();

export const choose = (page, name) => node(page, name).click({ force: true });
