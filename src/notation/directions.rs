//! Reads words as directions. The numbers among them can mean three things:
//!
//! 1. `3 LEFT 2 UP`: the length of the list, and then a count after a direction.
//! 2. `2 LEFT, 1 UP`: a count before a direction.
//! 3. `1 LEFT 2 LEFT 3 UP`: the moves' own numbers.

use super::cell::Cell;
use super::tokens::{COMMA, SEMICOLON, SPACE};
use crate::puzzle::{Direction, Metric};

/// A direction with its count.
pub(super) type Run = (Direction, u32);

/// The different lists that the words can mean, or else the first word that is no direction.
pub(super) fn readings<'a, 'b>(
    words: &'a [Cell<'b>],
    metric: Metric,
) -> Result<Vec<Vec<Run>>, &'a Cell<'b>> {
    let after = counts_after(words);
    let may_count_first = matches!(words, [first, second, ..]
        if first.line == second.line && first.number().is_some() && is_one_direction(second));
    if after.is_ok() && !may_count_first {
        return after.map(|runs| vec![runs]);
    }
    let length = |runs: &[Run]| match metric {
        Metric::SingleTile => runs.iter().map(|&(_, count)| u64::from(count)).sum(),
        Metric::MultiTile => runs.len() as u64,
    };
    let stated = words.first().and_then(Cell::number).map(u64::from);
    let with_length = after.clone().ok().filter(|runs| stated == Some(length(runs)));
    let mut readings: Vec<_> =
        [with_length, counts_before(words), numbered(words)].into_iter().flatten().collect();
    readings.dedup();
    if readings.is_empty() { Err(after.err().unwrap_or_else(|| &words[0])) } else { Ok(readings) }
}

fn counts_after<'a, 'b>(words: &'a [Cell<'b>]) -> Result<Vec<Run>, &'a Cell<'b>> {
    let mut runs: Vec<Run> = Vec::new();
    // The line of the last direction, while that may still get a count.
    let mut open_line = None;
    for (place, word) in words.iter().enumerate() {
        // As the 2 of `LEFT, 2 UP` does.
        let leans_forward = word.after & (COMMA | SEMICOLON) != 0
            && words
                .get(place + 1)
                .is_some_and(|next| next.after == SPACE && next.line == word.line);
        match (word.number(), runs.last_mut()) {
            (Some(_), _) if place == 0 => {}
            (Some(count @ 1..), Some(last))
                if open_line.take() == Some(word.line) && !leans_forward =>
            {
                last.1 = count
            }
            (Some(_), _) => return Err(word),
            (None, _) => {
                runs.extend(runs_in(word.written).ok_or(word)?);
                let is_digit = |c: char| c.is_ascii_digit();
                let has_count = word.text.starts_with(is_digit) || word.text.ends_with(is_digit);
                open_line = (!has_count).then_some(word.line);
            }
        }
    }
    Ok(runs)
}

fn counts_before(words: &[Cell<'_>]) -> Option<Vec<Run>> {
    let (mut runs, mut words) = (Vec::new(), words.iter());
    while let Some(word) = words.next() {
        let (count, direction) = match word.number() {
            Some(count) => {
                (count, words.next().filter(|next| count > 0 && next.line == word.line)?)
            }
            None => (1, word),
        };
        let [(direction, 1)] = runs_in(direction.written)?[..] else { return None };
        runs.push((direction, count));
    }
    Some(runs)
}

fn numbered(words: &[Cell<'_>]) -> Option<Vec<Run>> {
    let (items, []) = words.as_chunks::<2>() else { return None };
    let counts_up = items.len() > 1
        && items.iter().zip(1..).all(|([number, _], place)| number.number() == Some(place));
    let runs = items.iter().map(|[_, word]| runs_in(word.written)).collect::<Option<Vec<_>>>();
    runs.filter(|_| counts_up).map(|runs| runs.concat())
}

fn is_one_direction(word: &Cell<'_>) -> bool {
    runs_in(word.written).is_some_and(|runs| matches!(runs[..], [(_, 1)]))
}

/// Reads one word, such as `left`, `L2UR` or, if it starts with a count, `2L1U`.
fn runs_in(word: &str) -> Option<Vec<Run>> {
    const SPELLINGS: [[&str; 3]; 4] =
        [["LEFT", "L", "←"], ["RIGHT", "R", "→"], ["UP", "U", "↑"], ["DOWN", "D", "↓"]];
    let word = word.to_ascii_uppercase();
    let (mut runs, mut rest) = (Vec::new(), word.strip_suffix('.').unwrap_or(&word));
    let is_count_first = rest.starts_with(|c: char| c.is_ascii_digit());
    let take_count = |rest: &mut &str| {
        let digits;
        (digits, *rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|&count| count > 0) }
    };
    while !rest.is_empty() {
        let before = if is_count_first { Some(take_count(&mut rest)?) } else { None };
        let direction;
        (direction, rest) =
            Direction::ALL.into_iter().zip(SPELLINGS).find_map(|(direction, names)| {
                Some((direction, names.iter().find_map(|name| rest.strip_prefix(name))?))
            })?;
        runs.push((direction, before.or_else(|| take_count(&mut rest))?));
    }
    Some(runs)
}
