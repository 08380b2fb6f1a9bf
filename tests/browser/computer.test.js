import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, setUp } from "./support/setup.js";
import { Stockfish } from "./support/stockfish.js";

const { server, visit } = setUp();

test("a game is played to mate, reviewed, listed and downloaded", async (t) => {
  const stockfish = new Stockfish();
  t.after(() => stockfish.quit());
  const player = await visit(t);
  const { page } = player;
  await player.challenge();
  let plies = 0;
  for (; await player.button("Review").isHidden(); plies += 2) {
    await player.type(await stockfish.bestMove(player.fen));
    await page
      .locator(`.moves li:nth-child(${plies / 2 + 1}) button + button, .tool.primary:not([hidden])`)
      .first()
      .waitFor();
  }
  await player.sees("You won");
  assert.match((await player.moves(plies - 1)).at(-1) ?? "", /#/);
  assert.equal((await player.highlighted("check")).length, 1);

  await player.button("Review").click();
  for (let judged = 1; judged < plies; judged++) {
    await page.waitForFunction((count) => (document.querySelector("progress")?.value ?? 0) >= count, judged);
  }
  await player.sees(/\d%/);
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
    assert.equal(await player.cursor(), ply, name ?? key);
  }
  // Nobody is mated without an error.
  await page.locator(".moves :is(.dubious, .mistake, .blunder)").first().click();
  await player.sees("Better was");
  assert.equal(await page.locator(".arrow.better, .badge").count(), 2);
  const outline = (await page.locator(".graph .area").getAttribute("d")) ?? "";
  assert.equal(outline.split("L").length - 1, plies - 1);

  // A step is noted in the address, after a pause, and that must not undo a link that is just being followed.
  await page.waitForTimeout(1000);
  await player.link("New").evaluate((link) => {
    link.dispatchEvent(new MouseEvent("click"));
    link.ownerDocument.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  });
  await player.shows(".past .won");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTitle("Download PGN").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /\[Black "Tabiya, level 1"\][^]+#[^]+1-0\s+$/);
});

test("hint, assist, reactions, captures and undo", async (t) => {
  const player = await visit(t);
  const { page } = player;
  await player.challenge({ fen: "8/1kp5/1p6/8/1q6/8/PPP5/1K2Q3 w - - 0 1" });
  assert.deepEqual(await player.highlighted("loose"), []);
  for (const explanation of ["Rings your pieces", "Marks your moves"]) await player.sees(explanation);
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

test("Assist knows that a pinned defender does not defend, and a hint names an underpromotion", async (t) => {
  const player = await visit(t);
  await player.challenge({ fen: "rnbqk1nr/ppp2ppp/4p3/3p4/1b1PP3/2N5/PPP2PPP/R1BQKBNR w KQkq - 2 4" });
  await player.page.getByRole("switch", { name: "Assist" }).click();
  await player.shows('.loose[data-square="e4"]');
  await player.page.goBack();
  await player.challenge({ fen: "8/5P1k/5K2/8/8/8/8/8 w - - 0 1" });
  await player.button("Hint").click();
  await player.sees("Hint: f8=R");
});

test("a reaction stays in view when the piece is taken", async (t) => {
  const player = await visit(t);
  await player.challenge({ fen: "8/1kp5/1p6/8/1q6/8/PPP5/1K2Q3 w - - 0 1", choices: ["5 Top"] });
  await player.drag("e1", "e4");
  await player.shows('.black.queen[data-on="e4"]');
  await player.sees("Your Qe4+?? was a blunder.");
  await player.shows(".badge.blunder");
});

test("a mate by the computer can be taken back, in a game from move 33", async (t) => {
  const player = await visit(t, PHONE);
  await player.challenge({ fen: "6k1/8/8/8/8/1r6/r6P/7K w - - 0 33", choices: ["5 Top"] });
  await player.click("h2", "h4");
  await player.sees("Tabiya, level 5 won");
  assert.equal(await player.page.locator(".moves .number").textContent(), "33");
  await player.button("Undo").click();
  await player.moves(0);
  await player.sees("Your move");
  await player.click("h1", "g1");
  assert.match((await player.moves(2))[0] ?? "", /^Kg1/);
});

test("a player who steps back stays there when the reply comes, and is told of it", async (t) => {
  const player = await visit(t);
  await player.challenge();
  player.relay.hold();
  await player.drag("e2", "e4");
  await player.button("Back").click();
  player.relay.release();
  await player.moves(2);
  await player.sees("New move:");
  assert.equal(await player.cursor(), 0);
  await player.shows('.pawn[data-on="e2"]');
  await player.page.locator(".beckons").click();
  assert.equal(await player.cursor(), 2);
  assert.equal(await player.page.locator(".beckons").count(), 0);
});

test("a bad FEN stays in its box, with what is wrong", async (t) => {
  const player = await visit(t);
  await player.page.getByText("Start from a position").click();
  await player.page.getByLabel("FEN").fill("8/8/8 w");
  await player.button("Start the game").click();
  await player.page.locator(".problem", { hasText: "FEN" }).waitFor();
  assert.equal(await player.page.getByLabel("FEN").inputValue(), "8/8/8 w");
});

test("a full disk takes the move back and says why, and the game goes on afterwards", async (t) => {
  const player = await visit(t);
  await player.challenge({ choices: ["15+10"] });
  await player.page.getByRole("switch", { name: "Reactions" }).click();
  await player.type("Nf3");
  await player.moves(2);
  server.fillDisk(true);
  t.after(() => server.fillDisk(false));
  await player.drag("b1", "c3");
  await player.sees("The game is held up");
  await player.shows('.knight[data-on="b1"]');
  server.fillDisk(false);
  await player.sees("Your move");
  await player.drag("b1", "c3");
  await player.moves(4);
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
  await player.button("Flip").click();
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
  await player.sees("Your move");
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

test("the computer is played at a chosen rating, which is remembered", async (t) => {
  const player = await visit(t, PHONE);
  const slider = player.page.getByRole("slider", { name: "Rating" });
  await player.button("Start the game").waitFor();
  assert(await slider.isHidden());
  await player.choose("Like a person of any rating");
  await slider.fill("1340");
  await slider.press("ArrowRight");
  await player.button("Start the game").click();
  await player.sees("Tabiya, rated 1350");
  await player.type("e4");
  await player.moves(2);
  await player.page.goBack();
  assert.equal(await slider.inputValue(), "1350");
});
