//! Which colour each tile gets. All are light enough to carry dark text.

use crate::{Board, Puzzle};

/// One colour, for files and for terminals.
#[derive(Clone, Copy)]
pub struct Colour {
    name: &'static str,
    pub css: &'static str,
    /// An index into the 256 colours that nearly every terminal has.
    pub ansi: u8,
}

const COLOURS: [Colour; 9] = [
    Colour { name: "red", css: "#ff8a80", ansi: 210 },
    Colour { name: "yellow", css: "#ffd166", ansi: 221 },
    Colour { name: "green", css: "#7ddc9f", ansi: 114 },
    Colour { name: "blue", css: "#7cbcff", ansi: 75 },
    Colour { name: "purple", css: "#c3a6ff", ansi: 141 },
    Colour { name: "orange", css: "#ffab5e", ansi: 215 },
    Colour { name: "cyan", css: "#72e0e0", ansi: 80 },
    Colour { name: "pink", css: "#ffa8d9", ansi: 218 },
    Colour { name: "white", css: "#eef1f6", ansi: 255 },
];

/// The colour of the row that a tile has in `home`. Equal tiles must look equal, so when they
/// belong in several rows each label gets a colour instead. A label that names a colour gets that.
pub fn colour_of(puzzle: &Puzzle, home: &Board, tile: u8) -> Colour {
    let label = puzzle.label(tile);
    if let Some(named) = COLOURS.iter().find(|colour| label.eq_ignore_ascii_case(colour.name)) {
        return *named;
    }
    let (cells, columns) = (home.cells(), home.size().columns());
    let first_row = |tile| cells.iter().position(|&other| other == tile).unwrap_or(0) / columns;
    let by_row = cells.iter().enumerate().all(|(cell, &tile)| first_row(tile) == cell / columns);
    let index = if by_row { first_row(tile) } else { usize::from(tile) - 1 };
    COLOURS[index % COLOURS.len()]
}
