/** Crosses the boundary to WebAssembly, where all values are JSON. */

import type { Board, Failure, Puzzle } from "./types.js";

export class XxgameError extends Error implements Failure {
  override readonly name = "XxgameError";
  readonly kind: Failure["kind"];
  readonly lowerBound: number | null;

  constructor({ kind, message, lowerBound }: Failure) {
    super(message);
    this.kind = kind;
    this.lowerBound = lowerBound;
  }
}

export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new XxgameError(JSON.parse(thrown)) : thrown;
  }
}

export function specOf(puzzle: Puzzle | Board): string {
  const whole = typeof puzzle === "string" || Array.isArray(puzzle) ? { board: puzzle } : puzzle;
  const { board, goal, ...rest } = whole as Puzzle;
  const text = (cells?: Board) =>
    typeof cells === "object" ? JSON.stringify({ board: cells }) : cells;
  const cells = typeof board === "object" ? board.flat().length : undefined;
  return JSON.stringify({ ...rest, board: text(board), goal: text(goal), cells });
}

export function movesText(moves: string | readonly string[]): string {
  return typeof moves === "string" ? moves : moves.join(" ");
}
