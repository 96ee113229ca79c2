/** A draft as the part of a link after `#`, which no server sees. */

import { describe } from "../module/index.js";
import { aimOf, BLANK, type Draft, draftFromText, emptyDraft, examine } from "./draft.js";

/** No label can be a comma. */
const UNFILLED = ",";

export function linkOf({ rows, columns, cells, goal, metric }: Draft): string {
  const link = new URLSearchParams({ size: `${rows}x${columns}` });
  const word = (label: string | null) => (label === BLANK ? "_" : (label ?? UNFILLED));
  if (cells.some((label) => label !== null)) link.set("board", cells.map(word).join(" "));
  if (goal !== "standard") link.set("goal", goal);
  if (metric !== "stm") link.set("metric", metric);
  return `#${link}`;
}

/** Throws if the link holds no draft. */
export function draftFromLink(hash: string): Draft {
  const link = new URLSearchParams(hash.slice(1));
  const [size, board, goal] = [link.get("size"), link.get("board"), link.get("goal") ?? "standard"];
  const metric = link.get("metric") ?? "stm";
  if (metric !== "stm" && metric !== "mtm") throw new Error("the metric must be stm or mtm");
  const shape = describe(
    size || !board ? { size: size ?? "4x4" } : { board, goal: link.get("goal") ?? undefined },
  );
  const empty: Draft = { ...emptyDraft(shape.rows, shape.columns), goal, metric };
  describe(aimOf(empty));
  if (!board) return empty;
  const words = board.split(" ");
  if (words.length !== empty.cells.length || !size) {
    const [draft] = draftFromText(board, empty);
    if (draft.rows === empty.rows && draft.columns === empty.columns) return draft;
    throw new Error(`the board is not ${size}`);
  }
  const cells = words.map((word) => (word === "_" ? BLANK : word === UNFILLED ? null : word));
  return { ...empty, cells: examine({ ...empty, cells }).board?.cells ?? cells };
}
