/** Reading, moving and drawing a puzzle. None of this searches, so it is quick. */

import { call, movesText, specOf } from "./calls.js";
import type { Board, Description, MoveList, Notation, Puzzle } from "./types.js";
import * as wasm from "./wasm/xxgame.js";

/** Reads a puzzle, and says whether it can be solved. */
export function describe(puzzle: Puzzle | Board): Description {
  return JSON.parse(call(() => wasm.describe(specOf(puzzle))));
}

/** A random solvable board for the puzzle's goal, as text. The seed has 32 bits. */
export function scramble(like: Puzzle = {}, seed: number = Math.random() * 2 ** 32): string {
  return call(() => wasm.scramble(specOf(like), seed));
}

/** Reads moves in any notation. Name "blank" if their directions are the blank's. */
export function readMoves(
  puzzle: Puzzle | Board,
  moves: string | readonly string[],
  notation: Notation = "words",
): MoveList {
  return JSON.parse(call(() => wasm.follow(specOf(puzzle), movesText(moves), notation)));
}

/** Writes a solution's moves as the program does. */
export function writeMoves(
  puzzle: Puzzle | Board,
  moves: readonly string[],
  notation: Notation,
): string {
  return call(() => wasm.write(specOf(puzzle), movesText(moves), notation));
}

export interface DrawOptions {
  moves?: readonly string[];
  notation?: Notation;
  /** A PNG or JPEG to cut the tiles from. */
  picture?: Uint8Array;
}

/** The board as a "still" SVG, its moves as an animated "svg", or an "html" page with a player. */
export function draw(
  puzzle: Puzzle | Board,
  format: "still" | "svg" | "html",
  { moves = [], notation = "words", picture }: DrawOptions = {},
): string {
  return call(() => wasm.draw(specOf(puzzle), format, movesText(moves), notation, picture));
}
