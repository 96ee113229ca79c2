//! Tells the quotes and brackets that belong to one cell, as in `B'` and `<a>`, from those that
//! group cells. Each is matched with its partner, and the partner's place decides.

use std::collections::HashMap;

use super::tokens::{CLOSING, Line, OPENING, QUOTE, SPACE, separator, word_length};

/// Fills in each cell's `written` and `enclosed`.
pub(super) fn attach_marks<'a>(text: &'a str, lines: &mut [Line<'a>]) {
    let partners = partners(lines);
    if partners.is_empty() {
        return;
    }
    let next = |at: usize| at + text[at..].chars().next().map_or(0, char::len_utf8);
    let previous = |at: usize| at - text[..at].chars().next_back().map_or(0, char::len_utf8);
    for cell in lines.iter_mut().flat_map(|line| &mut line.rows).flat_map(|row| &mut row.cells) {
        let (mut start, mut end) = (cell.offset, cell.offset + cell.text.len());
        while partners.get(&end) == Some(&None) && !text[..next(end)].ends_with("->") {
            end = next(end);
        }
        cell.written = &text[start..end];
        while start > 0 {
            match partners.get(&previous(start)) {
                // A `>` after `-` is an arrow's head, and no mark.
                Some(None) if !text[..start].ends_with("->") => {}
                Some(&Some(partner)) if partner == end => end = next(end),
                _ => break,
            }
            start = previous(start);
        }
        cell.enclosed = &text[start..end];
    }
}

/// The offset of each quote and bracket, with that of its partner if it has one.
fn partners(lines: &[Line<'_>]) -> HashMap<usize, Option<usize>> {
    let is_single = |quote: char| "'`‘’‚‛‹›".contains(quote);
    let (mut partners, mut brackets, mut quotes) = (HashMap::new(), Vec::new(), [vec![], vec![]]);
    for line in lines {
        let (mut at, mut follows_cell) = (0, false);
        while let Some(character) = line.text[at..].chars().next() {
            let kind = if character == '/' { SPACE } else { separator(character) };
            let offset = line.offset + at;
            let open_quotes = &mut quotes[usize::from(is_single(character))];
            let partner = match kind {
                CLOSING => brackets.pop(),
                QUOTE if follows_cell => open_quotes.pop(),
                _ => None,
            };
            match kind {
                OPENING => brackets.push(offset),
                QUOTE if !follows_cell => open_quotes.push(offset),
                _ => {}
            }
            if kind & (OPENING | CLOSING | QUOTE) != 0 {
                partners.insert(offset, partner);
                partners.extend(partner.map(|partner| (partner, Some(offset))));
            }
            // An empty pair of quotes closes like a cell.
            let is_empty_pair =
                kind == QUOTE && line.text[at + character.len_utf8()..].starts_with(character);
            follows_cell =
                kind == 0 || kind == CLOSING || kind == QUOTE && (follows_cell || is_empty_pair);
            at += match kind {
                0 => word_length(&line.text[at..]),
                _ => character.len_utf8(),
            };
        }
    }
    partners
}
