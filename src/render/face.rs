//! How each tile looks: its text and its colour.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::{Board, Puzzle};

/// Name, CSS colour and terminal colour. All are light enough to carry dark text.
const COLOURS: [(&str, &str, u8); 9] = [
    ("red", "#ff8a80", 210),
    ("yellow", "#ffd166", 221),
    ("green", "#7ddc9f", 114),
    ("blue", "#7cbcff", 75),
    ("purple", "#c3a6ff", 141),
    ("orange", "#ffab5e", 215),
    ("cyan", "#72e0e0", 80),
    ("pink", "#ffa8d9", 218),
    ("white", "#eef1f6", 255),
];

/// The looks of one tile.
#[derive(Clone, Debug)]
pub struct Face {
    /// The label, fit to display.
    pub text: String,
    pub(super) css_colour: &'static str,
    /// An index into the 256 colours that nearly every terminal has.
    pub ansi_colour: u8,
}

/// The looks of all the tiles of a puzzle.
#[derive(Clone, Debug)]
pub struct Faces(HashMap<usize, Face>);

impl Faces {
    /// A tile gets the colour of the row that it has in `home`. Equal tiles must look equal, so
    /// when they belong in several rows each label gets a colour instead. A label that names a
    /// colour gets that.
    pub fn new(puzzle: &Puzzle, home: &Board) -> Faces {
        let tiles: Vec<_> = home.cells().iter().map(|&tile| tile.into()).collect();
        let label_on = |cell: usize| puzzle.label(home.cells()[cell]).into_owned();
        Faces::of_tiles(&tiles, home.size().columns(), label_on)
    }

    pub(super) fn of_tiles(
        home: &[usize],
        columns: usize,
        label_on: impl Fn(usize) -> String,
    ) -> Faces {
        let tiles = || home.iter().copied().enumerate().filter(|&(_, tile)| tile != 0);
        let rows: HashMap<_, _> = tiles().map(|(cell, tile)| (tile, cell / columns)).collect();
        let by_row = tiles().all(|(cell, tile)| rows[&tile] == cell / columns);
        let face = |(cell, tile): (usize, usize)| {
            let text = printable(&label_on(cell));
            let named = COLOURS.iter().position(|(name, ..)| text.eq_ignore_ascii_case(name));
            let index = named.unwrap_or(if by_row { cell / columns } else { tile - 1 });
            let (_, css_colour, ansi_colour) = COLOURS[index % COLOURS.len()];
            (tile, Face { text, css_colour, ansi_colour })
        };
        Faces(tiles().map(face).collect())
    }

    /// `tile` must be one of the puzzle's, and not the blank.
    pub fn of(&self, tile: usize) -> &Face {
        &self.0[&tile]
    }

    /// The width of the widest label, in terminal columns.
    pub fn widest(&self) -> usize {
        self.0.values().map(|face| face.text.width()).fold(1, usize::max)
    }
}

/// A label without the characters that steer a terminal, reorder the text around them or are
/// illegal in XML.
fn printable(label: &str) -> String {
    let is_unprintable = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    label.replace(is_unprintable, "\u{fffd}")
}
