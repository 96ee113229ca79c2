//! The words around a board, and text cut to fit.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::Move;

/// Such as `Move 3 of 30`.
pub fn counter(moves: &[Move], step: usize) -> String {
    format!("Move {step} of {}", moves.len())
}

/// Such as `Next: LEFT`, or `Solved`.
pub fn outlook(moves: &[Move], step: usize) -> String {
    moves.get(step).map_or("Solved".to_owned(), |slide| format!("Next: {slide}"))
}

/// `1 move`, `2 moves`.
pub fn count_moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// `text` cut to at most `columns`, with an ellipsis in place of what is lost.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    // An emoji sequence can be wider than its parts.
    while kept.width() >= columns && kept.pop().is_some() {}
    if columns > 0 {
        kept.push('…');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortened_text_never_exceeds_its_room() {
        assert_eq!(shorten("puzzle", 6), "puzzle");
        assert_eq!(shorten("puzzle", 4), "puz…");
        assert_eq!(shorten("日本語", 4), "日…");
        for text in ["puzzle", "日本語", "e\u{301}e\u{301}e\u{301}", "❤\u{fe0f}❤\u{fe0f}❤\u{fe0f}"]
        {
            for columns in 0..8 {
                assert!(shorten(text, columns).width() <= columns, "{text} in {columns}");
            }
        }
    }
}
