import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, join, playOut, setUp } from "./support/setup.js";

const { visit, connect } = setUp();

/**
 * @param {import("./support/player.js").Player} player
 * @param {string} name
 * @param {string} clock
 */
async function queue(player, name, clock) {
  await player.link("Arena").click();
  const tile = player.page.getByRole("button", { name: clock });
  await tile.click();
  await player.sees("First choose the name");
  await player.page.getByLabel("Your name").fill(name);
  await tile.dblclick();
}

test("two players are matched from any screen, finish a game, and see both ratings move", async (t) => {
  const [first, second] = [await visit(t), await visit(t, PHONE)];
  const name = "<b>Anna</b>";
  await queue(first, name, "10+0");
  await first.button("Cancel").click();
  await first.button("Cancel").waitFor({ state: "hidden" });
  await first.page.getByRole("button", { name: "15+10" }).click();
  await first.link("Analysis").click();
  await first.page.reload();
  await first.page.getByText("Finding 15+10").waitFor();
  await second.link("Arena").click();
  await second.page.getByRole("button", { name: /15\+10.*1 waiting/ }).waitFor();
  await queue(second, name.toUpperCase(), "15+10");

  await Promise.all([first, second].map((player) => player.sees("1200?")));
  assert.equal(await first.button("Cancel").count(), 0);
  const [white, black] = (await first.page.title()).startsWith("Your move") ? [first, second] : [second, first];
  await playOut(white, black, "f3 e5 g4 Qh4");
  await black.sees("By checkmate · Rating +40 · +45 LP");
  await white.sees("By checkmate · Rating −40 · ±0 LP");
  for (const { page } of [white, black]) {
    const ratings = await page.locator(".player .rated span").allTextContents();
    assert.deepEqual(ratings, ["1160?", "−40", "1240?", "+40"]);
  }

  await first.link("New").click();
  await first.choose("Rapid");
  await first.sees("1240?");
  await first.page.getByRole("link", { name: `${name.toUpperCase()} #2` }).click();
  await first.page.getByRole("img", { name: /From 1200 to 1(240|160) over 1 game/ }).waitFor();
  await first.sees(name);
  await first.link("To the arena").click();
  await first.link("How it works").click();
  await first.sees("Grandmaster");
});

test("a player who is alone is offered the computer, and that game counts", async (t) => {
  const player = await visit(t, { ...PHONE, viewport: { width: 320, height: 520 } });
  await queue(player, "Bo", "5+0");
  await player.link("Analysis").click();
  const offer = player.button("Play the computer rated 1200");
  await offer.waitFor();
  const [tools, bar] = await Promise.all([".tools", ".queue-bar"].map((it) => player.page.locator(it).boundingBox()));
  assert(tools && bar && tools.y + tools.height <= bar.y + 0.5, "the bar covers nothing");
  await offer.click();
  await player.sees("Tabiya (computer)");
  await player.sees("1200?");
  const cut = await player.page
    .locator(".name bdi, .holdings")
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  assert.deepEqual(cut, [], "names and ratings are whole");
  await player.type("e4");
  await player.moves(2);
  assert.equal(await player.button("Hint").or(player.button("Undo")).or(player.button("Offer a draw")).count(), 0);
  await player.resign();
  await player.sees("Rating −40");
  await player.button("Find another 5+0 game").click();
  await player.button("Cancel").click();
});

test("a host makes a room rated, and the guest sees it", async (t) => {
  const [guest, host] = [await visit(t), await connect(t)];
  await host.ask({ type: "create_room", name: "Host" });
  await join(guest, host.room);
  await host.ask({ type: "set_room", clock: { base: 180, increment: 2 }, color: "black", rated: true });
  await guest.sees("Rated · 3+2 · You play White");
  await guest.button("Leave the room").click();
  await guest.button("Create a room").click();
  const rated = guest.page.getByRole("switch", { name: "Rated" });
  await rated.check();
  await guest.page.reload();
  assert(await rated.isChecked());
  await guest.choose("None");
  await guest.shows("[role=switch]:disabled:not(:checked)");
});
