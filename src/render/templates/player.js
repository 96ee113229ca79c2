"use strict";
{
  const MOVE_MILLIS = 600;
  const SLIDE_MILLIS = 260;
  const SWIPE_PIXELS = 40;
  const MOVES_A_PAGE = 50;

  const element = (id) => document.getElementById(id);
  const [board, scrub, speed, list] = ["board", "scrub", "speed", "moves"].map(element);
  const moves = [...list.querySelectorAll("button")];
  const spans = (text) => text.split(" ").map((span) => span.split(/[:,]/).map(Number));
  const tiles = [...board.querySelectorAll(".tile")].map((shape) => ({
    shape,
    places: spans(shape.dataset.places),
    homes: spans(shape.dataset.home),
  }));
  /** For each move, the tiles that it slides. */
  const movers = moves.map(() => []);
  for (const tile of tiles) tile.places.slice(1).forEach(([arrival]) => movers[arrival - 1].push(tile));
  let step = 0;
  let timer = null;

  /** The values of the span that holds at a step. */
  const at = (history, when) => history.findLast(([begins]) => begins <= when).slice(1);

  /** A frame around a tile that slides next, lined to show on a white one, and an arrowhead. */
  function mark({ places }) {
    const [[x, y], [nextX, nextY]] = [at(places, step), at(places, step + 1)];
    const angle = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI;
    return `<g transform="translate(${x + 50},${y + 50}) rotate(${angle})">
      <rect x="-47" y="-47" width="94" height="94" rx="14"/>
      <rect class="lining" x="-40" y="-40" width="80" height="80" rx="8"/>
      <path d="M48 -24l32 24-32 24z"/></g>`;
  }

  function scrollToCurrentMove() {
    list.scrollTop = (moves[step] ?? moves.at(-1))?.offsetTop ?? 0;
  }

  function show(wanted) {
    const before = step;
    step = Math.max(0, Math.min(moves.length, wanted));
    const [low, high] = [Math.min(before, step), Math.max(before, step)];
    const solved = step === moves.length;

    // In a jump the tiles would fly through each other.
    board.style.setProperty("--slide", `${high - low === 1 ? SLIDE_MILLIS / speed.value : 0}ms`);
    board.classList.toggle("solved", solved);
    for (const { shape, places, homes } of high - low === 1 ? movers[low] : tiles) {
      const [x, y] = at(places, step);
      shape.style.transform = `translate(${x}px, ${y}px)`;
      shape.classList.toggle("home", at(homes, step)[0] === 1);
    }
    element("marks").innerHTML = solved ? "" : movers[step].map(mark).join("");
    moves.slice(low, high).forEach((move) => move.classList.toggle("done", step > before));
    moves[before]?.removeAttribute("aria-current");
    moves[step]?.setAttribute("aria-current", "step");
    scrollToCurrentMove();
    scrub.value = step;
    element("counter").textContent = `Move ${step} of ${moves.length}`;
    element("outlook").textContent = solved ? element("outlook").dataset.ending : `Next: ${moves[step].textContent}`;
    // A button that is really disabled would lose the keyboard's focus.
    const idle = { first: !step, back: !step, play: !moves.length, forward: solved, last: solved };
    for (const id in idle) element(id).setAttribute("aria-disabled", idle[id]);
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(() => playFrom(step + 1), MOVE_MILLIS / speed.value) : null;
    element("play").textContent = playing ? "Pause" : "Play";
    element("status").setAttribute("aria-live", playing ? "off" : "polite");
  }

  function playFrom(wanted) {
    show(wanted);
    setPlaying(step < moves.length);
  }

  function stopAt(wanted) {
    show(wanted);
    setPlaying(false);
  }

  function changeSpeed(by) {
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  }

  const buttons = {
    first: () => stopAt(0),
    back: () => stopAt(step - 1),
    play: () => (timer ? stopAt(step) : playFrom((step + 1) % (moves.length + 1))),
    forward: () => stopAt(step + 1),
    last: () => stopAt(moves.length),
  };
  const keys = {
    Home: buttons.first,
    ArrowLeft: buttons.back,
    " ": buttons.play,
    ArrowRight: buttons.forward,
    End: buttons.last,
    PageUp: () => stopAt(step - MOVES_A_PAGE),
    PageDown: () => stopAt(step + MOVES_A_PAGE),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };

  for (const id in buttons) element(id).addEventListener("click", buttons[id]);
  moves.forEach((move, index) => move.addEventListener("click", () => stopAt(index)));
  scrub.addEventListener("input", () => stopAt(scrub.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    const pressesControl = event.key === " " && event.target.matches("button, select");
    if (isShortcut || pressesControl || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  // After a click, Space should play rather than press the same button again.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

  // Turning a phone breaks the list into other rows.
  addEventListener("resize", scrollToCurrentMove);

  let swipeStart = NaN;
  board.addEventListener("pointerdown", (event) => (swipeStart = event.clientX));
  board.addEventListener("pointerup", (event) => {
    const distance = swipeStart - event.clientX;
    swipeStart = NaN;
    if (Math.abs(distance) >= SWIPE_PIXELS) stopAt(step + Math.sign(distance));
  });

  show(0);
}
