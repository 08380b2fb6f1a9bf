import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, meet, setUp } from "./player.js";

const { visit } = setUp();

test("a friend joins by code, under a name that stays text", async (t) => {
  const [host, guest] = [await visit(t), await visit(t, PHONE)];
  await host.page.getByLabel("Your name").fill("Host");
  await host.button("Create a room").click();
  await host.sees("tabiya play --listen 0.0.0.0:");
  const code = (await host.page.locator(".code").textContent()) ?? "";
  assert.match(code, /^[A-Z]{6}$/);

  await guest.page.getByLabel("Room code").fill("AAAAAA");
  await guest.button("Find the room").click();
  await guest.sees("There is no room with that code.");
  await guest.page.getByRole("link", { name: "To the start page" }).click();
  await guest.page.getByLabel("Room code").fill(code.toLowerCase());
  await guest.button("Find the room").click();
  await guest.sees("invites you");
  const name = "<img src=x onerror=alert(1)>";
  await guest.page.getByLabel("Your name").fill(name);
  await guest.button("Join").click();
  await host.sees(name);
  await host.choose("Black", "15+0");
  await guest.sees("15+0 · You play White");
  await host.button("Start the game").click();
  await guest.sees("Your move");
  await host.sees(`Waiting for ${name}`);
  assert.equal(await host.page.locator("img").count(), 0);
  assert.equal(await host.button("Hint").or(host.button("Undo")).or(host.page.getByRole("switch")).count(), 0);
});

test("premoves, draw offers, a rematch, resigning and a review together", async (t) => {
  const [host, guest] = [await visit(t), await visit(t)];
  await meet(host, guest);
  await guest.drag("e7", "e5");
  assert.deepEqual(await guest.highlighted("premove"), ["e5", "e7"]);
  await host.drag("e2", "e4");
  assert.deepEqual(await host.moves(2), ["e4", "e5"]);
  // A premove that turns out illegal is dropped.
  await guest.click("e5", "d4");
  await host.type("Nf3");
  await guest.moves(3);
  assert.deepEqual(await guest.highlighted("premove"), []);

  await host.button("Offer a draw").click();
  await guest.sees("Host offers a draw.");
  await guest.button("Decline").click();
  await host.sees("Guest declined the draw.");
  await guest.button("Offer a draw").click();
  await host.button("Accept").click();
  await guest.sees("Draw by agreement");

  await guest.button("Rematch").click();
  await host.sees("Guest offers a rematch.");
  await host.button("Accept").click();
  await guest.type("d4");
  await host.moves(1);
  // A piece in the air stays there while the other side's messages arrive.
  await host.drag("d7", "d5", () =>
    guest
      .button("Offer a draw")
      .click()
      .then(() => host.sees("offers a draw")),
  );
  await guest.moves(2);
  await host.button("Resign").click();
  await host.button("Keep playing").click();
  await guest.type("c4");
  await host.moves(3);
  await host.button("Resign").click();
  await host.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await guest.sees("White wins by resignation");

  for (const player of [host, guest]) await player.button("Review the game").click();
  await host.sees("with Guest");
  await host.button("Forward").click();
  await guest.page.locator(".moves [aria-current]", { hasText: "d4" }).waitFor();
  await guest.page.keyboard.press("ArrowRight");
  await host.page.locator(".moves [aria-current]", { hasText: "d5" }).waitFor();
});

test("a reload and a dropped connection both return to the same seat", async (t) => {
  const [host, guest] = [await visit(t), await visit(t)];
  await meet(host, guest);
  await host.type("e4");
  const line = await guest.tapTheLine();
  await guest.type("c5");
  await guest.moves(2);
  await line.cut();
  await guest.sees("Reconnecting");
  await host.page.getByRole("img", { name: "Away" }).waitFor();
  await host.type("Nf3");
  line.mend();
  await guest.type("d6");
  assert.deepEqual(await host.moves(4), ["e4", "c5", "Nf3", "d6"]);
});

test("a clock shows tenths, and its flag falls on both screens", async (t) => {
  const [host, guest] = [await visit(t), await visit(t)];
  // The shortest clock on the page would take a minute.
  await host.tapTheLine((message) => message.replace('"base":60,', '"base":3,'));
  await meet(host, guest, "1+0");
  assert.match((await guest.page.getByRole("timer", { name: "White's clock" }).textContent()) ?? "", /^0:0\d\.\d$/);
  for (const player of [host, guest]) {
    await player.sees("Black wins on time");
    assert.deepEqual((await player.page.getByRole("timer").allTextContents()).sort(), ["0:00.0", "0:03.0"]);
  }
});
