/** @import { Player } from "./support/player.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, setUp } from "./support/setup.js";

const { server, visit, connect } = setUp();

/**
 * Taps out moves or squares, each once the board takes it.
 * @param {Player} player
 * @param {string} steps Such as "e4" or "b2b6 b6g6".
 */
async function tap(player, steps) {
  for (const step of steps.split(" ")) {
    await player.shows('.board[aria-busy="false"]');
    for (const square of step.match(/../g) ?? []) await player.square(square).tap();
  }
}

test("a newcomer finishes a lesson, is told of each fault, and finds it kept after a crash", async (t) => {
  const player = await visit(t, { ...PHONE, reducedMotion: "reduce" });
  const row = (/** @type {RegExp} */ name) => player.page.getByRole("link", { name });
  /** @param {string} task That of the next exercise. */
  const goOn = async (task) => {
    await player.sees("Well done!");
    await player.button("Next").tap();
    await player.sees(task);
  };
  await row(/^New to chess/).tap();
  await player.link("Start learning").tap();
  await tap(player, "d4");
  await player.sees("That is d4");
  await tap(player, "e7");
  await goOn("rank 6");

  await player.button("Lessons").tap();
  await row(/The bishop/).tap();
  await tap(player, "c1c4");
  await player.sees("only along diagonals");
  await tap(player, "c1g5");
  await goOn("the three stars");
  await tap(player, "f1b5");
  await player.shows('.board[aria-busy="false"] [data-on="b5"]');
  player.relay.hold(["down"]);
  await tap(player, "b5e8");
  player.relay.cut();
  player.relay.release();
  await tap(player, "e8h5");
  await goOn("in 2 moves");
  await tap(player, "c1d2 d2e3");
  await player.sees("Your 2 moves are used up");
  await player.button("Try again").tap();
  await player.sees("2 moves left");
  await player.button("Hint").tap();
  await player.shows(".arrow.hint");
  assert.deepEqual(await player.highlighted("hint"), ["c1", "f4"]);
  await tap(player, "c1f4 f4c7");
  await goOn("in 4 moves");
  await tap(player, "f1g2 c1b2 g2d5 b2e5");
  await goOn("all five pawns");
  await tap(player, "d4f6 f6g5 g5d2 d2a5 a5b6");
  await goOn("Lesson complete!");

  await server.kill();
  await server.start();
  await player.link("All lessons").tap();
  await player.page.reload();
  await player.sees("1 of 13 done");
  await row(/The bishop .* Complete$/).waitFor();
  await row(/The board .* 1 of 7$/).waitFor();
  await player.link("Continue").tap();
  await player.sees("rank 6");
});

test("the guide shows moves on a board, and leads from chapter to chapter", async (t) => {
  const player = await visit(t);
  await player.link("Learn").click();
  await player.page.getByRole("link", { name: /^The rules/ }).click();
  const queen = player.page.getByRole("figure", { name: /reaches 27 squares/ });
  await queen.getByRole("img", { name: "white queen d4" }).waitFor();
  assert.equal(await queen.locator(".square.target").count(), 27);
  await player.link("How games end").click();
  await player.sees("The guide · 2 of 7");
});

test("Pip offers a blunder back, in the coach's words, and waits for the answer", async (t) => {
  const player = await visit(t, PHONE);
  const self = await connect(t, player);
  await self.ask({ type: "play_pip", color: "white", fen: "3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w" });
  await player.link("Learn").tap();
  await player.button("Continue with Pip").tap();
  await player.type("Rc7");
  await player.sees("a back-rank mate");
  await player.shows(".arrow.threat");
  await player.button("Take it back").tap();
  await player.moves(0);
  await player.type("Rc6");
  await player.button("Play on").tap();
  await player.sees("Checkmate. I won this one");
  assert.deepEqual(await player.moves(2), ["Rc6??", "Rd1#"]);
});
