//! Boards under captions: `board = [[…]]`, or `start: …` and `goal: …`.

use std::ops::Range;

use super::{Parts, is_packed_board};
use crate::notation::Text;
use crate::notation::cell::Cell;
use crate::notation::tokens::cells;

const GOAL_WORDS: [&str; 7] = ["goal", "target", "final", "end", "to", "solved", "desired"];
const START_WORDS: [&str; 11] = [
    "start", "initial", "init", "from", "board", "grid", "tiles", "puzzle", "position", "state",
    "scramble",
];
/// Each `:` or `=` costs a pass over its line, so a long text may have only a few.
const MOST_BYTES_TIMES_SIGNS: usize = 8 << 20;
const SHORT_TEXT: usize = 8 << 10;

/// Whether a name such as `goal_state` or `goalBoard` has one of these words.
fn has_word(name: &str, words: &[&str]) -> bool {
    let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase());
    let humps: String = name.chars().flat_map(spaced).collect();
    let has =
        |name: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
    has(&name.to_lowercase()) || has(&humps)
}

pub(in crate::notation) fn is_goal_word(name: &str) -> bool {
    has_word(name, &GOAL_WORDS) && !has_word(name, &START_WORDS[..4])
}

pub(super) fn is_start_word(name: &str) -> bool {
    has_word(name, &START_WORDS)
}

/// The captions of one line, as ranges of its bytes.
fn captions(line: &str) -> Vec<Range<usize>> {
    let is_known = |name: &str| is_goal_word(name) || is_start_word(name);
    let words = cells(line);
    if words.len() <= 3
        && words.iter().all(Cell::is_word)
        && is_known(line)
        && !line.contains([':', '='])
    {
        return std::iter::once(0..line.len()).collect();
    }
    let mut found: Vec<Range<usize>> = Vec::new();
    for (end, _) in line.match_indices([':', '=']) {
        let is_name = |c: char| c.is_alphabetic() || "_\"'".contains(c);
        let last_name = line[..end].trim_end().trim_end_matches(is_name).len();
        let (before, after) = (cells(&line[..end]), cells(&line[end + 1..]));
        // The first may be of several words, as in `let board` or `Puzzle 7`, but holds no row.
        let numbers: Vec<_> = before.iter().filter_map(Cell::number).collect();
        let is_first = found.is_empty()
            && before
                .first()
                .is_some_and(|word| word.text.starts_with(char::is_alphabetic) && !word.is_mark())
            && before.iter().filter(|word| word.is_plain()).count() <= 2
            && numbers.windows(2).all(|sides| sides[0] == sides[1]);
        let has_cells = after.len() > 1 || after.iter().any(|word| is_packed_board(word.text));
        if is_first && (has_cells || is_known(&line[..end])) {
            found.push(0..end + 1);
        } else if is_known(&line[last_name..end]) {
            found.push(last_name..end + 1);
        }
    }
    found
}

/// A goal goes on to the next caption or, failing that, ends with its caption's line.
pub(super) fn split(text: &Text) -> Vec<Parts> {
    let (bytes, signs) = (text.content().len(), text.content().matches([':', '=']).count());
    if bytes > SHORT_TEXT && bytes.saturating_mul(signs + 8) > MOST_BYTES_TIMES_SIGNS {
        return Vec::new();
    }
    let lines: Vec<_> = text.lines().map(|(_, line)| (line, captions(line))).collect();
    if lines.iter().all(|(_, captions)| captions.is_empty()) {
        return Vec::new();
    }
    let parts = |goal_ends_with_line: bool| {
        // Each part keeps the other's lines and columns as empty ones, so that places stay true.
        let (mut parts, mut is_goal) = ([String::new(), String::new()], false);
        for (line, captions) in &lines {
            for (at, character) in line.char_indices() {
                let caption = captions.iter().find(|caption| caption.contains(&at));
                is_goal = caption.map_or(is_goal, |caption| is_goal_word(&line[caption.clone()]));
                parts[usize::from(is_goal)].push(if caption.is_some() { ' ' } else { character });
                parts[usize::from(!is_goal)].push(' ');
            }
            parts.iter_mut().for_each(|part| part.push('\n'));
            is_goal &= !goal_ends_with_line;
        }
        let [start, goal] =
            parts.map(|part| (!cells(&part).is_empty()).then(|| text.part(0, &part)));
        match (start, goal) {
            (Some(start), goal) => Some(Parts { start, goal: goal.map(Text::in_goal) }),
            (None, goal) => Some(Parts { start: goal?, goal: None }),
        }
    };
    // Where a goal's caption stands alone, ending there would join two boards into one.
    let short = parts(true).filter(|parts| parts.goal.is_some());
    short.into_iter().chain(parts(false)).collect()
}
