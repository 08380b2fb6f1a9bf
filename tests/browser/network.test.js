// Stalls, silent drops, slow links and waits. Most of the time here is waiting, so the tests run side by side.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ServerClock } from "../../src/play/page/net/server-clock.js";
import { eventually, millisecondsOf } from "./support/screen.js";
import { PHONE, playOut, setUp } from "./support/setup.js";

const { visit, connect, meetRival } = setUp();
const TWO_MINUTES = { base: 120, increment: 0 };

describe("on a bad network", { concurrency: 3 }, () => {
  test("an opponent who has gone is plain to see, and can be claimed against", async (t) => {
    const player = await visit(t, PHONE);
    const rival = await meetRival(t, player);
    await playOut(player, rival, "e4 e5 Nf3");
    rival.close();
    await player.sees("Away");
    await player.sees(/You can claim the game in \d+ s/);
    assert.equal(await player.button("Win").count(), 0);
    await player.button("Win").click();
    await player.sees("You won");
  });

  test("no clock runs before the first moves, and a game that nobody begins is aborted", async (t) => {
    const player = await visit(t);
    await meetRival(t, player, { base: 60, increment: 0 });
    await player.sees(/\d+ s for the first move/);
    await player.sees("The game does not count");
    assert.deepEqual((await player.read()).faces, { white: "1:00", black: "1:00" });
  });

  test("a reply that was held for ten seconds comes with the true clocks", async (t) => {
    const player = await visit(t);
    const rival = await meetRival(t, player, TWO_MINUTES);
    await playOut(player, rival, "e4 e5 Nf3");
    player.relay.hold();
    await rival.play("Nc6");
    await sleep(10_000);
    await player.sees("The clocks run on.");
    // The page still cannot ask for anything, so the old message is all that it has.
    player.relay.release(["down"]);
    await player.moves(4);
    await player.agreesWith(rival);
    assert(millisecondsOf((await player.read()).faces.white) <= 110_000);
    player.relay.release();
    await player.type("Bb5");
    await player.moves(5);
    await player.agreesWith(rival);
  });

  test("a move made on a line that is silently dead stays on the board, and is sent again", async (t) => {
    const player = await visit(t);
    const rival = await meetRival(t, player, TWO_MINUTES);
    await playOut(player, rival, "e4 e5");
    player.relay.hold();
    player.relay.strand();
    await player.drag("g1", "f3");
    await player.sees("Reconnecting");
    await player.sees("Nf3 will be sent again.");
    await player.shows('.knight[data-on="f3"]');
    assert.equal(rival.plies, 2);
    player.relay.release();
    await rival.play("Nc6");
    assert.deepEqual(await player.moves(4), ["e4", "e5", "Nf3", "Nc6"]);
    await player.agreesWith(rival);
  });

  test("a move whose answer was lost is played once, with no complaint", async (t) => {
    const player = await visit(t);
    const rival = await meetRival(t, player, TWO_MINUTES);
    await playOut(player, rival, "e4 e5");
    player.relay.hold(["down"]);
    await player.drag("g1", "f3");
    await rival.play("Nc6");
    player.relay.cut();
    await player.sees("Reconnecting");
    player.relay.release();
    await player.moves(4);
    await player.sees("Your move");
    await player.agreesWith(rival);
    assert.equal(await player.page.locator("#toast").textContent(), "");
  });

  test("against the computer a silent drop costs nothing, and the page's clock waits too", async (t) => {
    const player = await visit(t);
    await player.challenge({ choices: ["3+0"] });
    await player.type("e4");
    await player.moves(2);
    player.relay.hold();
    player.relay.strand();
    await player.sees("The clocks wait for you.");
    const { faces } = await player.read();
    await sleep(8000);
    assert.deepEqual((await player.read()).faces, faces);
    const released = performance.now();
    player.relay.release();
    await player.sees("Your move");
    const witness = await connect(t, player);
    await witness.ask({ type: "open", game: player.game });
    const charged = millisecondsOf(faces.white) - ((await witness.clocks())?.white ?? NaN);
    assert(charged < performance.now() - released + 2000, `${charged} ms were charged`);
    await player.agreesWith(witness);
  });

  test("at 200 ms, one premove follows another, and the clocks stay true", async (t) => {
    const player = await visit(t);
    const rival = await meetRival(t, player, TWO_MINUTES);
    player.relay.delayMs = 200;
    await playOut(player, rival, "e4 e5 Nf3");
    await player.click("f1", "c4");
    await rival.play("Nc6");
    // This one is made before the server has confirmed the last.
    await player.shows('.bishop[data-on="c4"]');
    await player.click("e1", "g1");
    await rival.play("Bc5");
    assert.deepEqual((await player.moves(7)).slice(4), ["Bc4", "Bc5", "O-O"]);
    await player.agreesWith(rival);
  });

  test("at 800 ms, a move made straight after Undo is played, also after a reload", async (t) => {
    const player = await visit(t);
    await player.challenge();
    await player.page.getByRole("switch", { name: "Reactions" }).click();
    player.relay.delayMs = 800;
    await player.drag("e2", "e4");
    await player.button("Undo").click();
    await player.drag("d2", "d4");
    assert.equal((await player.moves(2))[0], "d4");

    player.relay.delayMs = 0;
    await player.page.reload();
    await player.moves(2);
    player.relay.hold();
    await player.button("Undo").click();
    await player.drag("c2", "c4");
    player.relay.release();
    await player.sees("c4");
    assert.equal((await player.moves(2))[0], "c4");
    const witness = await connect(t, player);
    await witness.ask({ type: "open", game: player.game });
    await player.agreesWith(witness);
  });

  test("on a slow link a double click starts one game, and shows older games once", async (t) => {
    const player = await visit(t);
    const client = await connect(t, player);
    for (let count = 0; count < 45; count++) {
      await client.ask({ type: "play", level: 1, color: "white", assist: false, reactions: false });
      await client.ask({ type: "open", game: client.started });
      await client.ask({ type: "resign" });
      // The server takes twenty messages a second.
      await sleep(150);
    }
    player.relay.delayMs = 200;
    await player.button("Start the game").dblclick();
    await player.square("e4").waitFor();
    await player.link("Games").click();
    const rows = player.page.locator(".past li > :first-child");
    await rows.nth(19).waitFor();
    assert.equal(await player.page.locator(".running li").count(), 1);
    await player.button("Show older games").dblclick();
    await rows.nth(39).waitFor();
    await eventually(async () => {
      // The button goes when the last games come, which may be just as it is pressed.
      if ((await rows.count()) < 45) await player.button("Show older games").click({ timeout: 2000 });
      assert((await rows.count()) >= 45);
    });
    const links = await rows.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    assert.deepEqual([links.length, new Set(links).size], [45, 45]);
  });
});

test("the server's time is bounded by every sample, and learnt afresh after a sleep", () => {
  const clock = new ServerClock();
  clock.sample(5100, 0, 200);
  assert.equal(clock.at(1000), 6000);
  // An answer that was held for ten seconds says little, and changes nothing.
  clock.sample(6100, 1000, 11_000);
  assert.equal(clock.at(12_000), 17_000);
  clock.sample(77_010, 12_000, 12_020);
  assert.equal(clock.at(13_000), 78_000);
});
