import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cells, EASY, inspect, isProven, link, press, shows, visit } from "../support.js";
import { labels, MIDDLING, saved, storeOldPicture, unfold } from "./helpers.js";

/** What the page of version 0.1 left in the address bar and in storage, and what it showed. */
const RELEASED = JSON.parse(readFileSync(new URL("version-0.1.json", import.meta.url)));

async function play(page, ...directions) {
  await page.click("#tab-play");
  for (const direction of directions) await page.keyboard.press(`Arrow${direction}`);
}

function view(page) {
  return page.textContent("nav [aria-current]");
}

test("Undo brings back the game, the solve and the place, even after a reload", async (context) => {
  const page = await visit(context, "phone", { board: MIDDLING });
  await isProven(page, 18);
  await press(page, "Next 4");
  await page.click("#tab-review");
  await page.fill("#review-text", "R R U");
  await play(page, "Down", "Right", "Right");
  const mishaps = [
    () => press(page, "Restart"),
    () => page.click("#tab-board").then(() => press(page, "Move 7")),
    () => page.click("#tab-board").then(() => press(page, "3×3")),
    () => page.goto(link({ board: EASY })),
  ];
  for (const mishap of mishaps) {
    await mishap();
    await page.reload();
    await press(page, "Undo");
    await page.click("#tab-solution");
    await shows(page, "#counter", "Move 4 of 18");
    await page.click("#tab-review");
    assert.equal(await page.inputValue("#review-text"), "R R U");
    await page.click("#tab-play");
    await shows(page, "#count", /^3$/);
  }
  await page.click("#tab-board");
  await unfold(page, "options");
  await page.selectOption("#metric", "mtm");
  await page.click("#tab-play");
  await shows(page, "#count", /^2$/);
});

test("a long game does not push an earlier board out of the history", async (context) => {
  const page = await visit(context, "desktop", { board: EASY });
  await page.goto(link({ board: MIDDLING }));
  await page.click("#tab-play");
  await page.evaluate(() => {
    const hit = (key, ctrlKey) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true }));
    for (let move = 0; move < 220; move++) hit(move % 2 ? "ArrowUp" : "ArrowDown");
    for (let undo = 0; undo < 220 && location.hash.includes("4x4"); undo++) hit("z", true);
  });
  assert.equal(await labels(page, "#stage"), EASY);
});

test("Back goes to the previous view, and from a friend's link to one's own game", async (context) => {
  const page = await visit(context, "phone");
  await press(page, "3×3");
  await press(page, "Scramble");
  await press(page, "Solve");
  await page.click("#tab-board");
  await press(page, "Scramble");
  const board = await cells(page);
  await page.goBack();
  assert.equal(await view(page), "Solution");
  await page.goBack();
  assert.deepEqual([await view(page), await cells(page)], ["Board", board]);

  await page.goto(link({ board: MIDDLING }));
  await play(page, "Down");
  await page.goto(link({ board: EASY }));
  await isProven(page, 2);
  await page.goBack();
  await shows(page, "#count", /^1$/);
  await page.goForward();
  await isProven(page, 2);
});

test("the work of two tabs that were closed is found on the next visit", async (context) => {
  const page = await visit(context, "desktop", { board: MIDDLING });
  const [friends, next] = [await page.context().newPage(), await page.context().newPage()];
  await friends.goto(link({ board: EASY }));
  await play(page, "Down", "Right");
  await play(friends, "Down");
  for (const tab of [page, friends]) await tab.close();
  await next.goto(link({}));
  await shows(next, "#count", /^1$/);
  await press(next, "Undo");
  await next.click("#tab-play");
  await shows(next, "#count", /^2$/);
});

test("work that a tab saves while a new one opens is not removed", async (context) => {
  const page = await visit(context, "desktop", { board: MIDDLING });
  await play(page, "Down");
  await shows(page, "#count", /^1$/);
  const key = await page.evaluate(() => JSON.parse(sessionStorage.xxgame).key);
  const next = await page.context().newPage();
  // The first tab's record changes after the new tab has read it, and before that saves its own.
  await next.addInitScript((key) => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...pair) {
      Storage.prototype.setItem = setItem;
      const record = JSON.parse(localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify({ ...record, time: record.time + 1 }));
      this.setItem(...pair);
    };
  }, key);
  await next.goto(link({}));
  await next.waitForFunction(() => sessionStorage.xxgame);
  assert.ok(await next.evaluate((key) => key in localStorage, key));
});

test("doubtful pieces stay marked until they are changed or confirmed", async (context) => {
  const page = await visit(context, "phone", { board: "2 1 3 4 _ 5 7 8 6" });
  await page.evaluate(() => {
    const record = JSON.parse(sessionStorage.xxgame);
    record.timeline.present.doubts = [0, 1, 8];
    sessionStorage.xxgame = JSON.stringify(record);
  });
  await page.reload();
  await shows(page, "#verdict", "cannot be solved. Check the marked pieces");
  await press(page, "Move 1");
  assert.deepEqual(await page.locator("#grid .doubtful").allTextContents(), ["6"]);
  await press(page, "I have checked");
  await shows(page, "#verdict", "This board can be solved");
  await press(page, "Undo");
  await shows(page, "#verdict", "Check the marked piece ");
});

test("links of version 0.1 open", async (context) => {
  const page = await visit(context, "desktop");
  for (const { hash, cells: tiles, goal, metric, verdict } of RELEASED.links) {
    await page.goto(link({}) + hash.slice(1));
    await page.click("#tab-board");
    const shown = [
      await cells(page),
      await page.inputValue("#goal"),
      await page.inputValue("#metric"),
    ];
    assert.deepEqual(
      [...shown, await page.textContent("#verdict")],
      [tiles, goal.replace("first-row-and-column", "fringe"), metric, verdict],
      hash,
    );
  }
});

for (const storage of ["localStorage", "sessionStorage"]) {
  test(`what version 0.1 left in ${storage} opens whole, with its picture`, async (context) => {
    const page = await visit(context, "phone");
    await storeOldPicture(page);
    await page.evaluate(
      ([storage, text]) => {
        for (const each of [localStorage, sessionStorage]) each.clear();
        window[storage].setItem("xxgame", text);
      },
      [storage, RELEASED.saved.text],
    );
    await page.goto("about:blank");
    await page.goto(link({}));
    await shows(page, "#status", RELEASED.saved.status);
    assert.equal(await page.inputValue("#speed"), "2");
    await page.locator("#stage.pictured").waitFor();
    const { width, height } = await page.locator("#stage").boundingBox();
    assert.equal(Math.round((10 * width) / height), 20);
    await inspect(page, "pieces");
    assert.match(await saved(page, "Save SVG"), /<image .*data:image\/jpeg/);
    await page.click("#tab-play");
    assert.equal(await page.textContent("#count"), RELEASED.saved.count);
    await page.click("#tab-review");
    assert.equal(await page.inputValue("#review-text"), "R R U");
    assert.equal(await page.inputValue("#directions"), "blank");
    await page.click("#tab-board");
    assert.equal(await page.inputValue("#board-text"), "8 1 3/4 X 2/7 6 5");
    await press(page, "No picture");
    await page.reload();
    await press(page, "Undo");
    await page.locator("#editor.pictured").waitFor();

    await press(page, "No picture");
    await unfold(page, "tables");
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Forget earlier boards");
    const count = () =>
      page.evaluate(async () => (await (await caches.open("xxgame-pictures")).keys()).length);
    for (let tries = 0; await count(); tries++)
      assert.ok(tries < 500, "the picture is still stored");
  });
}
