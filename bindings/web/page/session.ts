/** What the visitor has entered and done. The link holds the board, and local storage the rest. */

import type { Description, Puzzle } from "../module/index.js";
import { notify, sentence } from "./dom.js";
import { attempt, type Draft, emptyDraft, examine, puzzleOf, type Reading } from "./draft.js";
import { draftFromLink, linkOf } from "./link.js";

/** What belongs to one board. All of it is text, and is checked where it is used. */
const FRESH_NOTES = { solution: "", step: "", played: "", review: "" };
const FRESH_CHOICES = {
  view: "board",
  notation: "words",
  speed: "1",
  typed: "",
  directions: "words",
};
type Notes = typeof FRESH_NOTES & typeof FRESH_CHOICES;

const KEY = "xxgame";
const MOST_UNDOS = 200;

class Session extends EventTarget {
  draft!: Draft;
  reading!: Reading;
  notes: Notes = { ...FRESH_NOTES, ...FRESH_CHOICES };
  readonly #earlier: Draft[] = [];

  /** Someone else's link takes the place of the visitor's own board, which Undo brings back. */
  restore(): void {
    // Each tab keeps its own notes, and a new one starts from the latest.
    const stored = attempt(() =>
      JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}"),
    );
    for (const name of Object.keys(this.notes) as (keyof Notes)[]) {
      if (typeof stored?.[name] === "string") this.notes[name] = stored[name];
    }
    const own = attempt(() => draftFromLink(stored?.link ?? ""));
    this.draft = own instanceof Error ? emptyDraft(4, 4) : own;
    this.reading = examine(this.draft);
    this.followLink();
    addEventListener("hashchange", () => this.followLink());
  }

  followLink(): void {
    const linked = location.hash ? attempt(() => draftFromLink(location.hash)) : this.draft;
    if (linked instanceof Error) notify(`This link cannot be read. ${sentence(linked)}`);
    else if (linkOf(linked) !== linkOf(this.draft)) {
      this.notes.view = examine(linked).board?.isSolvable ? "solution" : "board";
      this.change(linked);
    }
    this.note({});
  }

  /** The puzzle, if it is whole and can be solved. */
  get solvable(): { puzzle: Puzzle; board: Description } | undefined {
    const { board } = this.reading;
    return board?.isSolvable ? { puzzle: puzzleOf(this.draft), board } : undefined;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  change(draft: Draft): void {
    if (linkOf(draft) === linkOf(this.draft)) return;
    this.#earlier.push(this.draft);
    this.#earlier.splice(0, this.#earlier.length - MOST_UNDOS);
    this.#adopt(draft);
  }

  undo(): void {
    const draft = this.#earlier.pop();
    if (draft) this.#adopt(draft);
  }

  #adopt(draft: Draft): void {
    this.reading = examine(draft);
    // The page shows what the solver gets, such as a blank where 16 was typed.
    this.draft = { ...draft, cells: this.reading.board?.cells ?? draft.cells };
    this.note(FRESH_NOTES);
    this.dispatchEvent(new Event("change"));
  }

  note(changes: Partial<Notes>): void {
    const link = linkOf(this.draft);
    Object.assign(this.notes, changes);
    // Safari limits how often a page may do this.
    if (location.hash !== link) attempt(() => history.replaceState(null, "", link));
    const text = JSON.stringify({ ...this.notes, link });
    // Where storage is refused, the link still holds the board.
    attempt(() => sessionStorage.setItem(KEY, text));
    attempt(() => localStorage.setItem(KEY, text));
  }
}

export const session = new Session();
