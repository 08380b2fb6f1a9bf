/** @import { Player } from "./support/player.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Solver } from "./support/solver.js";
import { PHONE, importGames, setUp } from "./support/setup.js";

const { server, visit, connect } = setUp();

/** White overlooks that either pawn can take the queen. */
const OVERSIGHT = `[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n[FEN "3q2k1/5pp1/7p/8/2P1P3/7P/5PP1/R5K1 b - - 0 30"]\n
30... Qd5 31. Kh2 0-1`;

/**
 * @param {Player} player
 * @param {string} name
 */
const card = (player, name) => player.page.getByRole("region", { name, exact: true });

test("puzzles are solved and failed, and the streak and the rating are there after a crash", async (t) => {
  const player = await visit(t, PHONE);
  const solver = await Solver.at(player);
  await player.link("Solve it").click();
  await solver.miss();
  await player.sees("is not the move");
  await solver.solve();
  await player.sees("That starts a streak");

  await player.button("Train").click();
  await player.sees("1000?");
  await player.button("Hint").click();
  await player.shows(".ring.hint");
  assert.deepEqual(await player.highlighted("hint"), [solver.rightMove.slice(0, 2)]);
  await solver.miss();
  await player.button("Solution").click();
  await player.sees(/^Rating −\d+$/);
  await player.button("Next").click();
  await solver.solve();
  await player.sees(/^Rating \+\d+$/);
  const rating = await player.page.locator(".figure b").textContent();

  await server.kill();
  await server.start();
  await player.page.goto(new URL("#/puzzles", player.page.url()).href);
  await player.page.reload();
  await card(player, "Daily Puzzle").getByText("1 day").waitFor();
  await card(player, "Training").getByText("You have solved 1 of 2").waitFor();
  assert.equal(await card(player, "Training").locator(".figure b").textContent(), rating);
  await player.link("Past days").click();
  await player.page.getByRole("link", { name: /, solved$/ }).click();
  await player.sees("Solved");
});

test("a run outlasts a reload and a lost answer, ends at the third miss, and is looked back at", async (t) => {
  const player = await visit(t);
  const solver = await Solver.at(player);
  await player.page.getByRole("link", { name: /^3 minutes/ }).click();
  await player.button("Start").dblclick();
  await solver.solve();
  const clock = player.page.getByRole("timer");
  await clock.getByText(/^2:5\d$/).waitFor();
  await player.page.reload();
  await player.page.getByRole("img", { name: "Score 1" }).waitFor();
  assert.match((await clock.textContent()) ?? "", /^[012]:/);

  const witness = await connect(t, player);
  await solver.ready();
  player.relay.hold(["down"]);
  await solver.play(solver.wrongMove);
  await witness.ask({ type: "ping" });
  player.relay.cut();
  player.relay.release();
  await player.page.getByRole("img", { name: "1 miss of 3" }).waitFor();
  await solver.miss();
  await solver.miss();
  await player.sees("Three misses");
  await player.sees("A new best!");

  await player.link("Look back at your 3 misses").click();
  await player.sees("You tried");
  await player.page.setViewportSize({ width: 1280, height: 800 });
  const entry = await player.page.getByRole("textbox", { name: "Type a move" }).boundingBox();
  assert(entry && entry.y + entry.height < 800, "a laptop shows what stands under the moves");
  await player.button("Solution").click();
  await player.sees("The move was");
  await player.button("The run").click();
  await player.link("Leaderboard").click();
  await player.sees("1 solved, 3 misses");
  assert.match((await card(player, "All time").getByRole("listitem").textContent()) ?? "", /^1You1$/);
});

test("insights lead to a mistake from an imported game, which takes any good move", async (t) => {
  const player = await visit(t);
  await importGames(player, OVERSIGHT, "Ann");
  await player.link("Insights").click();
  await player.button("Review now").click();
  await player.link("Practise").click();
  await player.sees("You played 31. Kh2");
  await player.shows('.board[data-movable="white"]');
  await player.drag("a1", "d1");
  await player.sees("Rd1 is not good enough");
  await player.page.getByRole("textbox", { name: "Type a move" }).fill("exd5");
  await player.page.keyboard.press("Enter");
  await player.sees("It comes back in 10 minutes");
  await player.button("Done").click();
  await player.sees("1 will come back");
});

test("a player who waits in a queue is taken from a run to the game, and Back leads to the run", async (t) => {
  const player = await visit(t, PHONE);
  const [self, rival] = [await connect(t, player), await connect(t)];
  const clock = { base: 900, increment: 10 };
  const solver = await Solver.at(player);
  await self.ask({ type: "join_queue", clock, name: "Solver" });
  await player.page.getByRole("link", { name: /^5 minutes/ }).click();
  await player.sees("the run's clock does not stop");
  await player.button("Start").click();
  await solver.solve();
  await solver.ready();
  const [tools, bar] = await Promise.all([".tools", ".queue-bar"].map((it) => player.page.locator(it).boundingBox()));
  assert(tools && bar && tools.y + tools.height <= bar.y + 0.5, "the queue's bar covers no button");

  await rival.ask({ type: "join_queue", clock, name: "Rival" });
  await player.sees("Rival");
  await player.page.goBack();
  await player.page.getByRole("img", { name: "Score 1" }).waitFor();
  await solver.ready();
});
