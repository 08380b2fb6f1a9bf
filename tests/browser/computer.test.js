import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, setUp } from "./player.js";
import { Stockfish } from "./stockfish.js";

const { server, visit } = setUp();

test("a game is played to mate, reviewed, listed and downloaded", async (t) => {
  const stockfish = new Stockfish();
  t.after(() => stockfish.quit());
  const player = await visit(t);
  const { page } = player;
  await player.challenge();
  let plies = 0;
  for (; await page.locator(".result").isHidden(); plies += 2) {
    await player.type(await stockfish.bestMove(player.fen));
    await page
      .locator(`.moves li:nth-child(${plies / 2 + 1}) button + button, .ended:not([hidden])`)
      .first()
      .waitFor();
  }
  await player.sees("White wins by checkmate");
  assert.match((await player.moves(plies - 1)).at(-1) ?? "", /#/);
  assert.equal((await player.highlighted("check")).length, 1);

  await player.button("Review the game").click();
  for (let judged = 1; judged < plies; judged++) {
    await page.waitForFunction((count) => (document.querySelector("progress")?.value ?? 0) >= count, judged);
  }
  await player.sees(/\d%/);
  const current = () => page.locator(".moves button").evaluateAll((all) => all.findIndex((it) => it.ariaCurrent) + 1);
  for (const [name, key, ply] of /** @type {const} */ ([
    ["Last move", null, plies - 1],
    ["Back", null, plies - 2],
    [null, "ArrowLeft", plies - 3],
    [null, "ArrowUp", 0],
    ["Forward", null, 1],
    [null, "ArrowRight", 2],
    [null, "ArrowDown", plies - 1],
    ["First move", null, 0],
  ])) {
    await (name ? player.button(name).click() : page.keyboard.press(key));
    assert.equal(await current(), ply, name ?? key);
  }
  // Nobody is mated without an error.
  await page.locator(".moves :is(.dubious, .mistake, .blunder)").first().click();
  await player.sees("Better was");
  assert.equal(await page.locator(".arrow.better, .badge").count(), 2);
  const outline = (await page.locator(".graph .area").getAttribute("d")) ?? "";
  assert.equal(outline.split("L").length - 1, plies - 1);

  await page.getByRole("link", { name: "New" }).click();
  await player.shows(".past .won");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTitle("Download PGN").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /\[Black "Tabiya, level 1"\][^]+#[^]+1-0\s+$/);
});

test("hint, assist, reactions, captures and undo", async (t) => {
  const player = await visit(t);
  const { page } = player;
  await player.challenge({ fen: "8/1kp5/1p6/8/1q6/8/PPP5/1K2Q3 w - - 0 1" });
  assert.deepEqual(await player.highlighted("loose"), []);
  await page.getByRole("switch", { name: "Assist" }).click();
  await player.shows('.loose[data-square="e1"]');

  await player.drag("e1", "h1");
  await player.shows(".badge.blunder");
  assert.equal((await player.moves(2))[0], "Qh1+??");
  await player.button("Undo").click();
  await player.moves(0);
  await player.shows('.white.queen[data-on="e1"]');

  await player.button("Hint").click();
  await player.shows(".arrow.hint");
  assert.deepEqual(await player.highlighted("hint"), ["b4", "e1"]);
  await player.click("e1", "b4");
  await page.getByRole("img", { name: "Captured 1 queen; 10 ahead" }).waitFor();
});

test("promotion by touch offers four pieces, and can be called off", async (t) => {
  const player = await visit(t, PHONE);
  const tap = async (/** @type {string} */ name) => player.page.touchscreen.tap(...(await player.centreOf(name)));
  await player.challenge({ fen: "8/1P6/8/7p/7k/8/P7/K7 w - - 0 1" });
  const choices = player.page.getByRole("dialog", { name: "Promote to" }).getByRole("button");
  for (const name of ["b7", "b8"]) await tap(name);
  await player.button("Queen").waitFor();
  assert.deepEqual(await choices.evaluateAll((all) => all.map((it) => it.ariaLabel)), [
    "Queen",
    "Knight",
    "Rook",
    "Bishop",
  ]);
  await tap("f2");
  await player.button("Queen").waitFor({ state: "detached" });
  for (const name of ["b7", "b8"]) await tap(name);
  await player.button("Knight").tap();
  assert.match((await player.moves(2))[0] ?? "", /^b8=N/);
  await player.shows('.white.knight[data-on="b8"]');
});

test("the board shows targets, refuses what is illegal, castles and flips", async (t) => {
  const player = await visit(t);
  await player.challenge({ fen: "k7/p7/8/8/8/8/4P3/4K2R w K - 0 1" });
  await player.drag("e2", "e5", async () => assert.deepEqual(await player.highlighted("target"), ["e3", "e4"]));
  assert.deepEqual(await player.highlighted("selected"), []);
  await player.type("Qh5");
  await player.sees("'Qh5' is an illegal move");
  await player.button("Flip the board").click();
  assert((await player.centreOf("e1"))[1] < (await player.centreOf("e8"))[1]);
  await player.drag("e1", "h1");
  assert.match((await player.moves(2))[0] ?? "", /^O-O/);
  await player.shows('.white.rook[data-on="f1"]');
  assert.equal((await player.highlighted("last")).length, 2);
});

test("a game goes on after kill -9, in an open page and from the start page", async (t) => {
  const player = await visit(t);
  await player.challenge({ choices: ["Black", "15+10"] });
  await player.page.getByRole("switch", { name: "Reactions" }).click();
  await player.type("Nf6");
  const played = await player.moves(3);
  await server.kill();
  await player.sees("Reconnecting");
  await server.start();
  await player.page.getByText("Reconnecting").waitFor({ state: "detached" });
  await player.type("Ng8");
  assert.deepEqual((await player.moves(5)).slice(0, 4), [...played, "Ng8"]);

  await player.page.goto("about:blank");
  await server.kill();
  await server.start();
  await player.page.goto(server.url);
  await player.page.getByRole("region", { name: "Continue your game" }).getByRole("link").click();
  await player.moves(5);
  await player.type(player.legal[0] ?? "");
  await player.moves(7);
});
