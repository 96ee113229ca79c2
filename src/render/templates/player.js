"use strict";
{
  const MOVE_MILLIS = 600;
  const SLIDE_MILLIS = 260;
  const SWIPE_PIXELS = 40;

  const element = (id) => document.getElementById(id);
  const [board, scrub, speed] = ["board", "scrub", "speed"].map(element);
  const moves = [...document.querySelectorAll("#moves button")];
  const tiles = [...board.querySelectorAll(".tile")];
  let step = 0;
  let timer = null;

  function show(wanted) {
    const target = Math.max(0, Math.min(moves.length, wanted));
    // In a jump the tiles would fly through each other.
    const slide = Math.abs(target - step) === 1 ? SLIDE_MILLIS / speed.value : 0;
    step = target;
    const solved = step === moves.length;

    board.style.setProperty("--slide", `${slide}ms`);
    board.classList.toggle("solved", solved);
    for (const tile of tiles) {
      const [x, y] = tile.dataset.places.split(" ")[step].split(",");
      tile.style.transform = `translate(${x}px, ${y}px)`;
      tile.classList.toggle("home", tile.dataset.home[step] === "1");
    }
    moves.forEach((move, index) => {
      move.classList.toggle("done", index < step);
      move.setAttribute("aria-current", index === step ? "step" : "false");
    });
    scrub.value = step;
    element("counter").textContent = `Move ${step} of ${moves.length}`;
    element("outlook").textContent = solved ? "Solved" : `Next: ${moves[step].textContent}`;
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

  let swipeStart = NaN;
  board.addEventListener("pointerdown", (event) => (swipeStart = event.clientX));
  board.addEventListener("pointerup", (event) => {
    const distance = swipeStart - event.clientX;
    swipeStart = NaN;
    if (Math.abs(distance) >= SWIPE_PIXELS) stopAt(step + Math.sign(distance));
  });

  show(0);
}
