/**
 * The work and its history between visits. A tab finds its own in session storage. It also leaves
 * a record in local storage, and a new tab takes over all of those.
 */

import { areEqual, attempt } from "./draft.js";
import { type Entry, Timeline } from "./timeline.js";
import { type Choices, FRESH_CHOICES, FRESH_WORK, type Work } from "./work.js";

/** In local storage, version 0.1 had one record under this key, and each tab now adds an id. */
const KEY = "xxgame";
const ownKey = `${KEY} ${Math.random()}`;

export interface Saved {
  readonly timeline: Timeline<Work>;
  readonly choices: Choices;
}

interface Stored extends Saved {
  readonly key: string;
  readonly time: number;
}

/** The records that this tab has taken over, and removes once its own is written. */
let taken: Stored[] = [];

/** The fields of `found` that `fresh` has too, with the same type. */
function known<T extends object>(fresh: T, found: unknown): Partial<T> {
  const kind = (value: unknown) => Object.prototype.toString.call(value);
  const fits = ([name, value]: [string, unknown]) => kind(fresh[name as keyof T]) === kind(value);
  return Object.fromEntries(Object.entries(found ?? {}).filter(fits)) as Partial<T>;
}

/** Version 0.1 had a flat list of texts, and one picture. */
function migrated(notes: Record<string, string>): object {
  const { link, solution, step, played, review, directions, typed } = notes;
  const moves = { route: solution, step: Number(step) || 0, played, solve: review, directions };
  const present = { link, picture: "picture", boardText: typed, ...moves };
  return { timeline: { present }, choices: notes };
}

function parse(text: string | null): Stored[] {
  const stored = attempt(() => {
    const found = JSON.parse(text ?? "");
    const { key = KEY, time = 0, timeline, choices } = found.timeline ? found : migrated(found);
    const entries = (list: Entry<Work>[] = []) =>
      list.map((entry) => ({ ...entry, fields: known(FRESH_WORK, entry.fields) }));
    const present = { ...FRESH_WORK, ...known(FRESH_WORK, timeline.present) };
    return {
      key,
      time,
      timeline: new Timeline<Work>(present, entries(timeline.past), entries(timeline.future)),
      choices: { ...FRESH_CHOICES, ...known(FRESH_CHOICES, choices) },
    };
  });
  return stored instanceof Error ? [] : [stored];
}

function records(): string[] {
  const texts = attempt(() =>
    Object.entries<string>(localStorage).filter(([key]) => key.split(" ")[0] === KEY),
  );
  return texts instanceof Error ? [] : texts.map(([, text]) => text);
}

/** A new tab starts on the latest work, and Undo leads through what other tabs were left with. */
export function load(): Saved {
  const own = attempt(() => parse(sessionStorage.getItem(KEY)));
  const found = own instanceof Error || own.length === 0 ? records().flatMap(parse) : own;
  taken = [...found];
  const latest = found.sort((one, other) => one.time - other.time).pop();
  if (!latest) return { timeline: new Timeline<Work>(FRESH_WORK), choices: FRESH_CHOICES };
  const { present } = latest.timeline;
  const others = found.map(({ timeline }) => timeline.present);
  for (const work of [...others.filter((other) => !areEqual(other, present)), present])
    latest.timeline.edit({ name: "the change from another tab's work", view: "board" }, work);
  return latest;
}

/** Says whether a reload will find it. */
export function save({ timeline, choices }: Saved): boolean {
  const text = JSON.stringify({ key: ownKey, time: Date.now(), timeline, choices });
  attempt(() => {
    localStorage.setItem(ownKey, text);
    // A tab that is still open may have saved newer work since.
    for (const { key, time } of taken.splice(0))
      if (parse(localStorage.getItem(key)).every((now) => now.time <= time))
        localStorage.removeItem(key);
  });
  return !(attempt(() => sessionStorage.setItem(KEY, text)) instanceof Error);
}

/** The pictures that this history, or that of another tab, can lead back to. */
export function picturesInUse(own: Timeline<Work>): Set<string | undefined> {
  const timelines = [own, ...records().flatMap((text) => parse(text).map((it) => it.timeline))];
  const works = timelines.flatMap(({ present, past, future }) => [
    present,
    ...[...past, ...future].map(({ fields }) => fields),
  ]);
  return new Set(works.map(({ picture }) => picture));
}
