/** The Solution view: what is known, the exported page's player, and ways to take the moves away. */

import { draw, type Notation, writeMoves } from "../module/index.js";
import {
  copy,
  counted,
  download,
  element,
  megabytes,
  notify,
  onClick,
  sentence,
  setText,
} from "./dom.js";
import { attempt } from "./draft.js";
import { picture } from "./picture.js";
import { MOST_CELLS_UNASKED, search } from "./search.js";
import { session } from "./session.js";

/** Better solutions come in bursts, and each would restart the player. */
const SETTLE_MILLIS = 250;
/** The player takes no more, and even reading more would hold up the page. */
const MOST_MOVES = 50_000;

/** The view has its own heading, and gives that room to the board. */
const FRAMED_STYLE = `<style>h1 { display: none } main { padding-top: 4px }
@media (orientation: portrait) { #board { max-height: max(200px, 100svh - 250px) } }</style>`;

const player = element<HTMLIFrameElement>("player");
const notation = element<HTMLSelectElement>("notation");
/** The moves in the player. They stay while the visitor follows them, even if shorter ones come. */
let shown: readonly string[] | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function isFollowing(): boolean {
  return shown !== undefined && Number(session.notes.step) > 0;
}

function control(id: "scrub" | "speed"): HTMLInputElement | null {
  return player.contentDocument?.querySelector(`#${id}`) ?? null;
}

function drawn(format: "svg" | "html"): string | Error {
  const { solvable } = session;
  if (!solvable || !shown) return new Error("there are no moves yet");
  if (shown.length > MOST_MOVES)
    return new Error("these moves are too many to draw; copy them instead");
  const options = {
    moves: shown,
    notation: notation.value as Notation,
    picture: picture.bytesFor(solvable.board),
  };
  return attempt(() => draw(solvable.puzzle, format, options));
}

export function loadPlayer(): void {
  const page = drawn("html");
  player.hidden = page instanceof Error;
  element("too-long").hidden = !(shown && page instanceof Error);
  // Setting the attribute of a frame that is in the page would add to the browser's history.
  player.remove();
  player.srcdoc = page instanceof Error ? "" : page + FRAMED_STYLE;
  element("too-long").before(player);
}

function adoptBest(): void {
  const { solvable } = session;
  [shown, timer] = [search.state.moves, undefined];
  const solution =
    solvable && shown && shown.length <= MOST_MOVES
      ? writeMoves(solvable.puzzle, shown, "letters")
      : "";
  if (solution !== session.notes.solution) session.note({ solution, step: "0" });
  loadPlayer();
  showSolution();
}

/** Puts the player where the visitor was, and notes where they go. */
function onPlayerLoad(): void {
  const [scrub, speed, counter] = [
    control("scrub"),
    control("speed"),
    player.contentDocument?.getElementById("counter"),
  ];
  if (!scrub || !speed || !counter) return;
  speed.value = session.notes.speed;
  speed.value ||= "1";
  scrub.value = String(Number(session.notes.step) || 0);
  scrub.dispatchEvent(new Event("input"));
  new MutationObserver(() => session.note({ step: scrub.value })).observe(counter, {
    childList: true,
  });
  speed.addEventListener("change", () => session.note({ speed: speed.value }));
}

function detail(): string {
  const { phase, moves, lowerBound, progress, needs, error } = search.state;
  const bound = lowerBound > 0 ? `None has fewer than ${counted(lowerBound, "move")}. ` : "";
  if (search.isProven) return shown === moves ? "No solution has fewer moves." : "";
  if (error) return error;
  if (progress?.kind === "table") return `${bound}Building tables for the proof, once…`;
  if (phase === "shortening") return `${bound}Looking for shorter…`;
  if (phase === "proving") return `${bound}Proving…`;
  if (needs)
    return `${bound}A proof needs ${megabytes(needs.bytes)} of tables, and ${megabytes(needs.memory)} of memory to build them.`;
  return search.canProve && session.draft.cells.length > MOST_CELLS_UNASKED
    ? `${bound}A proof can take hours.`
    : bound;
}

export function showSolution(): void {
  const { moves, progress, needs } = search.state;
  if (moves !== shown && !isFollowing()) {
    timer ??= setTimeout(
      () => {
        timer = undefined;
        if (isFollowing()) showSolution();
        else adoptBest();
      },
      shown ? SETTLE_MILLIS : 0,
    );
  }
  const isProven = search.isProven && shown === moves;
  const canGoOn = !search.isRunning && !search.isProven;
  setText(
    "length",
    shown ? counted(shown.length, "move") : search.isRunning ? "Solving…" : "No moves yet",
  );
  setText("badge", !shown ? "" : isProven ? "Shortest, proven" : "Quick, not proven");
  element("badge").className = isProven ? "proven" : "";
  setText("detail", detail());
  element("work").hidden = !search.isRunning;
  if (progress) element<HTMLProgressElement>("work").value = progress.fraction;
  else element("work").removeAttribute("value");
  element("stop").hidden = !search.isRunning;
  element("shorten").hidden = !canGoOn;
  element("prove").hidden = !canGoOn || !search.canProve;
  setText("prove", needs ? "Build and prove" : "Prove");
  element("adopt").hidden = moves === shown || !isFollowing();
  setText("adopt", `Start over with ${counted(moves?.length ?? 0, "move")}`);
  element("exports").hidden = !shown;
}

export function resetSolution(): void {
  clearTimeout(timer);
  [shown, timer] = [undefined, undefined];
  loadPlayer();
}

function save(format: "svg" | "html", type: string): void {
  const content = drawn(format);
  if (content instanceof Error) notify(sentence(content));
  else download(`solution.${format}`, type, content);
}

export function startSolution(): void {
  notation.value = session.notes.notation;
  notation.value ||= "words";
  player.addEventListener("load", onPlayerLoad);
  notation.addEventListener("change", () => {
    session.note({ notation: notation.value });
    loadPlayer();
  });
  onClick("stop", () => search.stop());
  onClick("shorten", () => search.shorten());
  onClick("prove", () => search.prove());
  onClick("adopt", adoptBest);
  onClick("save-svg", () => save("svg", "image/svg+xml"));
  onClick("save-html", () => save("html", "text/html"));
  onClick("copy", () => {
    const puzzle = session.solvable?.puzzle;
    return (
      puzzle &&
      shown &&
      copy(writeMoves(puzzle, shown, notation.value as Notation), "The moves are copied.")
    );
  });
}
