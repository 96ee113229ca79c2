//! Finds the one cell that a grid leaves empty, which is then its blank.

use super::cell::Cell;
use super::tokens::{BAR, Row};

/// The rows with the one cell that they visibly leave empty, if there is such a cell.
pub(super) fn with_empty_cell<'a>(rows: &[&Row<'a>]) -> Option<Vec<Row<'a>>> {
    let (row, place) = match rows {
        [row] => (0, gap_in_list(row)?),
        _ => gap_in_grid(rows)?,
    };
    let mut rows: Vec<_> = rows.iter().copied().cloned().collect();
    rows[row].insert_empty(place);
    Some(rows)
}

/// The one empty field of `1,2,,3`.
fn gap_in_list(row: &Row<'_>) -> Option<usize> {
    let cells = &row.cells;
    if cells.len() < 2 || cells.windows(2).any(|pair| pair[0].field == pair[1].field) {
        return None;
    }
    // A bar at each end is a frame.
    let frame =
        usize::from(cells[0].after & BAR != 0 && row.delimiters > cells[cells.len() - 1].field);
    let place = cells.iter().enumerate().position(|(place, cell)| cell.field != place + frame);
    (row.delimiters == cells.len() + 2 * frame).then(|| place.unwrap_or(cells.len()))
}

/// The row that is one cell short, and the column that its fields or its spacing leave out.
fn gap_in_grid(rows: &[&Row<'_>]) -> Option<(usize, usize)> {
    let columns = rows.iter().map(|row| row.cells.len()).max()?;
    let short_place = rows.iter().position(|row| row.cells.len() + 1 == columns)?;
    let short = &rows[short_place];
    let full: Vec<_> = rows.iter().filter(|row| row.cells.len() == columns).collect();
    if full.len() + 1 != rows.len() {
        return None;
    }
    let gap = |same_column: fn(&Cell<'_>, &Cell<'_>) -> bool, extent: fn(&Row<'_>) -> usize| {
        let fits = |&gap: &usize| {
            full.iter().all(|row| {
                let others = row.cells[..gap].iter().chain(&row.cells[gap + 1..]);
                // A row that merely ends early could lack any of its cells.
                (gap + 1 < columns || extent(short) >= extent(row))
                    && others.zip(&short.cells).all(|(one, other)| same_column(one, other))
            })
        };
        let mut gaps = (0..columns).filter(fits);
        gaps.next().filter(|_| gaps.next().is_none())
    };
    let by_field = gap(|one, other| one.field == other.field, |row| row.delimiters);
    let aligned = |one: &Cell<'_>, other: &Cell<'_>| {
        one.field == other.field && (one.span.0 == other.span.0 || one.span.1 == other.span.1)
    };
    Some((short_place, by_field.or_else(|| gap(aligned, |row| row.characters))?))
}

impl Row<'_> {
    fn insert_empty(&mut self, place: usize) {
        let Cell { line, after, field, span, .. } = self.cells[place.min(self.cells.len() - 1)];
        self.cells.insert(place, Cell { after, field, span, ..Cell::new("", line) });
    }
}
