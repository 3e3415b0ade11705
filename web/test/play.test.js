import assert from "node:assert/strict";
import { FIRST, link, sees, visit } from "./support.js";

const PLAY = link(FIRST, "&tab=play");

visit("the engine does not lose at tic-tac-toe, and says what it thinks", PLAY, async (page) => {
  await page.click('[data-move="1"]');
  await sees(page, "#thoughts", /cell 2loses.*cell 5drawsits choice.*Plain minimax enters 59,705/);
  for (;;) {
    await sees(page, "#turn", /Your move|win|draw/);
    if (!(await page.innerText("#turn")).includes("Your move")) break;
    const moves = await page.locator("#record li").count();
    await page.locator('[data-move][aria-disabled="false"]').first().click();
    await page.locator("#record li").nth(moves).waitFor();
  }
  assert.equal(await page.innerText("#turn"), "O wins.");
});

visit("a game of Connect Four survives a reload and another game, and a move can be undone", PLAY, async (page) => {
  await sees(page, "#turn", "Your move");
  await page.selectOption("#game", "connect-four");
  await page.click('.four [data-move="4"]');
  await page.locator(".disc.mark-O").waitFor();
  await page.reload();
  await page.locator(".disc.mark-O").waitFor();
  await page.selectOption("#game", "tic-tac-toe");
  await page.locator(".noughts").waitFor();
  await page.selectOption("#game", "connect-four");
  await page.locator(".disc.mark-O").waitFor();
  await page.click("#take-back");
  await page.locator(".disc.mark-X").waitFor({ state: "detached" });
});

visit("Ludo is played with the engine's dice", PLAY, async (page) => {
  await page.evaluate(() => localStorage.setItem("lazymax.game", JSON.stringify({ game: "ludo", seed: 7, depth: 3, moves: [], seat: 0 })));
  await page.reload();
  await page.locator(".piece.movable").first().click();
  await sees(page, "#record", "Red rolls 6 and brings a token out.");
});

visit("Monte Carlo search is an opponent, which tells its visits and survives a reload", PLAY, async (page) => {
  await sees(page, "#turn", "Your move");
  await page.selectOption("#opponent", "mcts");
  await page.locator("#depth:disabled").waitFor();
  await page.click('[data-move="1"]');
  await sees(page, "#thoughts", /cell 5[\d,]+ visits.*Monte Carlo search made [\d,]+ playouts/);
  await sees(page, "#record", "O plays cell 5.");
  await page.reload();
  await page.locator("#depth:disabled").waitFor();
  assert.equal(await page.inputValue("#opponent"), "mcts");
});
