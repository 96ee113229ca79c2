// Runs inside an exported file. Each function looks at what the browser has laid out, not at the
// data behind it.

const PITCH = 100;
const RIM = 12;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const wait = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

function report(look) {
  addEventListener("load", async () => {
    // An SVG's clock starts only after the load event.
    const text = await wait(0).then(look).catch((error) => error.stack);
    const bytes = new TextEncoder().encode(text);
    document.documentElement.setAttribute("data-report", btoa(String.fromCharCode(...bytes)));
  });
}

function expect(found, wanted) {
  if (found !== wanted) throw new Error(`found ${found}, not ${wanted}`);
}

/** The labels cell by cell, or null while a tile is between cells. */
function readBoard(svg) {
  const columns = Math.floor(svg.viewBox.baseVal.width / PITCH);
  const tiles = all(".tile");
  const cells = Array(tiles.length + 1).fill("_");
  for (const tile of tiles) {
    const { e, f } = svg.getScreenCTM().inverse().multiply(tile.getScreenCTM());
    const place = [e, f].map((offset) => (offset - RIM) / PITCH);
    if (place.some((at) => Math.abs(at - Math.round(at)) > 0.001)) return null;
    const [column, row] = place.map(Math.round);
    cells[row * columns + column] = all("text", tile).map((line) => line.textContent).join("");
  }
  return cells;
}

/** Checks that the ticked tiles of each view are those that lie as in the last. */
function asFrames(views) {
  const home = views.at(-1).cells;
  for (const { cells, ticks } of views) {
    expect(ticks, cells.filter((label, cell) => label !== "_" && label === home[cell]).length);
  }
  return views.map(({ caption, cells }) => `${caption.join(". ")} ${cells.join(" ")}`).join("\n");
}

function view(svg, caption) {
  const ticks = all("use[href='#tick']").filter(isSeen).length;
  return { cells: readBoard(svg), ticks, caption: caption.map((part) => part.textContent) };
}

function isSeen(element) {
  const { visibility, opacity } = getComputedStyle(element);
  return visibility === "visible" && opacity === "1";
}

function watchAnimation() {
  expect(one("parsererror"), null);
  const svg = document.documentElement;
  const duration = one("animateTransform")?.getSimpleDuration() ?? 1;
  const views = [];
  let isSliding = true;
  svg.pauseAnimations();
  // A view counts only after tiles were seen between cells, so a jump would lose one.
  for (let time = 0; time < duration; time += 0.05) {
    svg.setCurrentTime(time);
    const now = view(svg, all("#captions text").filter(isSeen));
    if (now.cells && isSliding) views.push(now);
    isSliding = !now.cells;
  }
  svg.setCurrentTime(duration + 0.1);
  expect(String(readBoard(svg)), String(views[0].cells));
  return asFrames(views);
}

function playerView() {
  document.getAnimations().forEach((transition) => transition.finish());
  return view(one("#board"), all("#status span"));
}

function stepThroughPlayer() {
  const views = [playerView()];
  for (const _ of all("#moves li")) {
    one("#forward").click();
    views.push(playerView());
  }
  return asFrames(views);
}

async function usePlayer() {
  const send = (target, event) => one(target).dispatchEvent(event);
  const press = (key) => send("body", new KeyboardEvent("keydown", { key, bubbles: true }));
  const scrub = (step) => ((one("#scrub").value = step), send("#scrub", new Event("input")));
  const swipe = (from, to) => {
    send("#board", new PointerEvent("pointerdown", { clientX: from }));
    send("#board", new PointerEvent("pointerup", { clientX: to }));
  };
  const boards = ["_23146758", "123_46758", "1234_6758", "1234567_8", "12345678_"];
  const leadsTo = (step) => {
    expect(playerView().cells.join(""), boards[step]);
    expect(one("#counter").textContent, `Move ${step} of 4`);
    expect(one("#scrub").valueAsNumber, step);
  };

  press("ArrowLeft"), leadsTo(0);
  press("ArrowRight"), leadsTo(1);
  press("End"), press("ArrowRight"), leadsTo(4);
  press("ArrowLeft"), leadsTo(3);
  press("Home"), leadsTo(0);
  scrub(3), leadsTo(3);
  one("#back").click(), leadsTo(2);
  one("#last").click(), leadsTo(4);
  one("#first").click(), leadsTo(0);
  all("#moves button")[2].click(), leadsTo(2);
  swipe(200, 100), leadsTo(3);
  swipe(100, 110), leadsTo(3);
  swipe(100, 200), leadsTo(2);

  // The clock is virtual, so these waits are exact and take no time.
  press("Home"), press(" "), await wait(700), leadsTo(2);
  press(" "), await wait(5000), leadsTo(2);
  press("Home"), press("+"), one("#play").click(), await wait(700), leadsTo(3);
  await wait(5000), leadsTo(4);
  expect(one("#play").textContent, "Play");
  press(" "), leadsTo(0);

  for (const [width, height] of [[320, 568], [667, 375]]) checkControls(await openPhone(width, height));
  return "all is well";
}

/** A copy of the player, without this script, on a screen of the given size. */
async function openPhone(width, height) {
  const page = document.documentElement.cloneNode(true);
  all("body ~ script, script ~ script, iframe", page).forEach((element) => element.remove());
  const srcdoc = `<!DOCTYPE html>${page.outerHTML}`;
  const phone = Object.assign(document.createElement("iframe"), { width, height, srcdoc });
  await new Promise((resolve) => ((phone.onload = resolve), document.body.append(phone)));
  return phone;
}

/** The board and the controls must be in view together, and large enough for a finger. */
function checkControls({ width, height, contentDocument }) {
  for (const part of all("#board, #scrub, #controls > *", contentDocument)) {
    const box = part.getBoundingClientRect();
    const fits = box.right <= width && box.bottom <= height && box.width >= 40 && box.height >= 40;
    expect(`${part.id} fits ${width}: ${fits}`, `${part.id} fits ${width}: true`);
  }
}

/** At each step, the framed tiles and the ways that their arrowheads point. */
function readMarks() {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const read = (mark) => {
    const [[x, y], [tipX, tipY]] = ["rect", "path"].map((part) => centre(mark.querySelector(part)));
    const tile = document.elementsFromPoint(x, y).map((part) => part.closest(".tile")).find(Boolean);
    const quarterTurns = Math.round(Math.atan2(tipY - y, tipX - x) / (Math.PI / 2));
    return `${tile.querySelector("text").textContent} ${["right", "down", "left", "up"].at(quarterTurns)}`;
  };
  const look = () => (playerView(), all("#marks > g").map(read).sort().join(", "));
  return [look(), ...all("#moves li").map(() => (one("#forward").click(), look()))].join("; ");
}

/** The move that comes after `step` others must be the current one, and all of it must be seen. */
function checkCurrentMove({ width, height, contentDocument }, step) {
  const move = all("#moves button", contentDocument)[step];
  expect(move.getAttribute("aria-current"), "step");
  const { left, right, top, bottom } = move.getBoundingClientRect();
  const isAt = (y) => contentDocument.elementFromPoint((left + right) / 2, y) === move;
  const where = `move ${step + 1} is seen on ${width}x${height}`;
  expect(`${where}: ${isAt(top + 1) && isAt(bottom - 1)}`, `${where}: true`);
}

async function followOnPhones() {
  // A script cannot read the value of a CSS counter, only how it is made.
  const items = all("#moves li");
  expect(getComputedStyle(one("#moves")).counterReset, "move 0");
  expect(items.every((item) => getComputedStyle(item).counterIncrement === "move 1"), true);
  expect(getComputedStyle(items.at(-1).firstChild, "::before").content, "counter(move)");

  for (const [width, height] of [[320, 568], [390, 844], [667, 375]]) {
    const phone = await openPhone(width, height);
    const page = phone.contentDocument;
    const press = (key) => page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const buttonsTop = () => page.querySelector("#controls").getBoundingClientRect().top;
    const firstTop = buttonsTop();
    const leadsTo = (step) => {
      checkCurrentMove(phone, step);
      checkControls(phone);
      expect(buttonsTop(), firstTop);
    };
    leadsTo(0);
    press("PageDown"), press("ArrowRight"), leadsTo(51);
    press("End"), press("ArrowLeft"), leadsTo(items.length - 1);
    press("PageUp"), leadsTo(items.length - 51);

    // The browser would send this event with its next picture, which a virtual clock never asks for.
    Object.assign(phone, { width: height, height: width }).getBoundingClientRect();
    phone.contentWindow.dispatchEvent(new Event("resize"));
    checkCurrentMove(phone, items.length - 51);
  }
  return "all is well";
}

function measureImages() {
  return all("img").map(({ width, height }) => `${width}x${height}`).join(" ");
}

function context(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

/** A wide JPEG: red and lime over blue and yellow, between white margins that a crop removes. */
function takePhoto() {
  const photo = context(600, 200);
  photo.fillStyle = "white";
  photo.fillRect(0, 0, 600, 200);
  ["red", "lime", "blue", "yellow"].forEach((colour, cell) => {
    photo.fillStyle = colour;
    photo.fillRect(200 + (cell % 2) * 100, (cell >> 1) * 100, 100, 100);
  });
  return photo.canvas.toDataURL("image/jpeg").split(",")[1];
}

/** The colour in the middle of each cell of a 2x2 board that is shown as in a README. */
function readColours() {
  const image = one("img");
  // The picture scales to its container, so it is drawn back at one pixel a unit.
  const width = 2 * (PITCH + RIM);
  const height = Math.round((width * image.height) / image.width);
  const copy = context(width, height);
  copy.drawImage(image, 0, 0, width, height);
  const names = ["black", "red", "lime", "yellow", "blue", "magenta", "cyan", "white"];
  const middle = (index) => RIM + PITCH * (index + 0.5);
  const colour = (cell) => {
    const [red, green, blue] = copy.getImageData(middle(cell % 2), middle(cell >> 1), 1, 1).data;
    return names[(red >> 7) + 2 * (green >> 7) + 4 * (blue >> 7)];
  };
  return [0, 1, 2, 3].map(colour).join(" ");
}
