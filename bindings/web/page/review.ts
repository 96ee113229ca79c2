/** The Review view: a pasted solve beside the optimum, with each move that lost ground. */

import {
  type Cost,
  type Mistake,
  type MoveList,
  type Notation,
  type Review,
  readMoves,
} from "../module/index.js";
import { counted, element, make, megabytes, onClick, sentence, setText } from "./dom.js";
import { attempt } from "./draft.js";
import { playedText } from "./play.js";
import { Searcher } from "./searcher.js";
import { session } from "./session.js";

const text = element<HTMLTextAreaElement>("review-text");
const directions = element<HTMLSelectElement>("directions");
const reviewer = new Searcher();
/** Tables that the visitor was asked about, and agrees to by asking again. */
let needs: Cost | undefined;

function report(verdict: string, className = "", mistakes: readonly Mistake[] = []): void {
  setText("review-verdict", verdict);
  element("review-verdict").className = className;
  element("mistakes").replaceChildren(...mistakes.map(item));
  setText("review", reviewer.isBusy ? "Stop" : needs ? "Build and review" : "Review");
}

function item({ index, played, better, before, after }: Mistake): HTMLElement {
  const advice = better ? `Better was ${better}.` : "The puzzle was already solved.";
  return make(
    "li",
    "",
    make("b", "", `Move ${index + 1}: ${played}`),
    ` ${before} to go, then ${after}. ${advice}`,
  );
}

function verdict(list: MoveList, { lowerBound, upperBound, exact }: Review): string {
  const moves = counted(list.moves.length, "move");
  const optimum =
    lowerBound === upperBound ? lowerBound : `between ${lowerBound} and ${upperBound}`;
  const counts = `The count is ${list.stm} single-tile, ${list.mtm} multi-tile.`;
  if (list.isSolved && list.moves.length === lowerBound)
    return `Solved in ${moves}, the fewest possible. ${counts}`;
  const outcome = list.isSolved
    ? `Solved in ${moves}`
    : `Not solved after ${moves}${exact ? `, with ${exact.remaining} to go` : ""}`;
  return `${outcome}. ${counts} The optimum is ${optimum}.`;
}

async function review(): Promise<void> {
  if (reviewer.isBusy) return resetReview();
  const [puzzle, notation] = [session.solvable?.puzzle, directions.value as Notation];
  if (!puzzle) return;
  if (!text.value.trim()) return report("Paste or type some moves first.", "bad");
  const list = attempt(() => readMoves(puzzle, text.value, notation));
  if (list instanceof Error) return report(sentence(list), "bad");
  const running = reviewer.run(
    { name: "review", puzzle, moves: text.value, notation },
    { allowed: needs },
  );
  report("Reviewing…");
  const outcome = await running;
  needs = outcome.type === "failed" ? outcome.needs : undefined;
  if (outcome.type === "done")
    report(
      verdict(list, outcome.result),
      list.isSolved ? "good" : "",
      outcome.result.exact?.mistakes,
    );
  else if (needs)
    report(
      `This review needs ${megabytes(needs.bytes)} of tables, and ${megabytes(needs.memory)} of memory to build them.`,
    );
  else if (outcome.type === "failed") report(sentence(outcome.failure.message), "bad");
}

export function resetReview(): void {
  reviewer.cancel();
  needs = undefined;
  text.value = session.notes.review;
  report("");
}

export function showReview(): void {
  element("review-game").hidden = !playedText();
}

export function startReview(): void {
  directions.value = session.notes.directions;
  directions.value ||= "words";
  text.addEventListener("input", () => session.note({ review: text.value }));
  directions.addEventListener("change", () => session.note({ directions: directions.value }));
  onClick("review", review);
  onClick("review-game", () => {
    session.note({ review: playedText(), directions: "words" });
    directions.value = "words";
    resetReview();
    return review();
  });
  resetReview();
}
