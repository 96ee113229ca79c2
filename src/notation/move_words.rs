//! Finds the words of a move list: leaves out what JSON, numbering and arrows put around them.

use serde_json::{Deserializer, Value};

use super::cell::Cell;
use super::error::quoted;
use super::tokens::{cells, is_symbols, spreadsheet_error};
use super::{ParseError, Text};

const ARROWS: [char; 4] = ['←', '→', '↑', '↓'];
/// Other spellings of those, the longer ones first.
const OTHER_ARROWS: [&[&str]; 4] = [
    &["<--", "<-", "￩", "⬅", "⇐"],
    &["-->", "->", "=>", "￫", "➡", "⇒", "⟶", "➔", "➜"],
    &["￪", "⬆", "⇑"],
    &["￬", "⬇", "⇓"],
];

/// The text without comments, with each arrow as a word of its own and in one spelling.
pub(super) fn plain_text(text: &Text, is_label: impl Fn(&str) -> bool) -> Result<Text, ParseError> {
    let mut plain = String::new();
    for (number, line) in text.lines() {
        let words = cells(line);
        let comment = words.iter().find(|word| word.text.contains('#') && !is_label(&word.label()));
        if let Some(value) = comment.and_then(|word| spreadsheet_error(&line[word.offset..])) {
            let cause = format!(
                "{} is a spreadsheet's error, not a move; correct that cell",
                quoted(value)
            );
            return Err(text.locate(ParseError::at(number, cause)));
        }
        // No move has a `#`, so one that is in no label starts a comment.
        let end = comment.and_then(|word| Some(word.offset + word.text.find('#')?));
        let mut line = line[..end.unwrap_or(line.len())].to_owned();
        if !words.iter().any(|word| {
            word.text.contains(|c| !char::is_alphanumeric(c)) && is_label(&word.label())
        }) {
            for (arrow, spellings) in ARROWS.into_iter().zip(OTHER_ARROWS) {
                line = spellings
                    .iter()
                    .fold(line, |line, other| line.replace(other, &arrow.to_string()));
                line = line.replace(arrow, &format!(" {arrow} "));
            }
            // Emoji carry a selector, and `1.LEFT` lacks its space.
            line = spaced_numbering(&line.replace('\u{fe0f}', ""));
        }
        plain = plain + &line + "\n";
    }
    Ok(text.part(0, &plain))
}

fn spaced_numbering(line: &str) -> String {
    let (mut spaced, mut before) = (String::new(), [' '; 2]);
    for character in line.chars() {
        if before[0].is_ascii_digit() && ".:".contains(before[1]) && character.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.push(character);
        before = [before[1], character];
    }
    spaced
}

/// The `moves` of a JSON result, such as `-solve --json` prints.
pub(super) fn json_moves(text: &Text) -> Option<Result<String, ParseError>> {
    let (line, _) = text
        .lines()
        .find(|(_, line)| !line.trim().is_empty())
        .filter(|(_, line)| line.trim_start().starts_with('{'))?;
    let content =
        text.content().splitn(line + 1, '\n').last().filter(|rest| rest.contains("\"moves\""))?;
    let objects = Deserializer::from_str(content).into_iter::<Value>().map_while(Result::ok);
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Some(match &objects.take(2).collect::<Vec<_>>()[..] {
        [object] => match &object["moves"] {
            Value::Array(moves) => Ok(moves.iter().map(word).collect::<Vec<_>>().join("\n")),
            Value::String(moves) => Ok(moves.clone()),
            _ => Err(ParseError::new("this JSON has no list of `moves` at its top level")),
        },
        [] => Err(ParseError::new("this JSON is malformed or cut short")),
        _ => Err(ParseError::new("more than one JSON result; keep the one to review")),
    })
}

/// The words that stand for moves, or for their number.
pub(super) fn words(
    plain: &str,
    is_label: impl Fn(&str) -> bool,
) -> Result<Vec<Cell<'_>>, ParseError> {
    let mut words = cells(plain);
    words.retain(|word| !is_symbols(word.text) || is_label(&word.label()));
    let [opening, closing] = ['<', '>'].map(|sign| plain.matches(sign).count());
    if opening > closing || words.is_empty() && closing > 0 {
        return Err(ParseError::new(
            "`<` and `>` are not read as moves; write L and R, or arrows (←)",
        ));
    }
    without_separating_arrows(without_numbering(&words), is_label)
}

/// An item's number stands before a move, and starts a line or follows the number before.
fn without_numbering<'a>(words: &[Cell<'a>]) -> Vec<Cell<'a>> {
    let (mut kept, mut last) = (Vec::new(), None);
    for (place, word) in words.iter().enumerate() {
        let starts_line = place == 0 || words[place - 1].line < word.line;
        let is_move = |next: &Cell<'_>| {
            // The last move may end a sentence.
            let is_last = last.is_some() && place + 2 == words.len();
            next.line == word.line && (next.item_number().is_none() || is_last)
        };
        match word.item_number() {
            Some(number)
                if words.get(place + 1).is_some_and(is_move)
                    && (starts_line || number.checked_sub(1) == last) =>
            {
                last = Some(number);
            }
            _ => kept.push(*word),
        }
    }
    kept
}

/// Arrows are moves where there are no others. Among words or tiles, `→` only separates them.
fn without_separating_arrows<'a>(
    mut words: Vec<Cell<'a>>,
    is_label: impl Fn(&str) -> bool,
) -> Result<Vec<Cell<'a>>, ParseError> {
    let is_arrow = |word: &Cell<'_>| word.text.starts_with(ARROWS) && !is_label(word.text);
    let is_separator = |word: &Cell<'_>| word.text == "→" && is_arrow(word);
    let is_doubled =
        |pair: &&[Cell<'_>]| pair.iter().all(is_separator) && pair[0].line == pair[1].line;
    let doubled = words.windows(2).find(is_doubled).map(|pair| &pair[0]);
    let stray = words.iter().find(|word| is_arrow(word) && !is_separator(word)).or(doubled);
    let has_words = words.iter().any(|word| !is_arrow(word) && word.number().is_none());
    let is_between_tiles = stray.is_none()
        && [words.first(), words.last()]
            .into_iter()
            .all(|end| end.is_some_and(|end| !is_arrow(end)));
    if let Some(arrow) = stray.filter(|_| has_words) {
        return Err(ParseError::at(
            arrow.line,
            "arrows are mixed with other moves; write all moves in one way",
        ));
    }
    if has_words || is_between_tiles {
        words.retain(|word| !is_separator(word));
    }
    Ok(words)
}
