/** What the tests of trees, cards and links do on the page. */
import { sees } from "./support.js";

/** Types a new text into the editor, and waits for its answer. */
export async function retype(page, text, answer) {
  await page.bringToFront();
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await sees(page, "#status", answer);
}

/** Types into a box of the card key by key, and does not press Enter. */
export async function typeInto(page, box, text) {
  await page.getByLabel(box, { exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Answers the next question of the page, and gives its text. */
export function answerDialog(page, choice, typed) {
  return new Promise((resolve) => page.once("dialog", (dialog) => dialog[choice](typed).then(() => resolve(dialog.message()))));
}

/** The texts in My trees, sorted. */
export async function savedTexts(page) {
  await page.bringToFront();
  await page.click("#my-trees");
  const texts = await page.locator("#tree-list code").allTextContents();
  await page.click("#close-trees");
  return texts.sort();
}

export async function openSaved(page, hasText) {
  await page.click("#my-trees");
  await page.locator("#tree-list .tree").filter({ hasText }).click();
}

/** The link that Share copies. */
export async function sharedLink(page) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await page.click("#share");
  return (await page.waitForFunction(() => window.copied)).jsonValue();
}

/** The files that a format downloads. They are caught in the page, as Firefox's driver reports no download of a blob. */
export async function downloaded(page, format, count = 1) {
  await page.evaluate(() => {
    window.files = [];
    URL.createObjectURL = (window.createAddress ??= new Proxy(URL.createObjectURL, {
      apply: (create, self, [blob]) => create.call(self, (window.lastBlob = blob)),
    }));
    HTMLAnchorElement.prototype.click = function () {
      const name = this.download;
      window.lastBlob.text().then((text) => window.files.push({ name, text }));
    };
  });
  await press(page, "Download");
  await page.click(`[data-format=${format}]`);
  await page.waitForFunction((wanted) => window.files.length === wanted, count);
  return page.evaluate(() => window.files);
}
