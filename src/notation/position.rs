//! A start and a goal, from text to a [`Puzzle`] and back.

use std::str::FromStr;

use super::cell::Cell;
use super::forms::{self, Parts, only_line, spelled_out};
use super::labels::{self, Labelled};
use super::page::{Page, Reading};
use super::partial::{self, Start};
use super::shape::Expected;
use super::tokens::{cells, is_border};
use super::{ParseError, Text, numbers};
use crate::puzzle::{AnyBoard, AnyGoal, AnyPuzzle, AnySize, MAX_CELLS, Puzzle, Size};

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
    size: Option<AnySize>,
    goal: Option<Text>,
}

/// A puzzle that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Position<P = Puzzle> {
    /// The start, the goal and the labels.
    pub puzzle: P,
    /// Whether the goal is the standard one for want of any other.
    pub has_default_goal: bool,
    /// A doubt that the user should hear of, such as two lines of eight taken for 4x4.
    pub notice: Option<String>,
}

type AnyPosition = Position<AnyPuzzle>;

impl AnyPosition {
    fn small(self) -> Result<Position, ParseError> {
        let Position { puzzle, has_default_goal, notice } = self;
        let cells = puzzle.start().cells().len();
        let puzzle = puzzle.small().ok_or_else(|| {
            let remedy = "read it as an `AnyPuzzle`";
            ParseError::new(format!("{cells} cells, but a board has at most {MAX_CELLS}; {remedy}"))
        })?;
        Ok(Position { puzzle, has_default_goal, notice })
    }
}

impl Reader {
    /// Takes the size from the text, and the standard goal.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Rows by columns, where the text does not show them.
    pub fn size(self, size: Size) -> Reader {
        self.any_size(size.into())
    }

    /// [`Reader::size`] for up to 10,000 cells.
    pub fn any_size(self, size: AnySize) -> Reader {
        Reader { size: Some(size), ..self }
    }

    /// A board, or one of [`Goal::NAMES`](crate::Goal::NAMES). In a board, `?` is any tile.
    pub fn goal(self, goal: Text) -> Reader {
        Reader { goal: Some(goal), ..self }
    }

    /// Reads a board. A goal in the same text, as in `board -> goal`, replaces the reader's.
    pub fn read(&self, text: &Text) -> Result<Position, ParseError> {
        self.read_any(text)?.small().map_err(|error| text.locate(error))
    }

    /// [`Reader::read`] for up to 10,000 cells.
    pub fn read_any(&self, text: &Text) -> Result<Position<AnyPuzzle>, ParseError> {
        first_success(forms::readings(text)?, |Parts { start, goal }| {
            match goal.as_ref().or(self.goal.as_ref()) {
                Some(goal) => with_goal_board(goal, |goal| self.read_pair(&start, Some(goal))),
                None => self.read_pair(&start, None),
            }
        })
    }

    /// The puzzle when there is no position, as for dealing random boards: it starts on the goal,
    /// or on the standard board if the goal is `magic`. The size is 4x4 unless told or shown.
    pub fn read_goal(&self) -> Result<Position, ParseError> {
        self.read_any_goal()?.small()
    }

    /// [`Reader::read_goal`] for up to 10,000 cells. The open cells of a goal get the numbers that
    /// it leaves out, in order.
    pub fn read_any_goal(&self) -> Result<Position<AnyPuzzle>, ParseError> {
        let name = match &self.goal {
            None => "standard",
            Some(goal) => match goal_name(goal) {
                Some(name) => name,
                None => return with_goal_board(goal, |goal| self.read_goal_board(goal)),
            },
        };
        let size = self.size.unwrap_or(Size::FIFTEEN.into());
        let puzzle = AnyPuzzle::new(AnyBoard::standard(size), AnyGoal::named(name, size)?)?;
        let puzzle = if puzzle.goal().is_magic() { puzzle } else { puzzle.solved() };
        Ok(Position { puzzle, has_default_goal: self.goal.is_none(), notice: None })
    }

    fn read_goal_board(&self, goal: &Text) -> Result<AnyPosition, ParseError> {
        let partial = || {
            let page =
                Page::split(goal).ok().filter(|it| it.cells().any(Cell::is_question_mark))?;
            let expected = self.expected(None);
            let standard = AnyBoard::standard(page.likeliest(true).size(expected).ok()?);
            let puzzle = Start::numbered(standard).towards(&page, expected).ok()?.solved();
            Some(Position { puzzle, has_default_goal: false, notice: None })
        };
        partial().map_or_else(|| self.read_pair(goal, Some(goal)), Ok)
    }

    fn read_pair(&self, start: &Text, goal: Option<&Text>) -> Result<AnyPosition, ParseError> {
        let start = &*spelled_out(start)?;
        let page = Page::split(start)?;
        let name = match goal.map(|goal| (goal, goal_name(goal))) {
            None => "standard",
            Some((_, Some(name))) => name,
            Some((goal, None)) => {
                let goal = &*spelled_out(goal)?;
                let goal = Side { page: Page::split(goal)?, text: goal };
                let start = Side { page, text: start };
                return match self.read_with_symbols(&start, &goal) {
                    Err(_) if partial::is_partial(&start.page, &goal.page) => {
                        self.read_partial(&start, &goal)
                    }
                    whole => whole,
                };
            }
        };
        let expected = self.expected(None);
        let (board, reading) = numbers::find(&page, expected)
            .ok_or_else(|| start.locate(numbers::fault(&page, expected)))?;
        check_borders(&page).map_err(|error| start.locate(error))?;
        let size = board.size();
        let mut puzzle = AnyPuzzle::new(board, AnyGoal::named(name, size)?)?;
        if numbers::counts_from_zero(&reading.cells) {
            puzzle = puzzle
                .with_labels((0..reading.cells.len() - 1).map(|tile| tile.to_string()).collect());
        }
        let notice = self.notice(&reading, size);
        Ok(Position { puzzle, has_default_goal: goal.is_none(), notice })
    }

    fn read_partial(&self, start: &Side<'_>, goal: &Side<'_>) -> Result<AnyPosition, ParseError> {
        let (board, reading) = Start::read(&start.page, self.expected(Some(goal)))
            .and_then(|read| check_borders(&start.page).map(|()| read))
            .map_err(|error| start.text.locate(error))?;
        let puzzle = board.towards(&goal.page, self.expected(None));
        let puzzle = puzzle.map_err(|error| goal.text.locate(error))?;
        let notice = self.notice(&reading, puzzle.start().size());
        Ok(Position { puzzle, has_default_goal: false, notice })
    }

    /// Lines of symbols are rows if the two boards then fit each other. But those that look like
    /// borders, and stand in the same places in both, are borders.
    fn read_with_symbols(
        &self,
        start: &Side<'_>,
        goal: &Side<'_>,
    ) -> Result<AnyPosition, ParseError> {
        let [ours, theirs] = [start, goal].map(|side| {
            side.page
                .symbol_rows()
                .map(|(place, line)| (place, line.text.trim()))
                .collect::<Vec<_>>()
        });
        if ours.is_empty() && theirs.is_empty() {
            return self.read_boards(start, goal);
        }
        let [wide_start, wide_goal] =
            [start, goal].map(|side| Side { page: side.page.with_symbol_rows(), text: side.text });
        let as_rows = self.read_boards(&wide_start, &wide_goal);
        if as_rows.is_ok()
            && !ours.iter().take(MAX_CELLS).any(|row| is_border(row.1) && theirs.contains(row))
        {
            return as_rows;
        }
        if let Err(unclear) = [start, goal]
            .iter()
            .try_for_each(|side| check_borders(&side.page).map_err(|error| side.text.locate(error)))
        {
            return Err(as_rows.err().unwrap_or(unclear));
        }
        let mut position = self.read_boards(start, goal)?;
        if as_rows.is_ok_and(|other| other.puzzle.start().size() != position.puzzle.start().size())
        {
            let notice = "lines of symbols are read as borders; if they are rows, write each board on one line, with `/` between its rows";
            position.notice.get_or_insert(notice.to_owned());
        }
        Ok(position)
    }

    fn read_boards(&self, start: &Side<'_>, goal: &Side<'_>) -> Result<AnyPosition, ParseError> {
        let (for_start, for_goal) = (self.expected(Some(goal)), self.expected(Some(start)));
        let position = |puzzle: AnyPuzzle, readings: [&Reading<'_>; 2]| {
            let notice =
                readings.iter().find_map(|reading| self.notice(reading, puzzle.start().size()));
            Position { puzzle, has_default_goal: false, notice }
        };
        // Tiles that are counted from 0 keep their numbers, as labels.
        let numbered = [(start, for_start), (goal, for_goal)].map(|(side, expected)| {
            numbers::find(&side.page, expected)
                .filter(|(_, reading)| !numbers::counts_from_zero(&reading.cells))
        });
        let numbered: (_, _) = numbered.into();
        // Lines of words above both boards may be rows of labels.
        let may_be_row =
            |reading: &Reading<'_>| !reading.heading.is_empty() && !reading.is_set_apart;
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
                let puzzle = AnyPuzzle::new(from, to).map_err(|e| goal.text.locate(e.into()))?;
                return Ok(position(puzzle, [&first, &second]));
            }
            (_, Some(found)) => {
                let mut position = position(found.puzzle, found.readings.each_ref());
                if found.may_start_with_size {
                    let notice =
                        "the first line is read as tiles; if it gives the size, start it with `#`";
                    position.notice.get_or_insert(notice.to_owned());
                }
                return Ok(position);
            }
            ((None, Some(_)), None) if numbers::find(&start.page, for_start).is_none() => {
                numbers::fault(&start.page, for_start)
            }
            ((Some(_), None), None) if numbers::find(&goal.page, for_goal).is_none() => {
                return Err(goal.text.locate(numbers::fault(&goal.page, for_goal)));
            }
            (_, None) => {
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

    fn notice(&self, reading: &Reading<'_>, size: AnySize) -> Option<String> {
        let drawn = reading.drawn().filter(|_| self.size.is_none())?;
        let (rows, columns) = (drawn.rows(), drawn.columns());
        let is_told = || reading.has_slash || reading.stated_size().is_some();
        let (other, size_then) = match reading.square() {
            _ if drawn != size => ("rows", drawn),
            Some(square) if square != size && size.small().is_none() && !is_told() => {
                ("a square", square)
            }
            _ => return None,
        };
        Some(format!(
            "{rows} lines of {columns} cells are read as {size}; if they are {other}, give --size {size_then}"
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

/// The first result that is no error, or else the last error.
fn first_success(
    readings: impl Iterator<Item = Parts>,
    read: impl Fn(Parts) -> Result<AnyPosition, ParseError>,
) -> Result<AnyPosition, ParseError> {
    let mut result = Err(ParseError::new("there is no board"));
    for parts in readings {
        result = read(parts);
        if result.is_ok() {
            break;
        }
    }
    result
}

/// Of a goal's text that holds a start too, only the goal counts.
fn with_goal_board(
    goal: &Text,
    read: impl Fn(&Text) -> Result<AnyPosition, ParseError>,
) -> Result<AnyPosition, ParseError> {
    first_success(forms::readings(goal)?, |parts| read(&parts.goal.unwrap_or(parts.start)))
}

/// Refuses to leave out a line of symbols that could be a row.
fn check_borders(page: &Page<'_>) -> Result<(), ParseError> {
    let Some((_, line)) = page.symbol_rows().find(|(_, line)| !is_border(line.text)) else {
        return Ok(());
    };
    let cause = "this could be a border or a row of symbols; start a border with `#`, or give a goal with the same labels";
    Err(ParseError::at(line.number, cause))
}

/// A goal of one word is meant for a name, even if it is misspelt.
fn goal_name(text: &Text) -> Option<&str> {
    let [cell] = cells(only_line(text)?.1)[..] else { return None };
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

impl FromStr for AnyPuzzle {
    type Err = ParseError;

    /// Reads a board with the standard goal, or `board -> goal`.
    fn from_str(text: &str) -> Result<AnyPuzzle, ParseError> {
        Ok(Reader::new().read_any(&Text::new(text))?.puzzle)
    }
}
