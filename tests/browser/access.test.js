/** @import { Player } from "./support/player.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { clockFace, spoken } from "../../src/play/page/ui/words.js";
import { DESKTOP, MATED, PHONE, importGames, setUp } from "./support/setup.js";

const { visit } = setUp();

/**
 * Fails on any rule of axe, and on a page wider than its screen.
 * @param {Player} player
 */
async function audit({ page }) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize()?.width);
}

for (const [colorScheme, device] of /** @type {const} */ ([
  ["light", { ...PHONE, viewport: { width: 320, height: 568 } }],
  ["dark", DESKTOP],
])) {
  test(`every screen passes axe in the ${colorScheme} theme, ${device.viewport.width} pixels wide`, async (t) => {
    const player = await visit(t, { ...device, colorScheme, reducedMotion: "reduce" });
    await player.challenge({ choices: ["15+10"] });
    await player.type("Nh3");
    await player.moves(2);
    const king = player.page.locator(".pieces .white.king");
    assert.match(await king.evaluate((piece) => getComputedStyle(piece).backgroundImage), /white-king\.svg/);
    const [board, panel] = await Promise.all([".board", ".panel"].map((it) => player.page.locator(it).boundingBox()));
    assert(board && panel && board.width === board.height && board.height < device.viewport.height);
    assert.equal(panel.x > board.x + board.width, device === DESKTOP, "the panel is beside the board");
    await audit(player);
    await player.resign();
    await player.button("Review").click();
    await player.button("Forward").click();
    await player.sees(/\d%/);
    await audit(player);
    await player.page.getByRole("link", { name: "New" }).click();
    await player.sees("Past games");
    await audit(player);
    await player.link("Games").click();
    await player.sees("By resignation");
    await audit(player);
    await player.link("You").click();
    await player.button("Show a recovery code").click();
    await player.sees("Write it down");
    await audit(player);
    await player.link("Play").click();
    await player.sees("Play a friend");
    await player.page.getByLabel("Your name").fill("W".repeat(30));
    await player.button("Create a room").click();
    await player.sees("Invite a friend");
    await audit(player);

    await importGames(player, MATED, "Ann");
    await audit(player);
    await player.link("Insights").click();
    await player.button("Review now").click();
    await player.page
      .getByRole("region", { name: "Tactics that cost most" })
      .getByText("Mate", { exact: true })
      .click();
    await audit(player);
    await player.page.getByRole("link", { name: /^Lost Bo/ }).click();
    await player.button("Retry").click();
    await player.sees("You played");
    await audit(player);
    await player.button("Review").click();
    await player.button("Analyse this position").click();
    await player.shows(".lines .score");
    await audit(player);
    await player.button("Set up").click();
    await player.sees("Empty board");
    await audit(player);
  });
}

test("a move is made with the keyboard alone, and spoken", async (t) => {
  const player = await visit(t);
  const { page } = player;
  await player.challenge();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "g1, white knight, selected");
  await page.getByRole("log").getByText("white knight on g1 can go to f3, h3.").waitFor();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", " "]) await page.keyboard.press(key);
  await page.getByRole("log").getByText("White: knight f3.").waitFor();
  await page
    .getByRole("log")
    .getByText(/^Black: /)
    .waitFor();
});

test("the keys work after a move has been typed", async (t) => {
  const player = await visit(t);
  const { keyboard } = player.page;
  await player.challenge();
  await player.type("Nf3");
  await player.moves(2);
  await keyboard.press("ArrowLeft");
  assert.equal(await player.cursor(), 1, "an empty box lets the arrows through");
  await keyboard.press("ArrowRight");
  await player.drag("b1", "c3");
  await player.moves(4);
  await keyboard.press("ArrowUp");
  assert.equal(await player.cursor(), 0);
  await keyboard.press("f");
  await player.page.getByRole("grid", { name: "black at the bottom" }).waitFor();
  await player.page.getByRole("textbox").click();
  for (const key of ["f", "Escape", "f"]) await keyboard.press(key);
  assert.equal(await player.page.getByRole("textbox").inputValue(), "f");
  await player.page.getByRole("grid", { name: "white at the bottom" }).waitFor();
});

test("the theme follows the system until it is chosen, and then it is kept", async (t) => {
  const player = await visit(t, { ...DESKTOP, colorScheme: "dark" });
  const background = () => player.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await player.button("Dark theme").click();
  await player.page.reload();
  assert.notEqual(await background(), dark);
  assert.equal(await player.button("Dark theme").getAttribute("aria-pressed"), "false");
});

test("moves and clocks are put into words", () => {
  const words = ["Nbxd7+", "exd8=Q#", "O-O-O+"].map(spoken);
  assert.deepEqual(words, ["knight b takes d7 check", "e takes d8 promotes to queen checkmate", "castles long check"]);
  assert.deepEqual([600_000, 10_000, 9_999, 50].map(clockFace), ["10:00", "0:10", "0:09.9", "0:00.0"]);
});
