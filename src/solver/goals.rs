//! Turns a goal that many arrangements meet into a list of numbered goals.

use crate::puzzle::{AnyPuzzle, Board, Goal, Puzzle, Size, cells_of};

/// Up to this many numberings of equal tiles are searched as so many goals.
pub(super) const MOST_NUMBERINGS: u64 = 100;

/// A partial goal with up to this many open cells is searched as all the boards that meet it.
const MOST_OPEN_CELLS: usize = 8;

/// Whether the goal is partial, and too many boards meet it to search for each.
pub(super) fn is_mostly_open(puzzle: &Puzzle) -> bool {
    let Goal::Partial(goal) = puzzle.goal() else { return false };
    let open = goal.cells().iter().filter(|tile| tile.is_none()).count();
    open > MOST_OPEN_CELLS || 2 * open > goal.cells().len() || puzzle.start().has_equal_tiles()
}

/// A board that meets a partial goal.
fn filled(puzzle: &Puzzle) -> Board {
    AnyPuzzle::from(puzzle).solved().start().small().unwrap_or(*puzzle.start())
}

/// Every board of distinct tiles that meets the puzzle's partial goal.
pub(super) fn fillings(puzzle: &Puzzle, wanted: &[Option<u8>]) -> Vec<Board> {
    let open: Vec<_> = (0..wanted.len()).filter(|&cell| wanted[cell].is_none()).collect();
    (0..open.len())
        .fold(vec![filled(puzzle)], |boards, last| with_swaps(&boards, open[last], &open[..=last]))
}

/// Each board with the tile on `cell` swapped for each of `others`.
fn with_swaps(boards: &[Board], cell: usize, others: &[usize]) -> Vec<Board> {
    let swapped = |mut board: Board, other| {
        board.swap(cell, other);
        board
    };
    boards
        .iter()
        .flat_map(|&board| others.iter().map(move |&other| swapped(board, other)))
        .collect()
}

/// The board with its tiles renamed 1, 2, ... in the order in which the goal first shows them.
/// Estimators index by tile, and callers may use any numbers.
pub(super) fn renumbered(board: &Board, goal: &Board) -> Board {
    let (mut names, mut last) = ([0; 256], 0);
    for &tile in goal.cells() {
        if tile != 0 && names[usize::from(tile)] == 0 {
            last += 1;
            names[usize::from(tile)] = last;
        }
    }
    Board::from_fn(board.size(), |cell| names[usize::from(board.cells()[cell])])
}

/// A goal that needs the same tables as the puzzle's, with its tiles numbered from 1.
pub(super) fn example(puzzle: &Puzzle, numbers_equal_tiles: bool) -> Board {
    match puzzle.goal() {
        Goal::Magic => Board::standard(Size::FIFTEEN),
        Goal::Partial(_) => numbered(&filled(puzzle)),
        Goal::Board(goal) if numbers_equal_tiles && numberings(goal) <= MOST_NUMBERINGS => {
            numbered(goal)
        }
        Goal::Board(goal) => renumbered(goal, goal),
    }
}

/// The goal with every tile told apart, and numbered in reading order.
fn numbered(goal: &Board) -> Board {
    let blank = goal.blank();
    Board::from_fn(goal.size(), |cell| {
        if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u8 }
    })
}

/// How many ways there are to tell equal tiles apart.
pub(super) fn numberings(goal: &Board) -> u64 {
    let cells = goal.cells();
    let copies_so_far =
        |cell: usize| cells[..=cell].iter().filter(|&&tile| tile == cells[cell]).count() as u64;
    (0..cells.len()).map(copies_so_far).fold(1, u64::saturating_mul)
}

/// A numbered start, and every numbered goal that it reaches and that looks like `goal`.
pub(super) fn numbered_goals(start: &Board, goal: &Board) -> (Board, Vec<Board>) {
    let (destinations, mut goals) = (start.destinations(goal), vec![numbered(goal)]);
    let start =
        Board::from_fn(start.size(), |cell| goals[0].cells()[usize::from(destinations[cell])]);
    for (cell, tile) in goal.cells().iter().enumerate() {
        let equals: Vec<_> = (0..=cell).filter(|&earlier| goal.cells()[earlier] == *tile).collect();
        goals = with_swaps(&goals, cell, &equals);
    }
    (start, reachable(&start, goals))
}

pub(super) fn reachable(start: &Board, goals: impl IntoIterator<Item = Board>) -> Vec<Board> {
    let reaches = |goal: &Board| {
        Puzzle::new(*start, *goal).is_ok_and(|puzzle| puzzle.check_solvable().is_ok())
    };
    goals.into_iter().filter(reaches).collect()
}

/// All 7,040 squares that meet [`Goal::Magic`].
pub(super) fn magic_squares() -> Vec<Board> {
    let mut squares = Vec::new();
    fill_magic(&mut [0; 16], 0, 0, &mut squares);
    squares
}

/// The order in which to fill the cells, each with the three that force its value, if any do.
/// The four centre cells, like the corners, sum to 30 in every magic square.
const MAGIC_STEPS: [(usize, Option<[usize; 3]>); 16] = [
    (5, None),
    (6, None),
    (9, None),
    (10, Some([5, 6, 9])),
    (0, None),
    (15, Some([0, 5, 10])),
    (3, None),
    (12, Some([3, 6, 9])),
    (1, None),
    (2, Some([0, 1, 3])),
    (13, Some([1, 5, 9])),
    (14, Some([2, 6, 10])),
    (4, None),
    (7, Some([4, 5, 6])),
    (8, Some([0, 4, 12])),
    (11, Some([8, 9, 10])),
];

fn fill_magic(cells: &mut [u8; 16], step: usize, used: u32, squares: &mut Vec<Board>) {
    let Some(&(cell, forced_by)) = MAGIC_STEPS.get(step) else {
        let square = Board::from_fn(Size::FIFTEEN, |cell| cells[cell]);
        squares.extend(Goal::Magic.is_met_by(&square).then_some(square));
        return;
    };
    let fitting = match forced_by {
        Some(line) => (1u64 << 30 >> line.iter().map(|&cell| cells[cell]).sum::<u8>()) as u32,
        None => u32::MAX,
    };
    for tile in cells_of(fitting & 0xffff & !used) {
        cells[cell] = tile as u8;
        fill_magic(cells, step + 1, used | 1 << tile, squares);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frénicle's 880, each in eight orientations.
    #[test]
    fn every_magic_square_is_found() {
        assert_eq!(magic_squares().len(), 880 * 8);
    }
}
