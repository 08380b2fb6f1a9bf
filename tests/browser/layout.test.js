/** @import { Player } from "./support/player.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, playOut, setUp } from "./support/setup.js";

const { visit, meetRival } = setUp();

const SIZES = [
  [320, 520],
  [360, 640],
  [375, 553],
  [390, 664],
  [667, 330],
  [1024, 700],
  [1366, 650],
];

/**
 * At each size, nothing is wider than the page or its own box, and what is named is whole and uncovered without scrolling.
 * @param {Player} player
 * @param {string} inView A selector.
 */
async function fitsEverywhere({ page }, inView) {
  for (const [width = 0, height = 0] of SIZES) {
    await page.setViewportSize({ width, height });
    const flaws = await page.evaluate((selector) => {
      scrollTo(0, 0);
      const shown = (/** @type {string} */ it) => [...document.querySelectorAll(it)].filter((e) => e.checkVisibility());
      const boxes = shown("html, .button, .tool, .tools, .tiles label, #sections a, .notice > p, .rows small");
      const spilling = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1);
      const hidden = shown(selector).filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 0.5 || !element.contains(onTop);
      });
      const names = [...spilling, ...hidden].map((element) => `${element.className}: ${element.textContent}`);
      return shown(selector).length ? names : ["nothing is shown"];
    }, inView);
    assert.deepEqual(flaws, [], `${width} × ${height}`);
  }
}

test("the board, the clocks, the ending and every button are in view on small screens", async (t) => {
  const player = await visit(t, { ...DESKTOP, reducedMotion: "reduce" });
  const { page } = player;
  const game = ".stage .board, .clock, .notation, .notice, .tools button, .tools";
  await fitsEverywhere(player, "#sections a, #settings button, #player");
  await player.challenge({ fen: "6k1/8/8/8/8/1r6/r6P/7K w - - 0 1", choices: ["5 Top", "15+10"] });
  await fitsEverywhere(player, game);
  await player.type("h4");
  await player.sees("By checkmate");
  await player.button("Undo").waitFor();
  await fitsEverywhere(player, game);
  await player.button("Review").click();
  await player.sees(/\d%/);
  await fitsEverywhere(player, game);

  const [list, row] = await Promise.all([".moves", ".moves li"].map((it) => page.locator(it).boundingBox()));
  const rows = list && row ? list.height / row.height : 0;
  assert(rows >= 8, `a laptop shows only ${rows} rows of moves in a review`);

  await player.link("Games").click();
  await player.sees("By checkmate · White · 15+10");
  await fitsEverywhere(player, ".past small");
  assert.equal(await page.locator(".past small:visible").count(), 2);

  await player.link("Analysis").click();
  await player.shows(".lines .score");
  await fitsEverywhere(player, ".stage .board, .notation, .lines, .tools button");
});

test("a running clock leaves room for its name, and a long name for the result", async (t) => {
  const player = await visit(t, { ...DESKTOP, reducedMotion: "reduce" });
  const rival = await meetRival(t, player, { base: 900, increment: 0 }, "W".repeat(30));
  await playOut(player, rival, "f3 e5");
  await player.shows(".clock.running");
  await fitsEverywhere(player, ".name bdi, .clock");
  await player.type("g4");
  await rival.play("Qh4");
  await player.sees("By checkmate");
  await fitsEverywhere(player, ".notice strong > *");
});
