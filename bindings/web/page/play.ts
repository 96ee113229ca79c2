/** The Play view: the library's drawing of the board, with a button on each tile that can move. */

import { type Description, describe, draw, type Puzzle, readMoves } from "../module/index.js";
import { button, counted, element, onClick, sentence, setIdle, setText } from "./dom.js";
import { attempt, nameOf } from "./draft.js";
import { picture } from "./picture.js";
import { search } from "./search.js";
import { Searcher } from "./searcher.js";
import { session } from "./session.js";

const HINT_SECONDS = 1;
const KEYS: Readonly<Record<string, string>> = {
  ArrowLeft: "LEFT",
  ArrowRight: "RIGHT",
  ArrowUp: "UP",
  ArrowDown: "DOWN",
};
/** The drawing's units: from one cell to the next, and around the cells. */
const [PITCH, RIM] = [100, 12];

const field = element("field");
const adviser = new Searcher();
/** The rest of the solution that the last hint began. Keeping to it, hints never go in circles. */
let plan: { moves: readonly string[]; isOptimal: boolean } | undefined;
let isHintShown = false;

/** One entry for each tap or key, which Undo takes back. */
function played(): string[] {
  return session.notes.played.split(",").filter(Boolean);
}

function current(): Puzzle {
  return { ...session.solvable?.puzzle, after: playedText() || undefined };
}

function setPlayed(moves: string[]): void {
  adviser.cancel();
  isHintShown = false;
  session.note({ played: moves.join(",") });
  showPlay();
}

function push(move: string): void {
  const before = describe(current());
  if (before.isSolved || !before.pushes.some((legal) => legal.move === move)) return;
  const made = readMoves(current(), move).moves;
  const keepsToPlan = made.every((each, index) => each === plan?.moves[index]);
  plan = plan && keepsToPlan ? { ...plan, moves: plan.moves.slice(made.length) } : undefined;
  setPlayed([...played(), move]);
  slide(before, describe(current()));
}

/** Lets the tiles between the blank's old cell and its new one glide to where they are drawn. */
function slide(before: Description, after: Description): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [before.cells.indexOf(""), after.cells.indexOf("")];
  const stride = Math.sign(to - from) * (Math.abs(to - from) < after.columns ? 1 : after.columns);
  const shapes = field.querySelectorAll(".tile");
  const place = (cell: number) =>
    `translate(${RIM + (cell % after.columns) * PITCH}px, ${RIM + Math.floor(cell / after.columns) * PITCH}px)`;
  for (let cell = from; cell !== to; cell += stride) {
    shapes[cell - Number(cell > to)]?.animate(
      { transform: [place(cell + stride), place(cell)] },
      { duration: 140, easing: "ease-out" },
    );
  }
}

async function hint(): Promise<void> {
  if (describe(current()).isSolved) return;
  if (!plan) {
    setText("play-status", "Looking for a hint…");
    const outcome = await adviser.run({
      name: "solve",
      puzzle: current(),
      quick: true,
      timeLimit: HINT_SECONDS,
    });
    if (outcome.type === "failed") setText("play-status", sentence(outcome.failure.message));
    if (outcome.type !== "done") return;
    plan = { moves: outcome.result.moves, isOptimal: outcome.result.optimal };
  }
  isHintShown = true;
  showPlay();
}

/** Such as `Slide 7 left`. */
function pushName(board: Description, { cell, move }: Description["pushes"][number]): string {
  return `Slide ${board.cells[cell]} ${move.replace(/ .*/, "").toLowerCase()}`;
}

function status(board: Description, count: number): string {
  const hinted = board.pushes.find(({ move }) => isHintShown && move === plan?.moves[0]);
  if (board.isSolved) {
    const isPerfect = count === search.state.lowerBound;
    return `Solved in ${counted(count, "move")}.${isPerfect ? " Nobody can do it in fewer." : ""}`;
  }
  if (hinted && plan) {
    const left = `${plan.isOptimal ? "" : "at most "}${counted(plan.moves.length, "move")}`;
    return `${pushName(board, hinted)}: ${left} to go.`;
  }
  return "Tap a tile in line with the blank, or use the arrow keys.";
}

export function showOptimum(): void {
  const { moves, lowerBound } = search.state;
  setText(
    "optimum",
    !moves ? "…" : search.isProven ? String(lowerBound) : `${lowerBound}–${moves.length}`,
  );
}

export function showPlay(): void {
  if (!session.solvable) return;
  const { puzzle, board: start } = session.solvable;
  const reached = attempt(() => describe(current()));
  if (reached instanceof Error) session.note({ played: "" });
  const board = reached instanceof Error ? start : reached;
  const count = played().length > 0 ? readMoves(puzzle, played())[session.draft.metric] : 0;
  const [width, height] = [board.columns * PITCH + 2 * RIM, board.rows * PITCH + 2 * RIM];
  const target = ({ cell, move }: Description["pushes"][number]) => {
    const made = button(
      "",
      () => push(move),
      isHintShown && move === plan?.moves[0] ? "hinted" : "",
    );
    made.ariaLabel = pushName(board, { cell, move });
    made.tabIndex = -1;
    made.style.left = `${((RIM + (cell % board.columns) * PITCH) * 100) / width}%`;
    made.style.top = `${((RIM + Math.floor(cell / board.columns) * PITCH) * 100) / height}%`;
    made.style.width = `${(PITCH * 100) / width}%`;
    return made;
  };
  const hadFocus = field.contains(document.activeElement);
  field.style.setProperty("--wideness", String(width / height));
  field.innerHTML = draw(current(), "still", { picture: picture.bytesFor(board) });
  field.append(...board.pushes.map(target));
  if (hadFocus) field.focus({ preventScroll: true });
  const rowStart = (cell: number) =>
    cell % board.columns ? "," : `. Row ${cell / board.columns + 1}:`;
  setText(
    "field-text",
    board.cells
      .map((label, cell) => `${rowStart(cell)} ${nameOf(label)}`)
      .join("")
      .slice(2),
  );
  setText("count", String(count));
  setText("play-status", status(board, count));
  element("play-status").className = board.isSolved ? "good" : "";
  setIdle("take-back", count === 0);
  setIdle("restart", count === 0);
  setIdle("hint", board.isSolved);
  showOptimum();
}

export function resetPlay(): void {
  adviser.cancel();
  [plan, isHintShown] = [undefined, false];
}

export function startPlay(): void {
  const goBackTo = (moves: string[]) => {
    plan = undefined;
    setPlayed(moves);
  };
  onClick("hint", hint);
  onClick("take-back", () => goBackTo(played().slice(0, -1)));
  onClick("restart", () => goBackTo([]));
  element("view-play").addEventListener("keydown", (event) => {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    push(move);
  });
}

/** The moves of the game so far, to review. */
export function playedText(): string {
  return played().join(" ");
}
