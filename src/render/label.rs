//! Users' labels, made fit to display.

use crate::Puzzle;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A tile's label without the characters that steer a terminal, reorder the text around them or
/// are illegal in XML.
pub fn printable(puzzle: &Puzzle, tile: u8) -> String {
    let is_unprintable = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    puzzle.label(tile).replace(is_unprintable, "\u{fffd}")
}

/// The width of the widest label, in terminal columns.
pub fn widest(puzzle: &Puzzle) -> usize {
    let widths = puzzle.start().cells().iter().map(|&tile| printable(puzzle, tile).width());
    widths.fold(1, usize::max)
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
