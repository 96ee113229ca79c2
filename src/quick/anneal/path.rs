//! The blank's way from the start to the goal, as straight pushes. It need not be legal.

use super::costs::Token;
use crate::puzzle::{Direction, Metric};
use crate::quick::layout::Layout;
use crate::quick::score::{ByCell, Cell, Scorer};

/// The cells where the blank begins and ends a straight move.
pub(super) type Push = [Cell; 2];
/// The blank's first cell, both cells of each push, and the blank's home. Where a push does not begin
/// on the cell before, the blank *jumps*, and the tile that it lands on is lost.
pub(super) type Path = Vec<Cell>;
/// Stands for the blank's home if the goal names none.
const ANYWHERE: Cell = 0;

/// The path that makes these moves from the layout's board on, and then jumps home.
pub(super) fn of(layout: &Layout, moves: &[Direction], scorer: &Scorer<'_>) -> Path {
    let (mut blank, cell) = (layout.blank(), |cell| scorer.cell_of(cell));
    let mut path = vec![cell(blank)];
    for &direction in moves {
        let next = blank.wrapping_add_signed(layout.size.stride(direction));
        path.extend([std::mem::replace(&mut blank, next), next].map(cell));
    }
    path.push(scorer.blank_home.unwrap_or(ANYWHERE));
    tidied(&path, scorer.stride)
}

#[inline(always)]
pub(super) fn is_jump(from: Cell, to: Cell) -> bool {
    from != to && from.min(to) != ANYWHERE
}

#[inline(always)]
pub(super) fn is_along_row([from, to]: Push, stride: Cell) -> bool {
    from.abs_diff(to) < stride
}

/// Right, left, down or up, from 0 on.
#[inline(always)]
pub(super) fn way([from, to]: Push, stride: Cell) -> usize {
    2 * usize::from(!is_along_row([from, to], stride)) + usize::from(to < from)
}

/// The cell where the row of one cell meets the column of another.
pub(super) fn corner(row: Cell, column: Cell, stride: Cell) -> Cell {
    row - row % stride + column % stride
}

pub(super) fn pushes(path: &[Cell]) -> &[Push] {
    path[1..].as_chunks().0
}

pub(super) fn jumps(path: &[Cell]) -> usize {
    path.chunks(2).filter(|way| is_jump(way[0], way[1])).count()
}

pub(super) fn tiles([from, to]: Push, stride: Cell) -> Cell {
    from.abs_diff(to) / stride + from.abs_diff(to) % stride
}

pub(super) fn moves(path: &[Cell], stride: Cell, metric: Metric) -> usize {
    let longest = metric.longest_move().into();
    pushes(path).iter().map(|&it| usize::from(tiles(it, stride).div_ceil(longest))).sum()
}

/// From where to where each tile of a push slides.
#[inline(always)]
pub(super) fn slides(
    [mut blank, end]: Push,
    scorer: &Scorer<'_>,
) -> impl Iterator<Item = [Cell; 2]> + use<> {
    let step = scorer.step(blank, end);
    std::iter::from_fn(move || {
        let to = Some(blank).filter(|&cell| cell != end)?;
        blank = to.wrapping_add(step);
        Some([blank, to])
    })
}

/// Makes a push that leaves `token` on its last cell, and gives the token that was on its first.
#[inline(always)]
pub(super) fn play(
    board: &mut ByCell<Token>,
    push: Push,
    token: Token,
    scorer: &Scorer<'_>,
) -> Token {
    let lost = board[push[0]];
    slides(push, scorer).for_each(|[from, to]| board[to] = board[from]);
    board[push[1]] = token;
    lost
}

/// Makes two of each push that crosses this cell.
pub(super) fn split(path: &mut Path, cell: Cell, stride: Cell) {
    for at in (0..pushes(path).len()).rev() {
        let [from, to] = pushes(path)[at];
        let is_in_line = is_along_row([from, to], stride) || cell % stride == from % stride;
        if is_in_line && from.min(to) < cell && cell < from.max(to) {
            path.splice(2 * at + 2..2 * at + 2, [cell; 2]);
        }
    }
}

/// Without the pushes that go nowhere, and with those joined that go on along one line.
pub(super) fn tidied(path: &[Cell], stride: Cell) -> Path {
    let mut tidy = vec![path[0]];
    for &[mut from, to] in pushes(path) {
        if let [_, .., before, last] = tidy[..]
            && last == from
            && is_along_row([before, last], stride) == is_along_row([from, to], stride)
        {
            from = before;
            tidy.truncate(tidy.len() - 2);
        }
        tidy.extend([from, to].iter().filter(|_| from != to));
    }
    tidy.push(path[path.len() - 1]);
    tidy
}
