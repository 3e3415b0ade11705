import assert from "node:assert/strict";
import { FIRST, link, newTab, sees, visit, withFullStorage, withStored } from "./support.js";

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

visit("Ludo is played with the engine's dice, and shows its rules", PLAY, async (first) => {
  const page = await withStored(first, { game: { game: "ludo", seed: 7, depth: 3, moves: [], seat: 0 } }, PLAY);
  await sees(page, "#ludo-rules", "A six brings a token out");
  await sees(page, "#turn", "no move, and must pass");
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

visit("the games of version 1 open whole, with the last disc and the winning four marked", PLAY, async (first) => {
  const four = { game: "connect-four", seed: 1, depth: 6, opponent: "ai", moves: [..."1122334"], seat: 0 };
  const noughts = { game: "tic-tac-toe", seed: 2, depth: 9, opponent: "ai", moves: ["1", "5"], seat: 0 };
  const page = await withStored(first, { game: four, "game.connect-four": four, "game.tic-tac-toe": noughts }, PLAY);
  await sees(page, "#turn", "You win!");
  assert.equal(await page.locator(".disc.winning").count(), 4);
  assert.equal(await page.locator('[data-move="4"] .disc.last').count(), 1);
  await page.selectOption("#game", "tic-tac-toe");
  await sees(page, "#record", "O plays cell 5.");
});

visit("a game of version 1 opens when the storage is full, and again at the next visit", PLAY, async (first) => {
  const game = { game: "tic-tac-toe", seed: 2, depth: 9, opponent: "ai", moves: ["1", "5"], seat: 0 };
  const full = await withFullStorage(first, { game }, PLAY);
  await sees(full, "#record", "O plays cell 5.");
  await sees(await newTab(full, PLAY), "#record", "O plays cell 5.");
});

visit("Undo takes the engine's opinion away, and changing sides keeps the game", PLAY, async (page) => {
  await page.click('[data-move="1"]');
  await sees(page, "#record", "O plays cell 5.");
  await sees(page, "#thoughts", "A number is a guess");
  await page.click("#take-back");
  await page.locator("#record li").first().waitFor({ state: "detached" });
  assert.equal(await page.innerText("#thoughts"), "");
  await page.click('[data-move="3"]');
  await sees(page, "#record", "O plays cell 5.");
  await page.selectOption("#seat", "O");
  await sees(page, "#turn", "Your move, O.");
  assert.equal(await page.locator("#record li").count(), 3);
});

visit("near the end, the engine says why it enters more nodes than minimax", PLAY, async (first) => {
  const game = { game: "tic-tac-toe", seed: 2, depth: 9, opponent: "ai", moves: [..."1523746"], seat: 0 };
  const page = await withStored(first, { game }, PLAY);
  await sees(page, "#thoughts", /Plain minimax enters only \d+\. The engine searches to depth 1, 2, 3/);
});

visit("two tabs keep their own games, and a new game leaves the old one on the list", PLAY, async (page) => {
  await page.click('[data-move="1"]');
  await sees(page, "#record", "O plays cell 5.");
  const other = await newTab(page, PLAY);
  await sees(other, "#turn", "Your move");
  await other.click('[data-move="9"]');
  await other.locator("#record li").nth(3).waitFor();
  await page.reload();
  await sees(page, "#turn", "Your move");
  assert.equal(await page.locator("#record li").count(), 2);
  await page.click('[data-move="2"]');
  await page.locator("#record li").nth(3).waitFor();
  await page.click("#new-game");
  await sees(page, "#saved-games", /4 moves.*4 moves/);
});
