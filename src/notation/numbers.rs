//! Boards whose tiles are the numbers from 1, and what to say when they are not quite.

use super::ParseError;
use super::cell::{Cell, blanks};
use super::error::quoted;
use super::grid::{Grid, Page};
use super::shape::{Expected, no_blank};
use crate::puzzle::{Board, MAX_CELLS};

/// The first reading of the page that is a whole numbered board.
pub(super) fn find<'a>(page: &'a Page<'_>, expected: Expected) -> Option<(Board, Grid<'a>)> {
    page.grids().find_map(|grid| {
        let tiles = tiles(&grid.cells)?;
        let size = grid.size(expected).ok().filter(|&size| grid.heading_fits(size))?;
        Some((Board::new(size, &tiles).ok()?, grid))
    })
}

/// The cells' numbers, if they are one blank and each tile once.
fn tiles(cells: &[Cell<'_>]) -> Option<Vec<u8>> {
    let [blank] = blanks(cells)[..] else { return None };
    let mut seen = 0u64;
    let tile = |(place, cell): (usize, &Cell<'_>)| {
        let number = if place == blank { 0 } else { cell.number()? as usize };
        let bit = (number < cells.len().min(MAX_CELLS)).then(|| 1 << number)?;
        seen ^= bit;
        (seen & bit != 0).then_some(number as u8)
    };
    cells.iter().enumerate().map(tile).collect()
}

/// Why [`find`] found nothing.
pub(super) fn fault(page: &Page<'_>, expected: Expected) -> ParseError {
    let grid = page.likeliest(false);
    let cells = &grid.cells;
    if let Some(second) = second_board(cells) {
        return ParseError::at(second.line, "more than one board; --batch takes one a line");
    }
    let shape = grid.size(expected);
    let intended =
        shape.as_ref().map_or_else(|_| grid.intended_cells(expected), |s| Some(s.cells()));
    let faults = intended.map(|count| TileFaults::find(cells, count)).unwrap_or_default();
    let misshapen = match shape {
        // Only the lines above the board can be at fault.
        Ok(_) if faults.is_empty() => return page.unclear_title(),
        Ok(_) => return faults.into_error(None),
        Err(misshapen) => misshapen,
    };
    // A whole set of tiles in no clear shape has no other fault.
    if tiles(cells).is_some() && !cells.iter().any(Cell::is_mark) {
        return misshapen;
    }
    faults.into_error(Some(misshapen))
}

/// The first cell after a whole board, if the rest starts over with the same tiles.
fn second_board<'a>(cells: &'a [Cell<'a>]) -> Option<&'a Cell<'a>> {
    (4..=MAX_CELLS.min(cells.len().saturating_sub(4))).rev().find_map(|count| {
        let (first, rest) = cells.split_at(count);
        let blank = &first[tiles(first)?.iter().position(|&tile| tile == 0)?];
        let has_blank =
            rest.iter().any(|cell| cell.is_mark() && blank.is_mark() || cell.text == blank.text);
        (has_blank && rest.iter().any(|cell| cell.number() == Some(1))).then(|| &rest[0])
    })
}

#[derive(Default)]
struct TileFaults {
    line: Option<usize>,
    causes: Vec<String>,
    missing: Vec<usize>,
    /// Whether a goal with the same labels would make this a board.
    could_be_labels: bool,
}

impl TileFaults {
    /// Compares `cells` with a board of `count` cells.
    fn find(cells: &[Cell<'_>], count: usize) -> TileFaults {
        let mut faults = TileFaults::default();
        let has_mark = cells.iter().any(Cell::is_mark);
        let tile_of = |cell: &Cell<'_>| match cell.number().map(|number| number as usize) {
            _ if cell.is_mark() => Some(0),
            Some(number) if number == count && !has_mark => Some(0),
            number => number.filter(|&number| number < count),
        };
        let mut times = vec![0usize; count];
        cells.iter().filter_map(tile_of).for_each(|tile| times[tile] += 1);
        let mut seen = vec![0usize; count];
        for cell in cells {
            let tile = tile_of(cell);
            tile.inspect(|&tile| seen[tile] += 1);
            let cause = match tile {
                Some(tile) if seen[tile] != 2 => continue,
                Some(0) if times[0] == 2 => "two blanks".to_owned(),
                Some(0) => format!("{} blanks", times[0]),
                Some(tile) if times[tile] == 2 => format!("{tile} appears twice"),
                Some(tile) => format!("{tile} appears {} times", times[tile]),
                None => match cell.number() {
                    Some(number) => format!("{number} is not a tile"),
                    None => format!("{} is not a tile", quoted(cell.text)),
                },
            };
            faults.line.get_or_insert(cell.line);
            if faults.causes.len() < 3 {
                faults.causes.push(cause);
            }
        }
        faults.missing = (1..count).filter(|&tile| times[tile] == 0).collect();
        if times[0] == 0 && cells.len() == count {
            faults.causes.push(no_blank(count));
        }
        faults.could_be_labels = faults.missing.len() > 1 && !faults.causes.is_empty();
        faults
    }

    fn is_empty(&self) -> bool {
        self.causes.is_empty() && self.missing.is_empty()
    }

    fn into_error(self, misshapen: Option<ParseError>) -> ParseError {
        let mut causes: Vec<_> = misshapen.iter().map(|error| error.cause().to_owned()).collect();
        causes.extend(self.causes);
        match &self.missing[..] {
            [tile] => causes.push(format!("{tile} is missing")),
            [tiles @ .., last] if tiles.len() < 5 => {
                let tiles: Vec<_> = tiles.iter().map(usize::to_string).collect();
                causes.push(format!("{} and {last} are missing", tiles.join(", ")));
            }
            _ => {}
        }
        if self.could_be_labels {
            causes.push("letters, words and repeats need a goal with the same labels".to_owned());
        }
        let mut error = ParseError::new(causes.join("; "));
        error.line = self.line.or(misshapen.and_then(|error| error.line));
        error
    }
}
