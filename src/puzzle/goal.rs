//! Where the tiles must end up.

use super::{AnyGoal, Board, MAX_CELLS, PuzzleError, Size};

/// The arrangement, or family of arrangements, that ends a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// This arrangement.
    Board(Board),
    /// Any 4x4 square whose rows, columns and diagonals sum to 30, the blank counting 0.
    Magic,
    /// Some cells only, as a goal with `?` gives them. [`AnyGoal::small`] makes one.
    Partial(PartialGoal),
}

/// A goal that leaves some cells open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartialGoal {
    size: Size,
    cells: [Option<u8>; MAX_CELLS],
}

impl PartialGoal {
    pub(super) fn from_fn(size: Size, tile_on: impl Fn(usize) -> Option<u8>) -> PartialGoal {
        let cells = std::array::from_fn(|cell| (cell < size.cells()).then(|| tile_on(cell))?);
        PartialGoal { size, cells }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The tile that each cell must get, with 0 for the blank, or `None` where any will do.
    pub fn cells(&self) -> &[Option<u8>] {
        &self.cells[..self.size.cells()]
    }
}

impl Goal {
    /// The names that [`Goal::named`] knows.
    pub const NAMES: &[&str] = &["standard", "blank-first", "snail", "turned", "magic"];

    /// A goal by name. `turned` and `magic` exist on 4x4 only.
    pub fn named(name: &str, size: Size) -> Result<Goal, PuzzleError> {
        Ok(AnyGoal::named(name, size.into())?.small().expect("the size is small"))
    }

    /// Whether `board` is this goal.
    pub fn is_met_by(&self, board: &Board) -> bool {
        match self {
            Goal::Board(goal) => goal == board,
            Goal::Magic => board.size() == Size::FIFTEEN && is_magic(board.cells()),
            Goal::Partial(goal) => {
                let mut pairs = goal.cells().iter().zip(board.cells());
                goal.size == board.size()
                    && pairs.all(|(wanted, tile)| wanted.is_none_or(|wanted| wanted == *tile))
            }
        }
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Goal {
        Goal::Board(board)
    }
}

/// Dürer's square, less one on each cell: a board that meets [`Goal::Magic`].
pub(crate) const MAGIC_SQUARE: [u8; 16] = [15, 2, 1, 12, 4, 9, 10, 7, 8, 5, 6, 11, 3, 14, 13, 0];

fn is_magic(cells: &[u8]) -> bool {
    let rows_and_columns = (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]);
    rows_and_columns.chain([(0, 5), (3, 3)]).all(|(first, stride)| {
        (0..4).map(|step| u32::from(cells[first + step * stride])).sum::<u32>() == 30
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str, size: &str) -> String {
        match Goal::named(name, size.parse().unwrap()) {
            Ok(Goal::Board(board)) => board.to_string(),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn named_goals_have_their_documented_layouts() {
        assert_eq!(named("standard", "2x3"), "1 2 3/4 5 X");
        assert_eq!(named("blank-first", "2x2"), "X 1/2 3");
        assert_eq!(named("snail", "3x3"), "1 2 3/8 X 4/7 6 5");
        assert_eq!(named("snail", "3x2"), "1 2/X 3/5 4");
        assert_eq!(named("snail", "4x4"), "1 2 3 4/12 13 14 5/11 X 15 6/10 9 8 7");
        assert_eq!(named("turned", "4x4"), "4 8 12 X/3 7 11 15/2 6 10 14/1 5 9 13");
        assert!(named("turned", "3x3").contains("FifteenOnly"));
    }

    #[test]
    fn durers_square_is_magic() {
        assert!(Goal::Magic.is_met_by(&Board::new(Size::FIFTEEN, &MAGIC_SQUARE).unwrap()));
        assert!(!Goal::Magic.is_met_by(&Board::standard(Size::FIFTEEN)));
    }
}
