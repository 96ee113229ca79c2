//! A start and a goal, from text to a [`Puzzle`] and back.

use std::str::FromStr;

use super::grid::{Grid, Page};
use super::labels::{self, Labelled};
use super::row::{Row, is_decoration};
use super::shape::Expected;
use super::{ParseError, Text, numbers};
use crate::puzzle::{Board, Goal, Puzzle, Size};

/// Reads positions with a size and a goal that hold for all of them.
///
/// ```
/// use xxgame::notation::{Reader, Text};
///
/// let reader = Reader::new().goal(Text::new("C A/T _"));
/// let puzzle = reader.read(&Text::new("C A/_ T"))?.puzzle;
/// assert_eq!(puzzle.label(puzzle.start().cells()[3]), "T");
/// # Ok::<(), xxgame::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    size: Option<Size>,
    goal: Option<Text>,
}

/// A puzzle that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Position {
    /// The start, the goal and the labels.
    pub puzzle: Puzzle,
    /// Whether the goal is the standard one for want of any other.
    pub has_default_goal: bool,
    /// A doubt that the user should hear of, such as two lines of eight taken for 4x4.
    pub notice: Option<String>,
}

impl Reader {
    /// Takes the size from the text, and the standard goal.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Rows by columns, where the text does not show them.
    pub fn size(self, size: Size) -> Reader {
        Reader { size: Some(size), ..self }
    }

    /// A board, or one of [`Goal::NAMES`].
    pub fn goal(self, goal: Text) -> Reader {
        Reader { goal: Some(goal), ..self }
    }

    /// Reads a board, or one line `board -> goal` whose goal replaces the reader's.
    pub fn read(&self, text: &Text) -> Result<Position, ParseError> {
        match split_at_arrow(text) {
            Some((start, goal)) => self.read_pair(&start, Some(&goal)),
            None => self.read_pair(text, self.goal.as_ref()),
        }
    }

    /// The puzzle when there is no position, as for dealing random boards: it starts on the goal,
    /// or on the standard board if the goal is `magic`. The size is 4x4 unless told or shown.
    pub fn read_goal(&self) -> Result<Position, ParseError> {
        let name = match &self.goal {
            None => "standard",
            Some(goal) => match goal_name(goal) {
                Some(name) => name,
                None => return self.read_pair(goal, Some(goal)),
            },
        };
        let size = self.size.unwrap_or(Size::FIFTEEN);
        let goal = Goal::named(name, size)?;
        let start = if let Goal::Board(board) = goal { board } else { Board::standard(size) };
        let puzzle = Puzzle::new(start, goal)?;
        Ok(Position { puzzle, has_default_goal: self.goal.is_none(), notice: None })
    }

    fn read_pair(&self, start: &Text, goal: Option<&Text>) -> Result<Position, ParseError> {
        let page = Page::split(start)?;
        let name = match goal.map(|goal| (goal, goal_name(goal))) {
            None => "standard",
            Some((_, Some(name))) => name,
            Some((goal, None)) => {
                let goal = Side { page: Page::split(goal)?, text: goal };
                return self.read_boards(&Side { page, text: start }, &goal);
            }
        };
        let expected = self.expected(None);
        let (board, grid) = numbers::find(&page, expected)
            .ok_or_else(|| start.locate(numbers::fault(&page, expected)))?;
        let puzzle = Puzzle::new(board, Goal::named(name, board.size())?)?;
        let notice = self.notice(&grid, board.size());
        Ok(Position { puzzle, has_default_goal: goal.is_none(), notice })
    }

    fn read_boards(&self, start: &Side<'_>, goal: &Side<'_>) -> Result<Position, ParseError> {
        let (for_start, for_goal) = (self.expected(Some(goal)), self.expected(Some(start)));
        let position = |puzzle: Puzzle, grids: [&Grid<'_>; 2]| {
            let notice = grids.iter().find_map(|grid| self.notice(grid, puzzle.start().size()));
            Position { puzzle, has_default_goal: false, notice }
        };
        let numbered = (numbers::find(&start.page, for_start), numbers::find(&goal.page, for_goal));
        // Lines of words above both boards may be rows of labels.
        let may_be_row = |grid: &Grid<'_>| grid.heading_lines() > 0 && !grid.is_set_apart;
        let labelled = match &numbered {
            (Some((_, first)), Some((_, second))) if !may_be_row(first) || !may_be_row(second) => {
                None
            }
            _ => labels::find((&start.page, for_start), (&goal.page, for_goal)),
        };
        let fault = match (numbered, labelled) {
            (_, Some(found)) if found.is_doubtful => start.page.unclear_title(),
            ((Some((from, _)), Some(_)), Some(found))
                if found.puzzle.start().size() != from.size() =>
            {
                start.page.unclear_title()
            }
            ((Some((from, first)), Some((to, second))), _) => {
                let puzzle = Puzzle::new(from, to).map_err(|e| goal.text.locate(e.into()))?;
                return Ok(position(puzzle, [&first, &second]));
            }
            (_, Some(found)) => return Ok(position(found.puzzle, found.grids.each_ref())),
            ((None, Some(_)), None) => numbers::fault(&start.page, for_start),
            ((Some(_), None), None) => {
                return Err(goal.text.locate(numbers::fault(&goal.page, for_goal)));
            }
            ((None, None), None) => {
                let fault = start.labelled(for_start)?.towards(&goal.labelled(for_goal)?).err();
                fault.unwrap_or_else(|| start.page.unclear_title())
            }
        };
        Err(start.text.locate(fault))
    }

    fn expected(&self, partner: Option<&Side<'_>>) -> Expected {
        let partner =
            partner.and_then(|side| side.page.likeliest(true).size(Expected::default()).ok());
        Expected { given: self.size, partner }
    }

    fn notice(&self, grid: &Grid<'_>, size: Size) -> Option<String> {
        let drawn = grid.drawn().filter(|&drawn| drawn != size && self.size.is_none())?;
        let (rows, columns) = (drawn.rows(), drawn.columns());
        Some(format!(
            "{rows} lines of {columns} cells are read as {size}; if they are rows, give --size {drawn}"
        ))
    }
}

/// The start or the goal.
struct Side<'a> {
    text: &'a Text,
    page: Page<'a>,
}

impl Side<'_> {
    fn labelled(&self, expected: Expected) -> Result<Labelled<'_>, ParseError> {
        Labelled::new(self.page.likeliest(true), expected).map_err(|error| self.text.locate(error))
    }
}

/// The only line that holds anything.
fn only_line(text: &Text) -> Option<(usize, &str)> {
    let mut lines = text.lines().filter(|(_, line)| !is_decoration(line));
    lines.next().filter(|_| lines.next().is_none())
}

fn split_at_arrow(text: &Text) -> Option<(Text, Text)> {
    let (number, line) = only_line(text)?;
    let (start, goal) = line.split_once("->").or_else(|| line.split_once('→'))?;
    Some((text.part(number, start), text.part(number, goal).in_goal()))
}

/// A goal of one word is meant for a name, even if it is misspelt.
fn goal_name(text: &Text) -> Option<&str> {
    let [cell] = Row::split(only_line(text)?.1, 0).cells[..] else { return None };
    let is_word = cell.text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    (is_word && cell.text.len() <= 32).then_some(cell.text)
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a board with the standard goal, or `board -> goal`.
    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        Ok(Reader::new().read(&Text::new(text))?.puzzle)
    }
}

/// The puzzle's start on one line, with its labels, as [`Reader::read`] reads it.
/// Only a board that is not square needs and gets `/` between its rows.
pub fn write_board(puzzle: &Puzzle) -> String {
    let (cells, size) = (puzzle.start().cells(), puzzle.start().size());
    let is_numbered = (1..cells.len() as u8)
        .all(|tile| cells.contains(&tile) && puzzle.label(tile) == tile.to_string());
    let blank = if is_numbered { "X" } else { "_" };
    let label = |&tile: &u8| if tile == 0 { blank.into() } else { puzzle.label(tile) };
    let rows =
        cells.chunks(size.columns()).map(|row| row.iter().map(label).collect::<Vec<_>>().join(" "));
    rows.collect::<Vec<_>>().join(if size.rows() == size.columns() { " " } else { "/" })
}
