//! The tray and its tiles, drawn in characters.

use std::time::{Duration, Instant};

use crossterm::style::{Color, ContentStyle, Stylize};
use unicode_width::UnicodeWidthStr;
use xxgame::render::style::{Face, Faces, shorten};
use xxgame::{Board, Direction, Move, Puzzle, Size};

use super::canvas::Canvas;

const TRAY: Color = Color::AnsiValue(236);
const INK: Color = Color::AnsiValue(16);
const HINTED: Color = Color::AnsiValue(231);
const HOME_MARK: &str = "✓";
/// Tiles get smaller rather than cut a label that is no longer than this.
const WHOLE_LABEL_COLUMNS: usize = 12;

/// A board as it looks at one moment.
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub board: &'a Board,
    /// Where the tiles belong, if that is settled.
    pub home: Option<&'a Board>,
    /// The move that led to `board`.
    pub motion: Option<Motion>,
    /// A move to point out.
    pub hint: Option<Move>,
}

/// A move that takes time.
#[derive(Clone, Copy)]
pub struct Motion {
    slide: Move,
    began: Instant,
    duration: Duration,
}

/// How large the tiles are drawn, in characters.
#[derive(Clone, Copy)]
pub struct Scale {
    size: Size,
    tile_width: usize,
    tile_height: usize,
}

impl Motion {
    pub fn begin(slide: Move, duration: Duration) -> Motion {
        Motion { slide, began: Instant::now(), duration }
    }

    /// The part of a cell that the tiles have yet to go.
    fn remaining(self) -> f64 {
        (1.0 - self.began.elapsed().div_duration_f64(self.duration)).max(0.0)
    }
}

impl Scale {
    /// The largest that fits in the given room.
    pub fn fitting(scene: &Scene, columns: usize, rows: usize) -> Option<Scale> {
        let (size, widest) = (scene.board.size(), scene.faces().widest());
        let room = (columns.checked_sub(3)? / size.columns()).checked_sub(1)?;
        let needed = widest.min(WHOLE_LABEL_COLUMNS) + 2;
        // Height, least width and best width. A character is about twice as tall as wide.
        let shapes = [
            (5, needed.max(8), (widest + 4).max(10)),
            (3, needed, (widest + 4).max(6)),
            (1, widest.min(2) + 1, widest + 2),
        ];
        shapes.into_iter().find_map(|(tile_height, least, best)| {
            let scale = Scale { size, tile_width: best.min(room), tile_height };
            (room >= least && scale.height() <= rows).then_some(scale)
        })
    }

    /// The tray's width: a column between tiles and two at each side.
    pub fn width(self) -> usize {
        self.size.columns() * (self.tile_width + 1) + 3
    }

    pub fn height(self) -> usize {
        self.size.rows() * self.tile_height + 2 * self.rim()
    }

    /// The rows of tray above and below the tiles.
    fn rim(self) -> usize {
        usize::from(self.tile_height > 1)
    }

    /// Where a cell lies in the tray.
    fn corner(self, cell: usize) -> (usize, usize) {
        let (row, column) = (cell / self.size.columns(), cell % self.size.columns());
        (2 + column * (self.tile_width + 1), self.rim() + row * self.tile_height)
    }
}

impl Scene<'_> {
    pub fn is_moving(&self) -> bool {
        self.motion.is_some_and(|motion| motion.remaining() > 0.0)
    }

    fn faces(&self) -> Faces {
        Faces::new(self.puzzle, self.home.unwrap_or(&Board::standard(self.board.size())))
    }

    pub fn paint(&self, canvas: &mut Canvas, at: (usize, usize), scale: Scale, coloured: bool) {
        let path =
            |slide: Option<Move>| slide.map_or(vec![], |slide| blank_path(self.board, slide));
        let way_back = path(self.motion.map(|motion| motion.slide.reversed()));
        let remaining = self.motion.map_or(0.0, Motion::remaining);
        let (hinted, faces) = (path(self.hint), self.faces());

        let mut painter = Painter { canvas, scale };
        painter.tray(at, coloured);
        for (cell, &tile) in self.board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let came_from = way_back.windows(2).find(|pair| pair[1] == cell).map(|pair| pair[0]);
            let (to, from) = (scale.corner(cell), scale.corner(came_from.unwrap_or(cell)));
            let between =
                |to, from| (to as f64 + (from as f64 - to as f64) * remaining).round() as usize;
            let now = (between(to.0, from.0), between(to.1, from.1));

            let at_home = now == to && self.home.is_some_and(|home| home.cells()[cell] == tile);
            let hint = self.hint.filter(|_| hinted.contains(&cell));
            let mark = hint.map(|slide| arrow(slide.direction)).or(at_home.then_some(HOME_MARK));
            let Face { text, ansi_colour, .. } = faces.of(tile.into());
            let colour = if hint.is_some() { HINTED } else { Color::AnsiValue(*ansi_colour) };
            let colour = coloured.then_some(colour);
            painter.tile((at.0 + now.0, at.1 + now.1), text, mark, colour);
        }
    }
}

/// The cells that the blank visits during a move: its own, then that of each tile that slides.
fn blank_path(board: &Board, slide: Move) -> Vec<usize> {
    let boards = std::iter::successors(Some(*board), |board| board.after(slide.direction.into()));
    boards.take(usize::from(slide.tiles) + 1).map(|board| board.blank()).collect()
}

pub fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "←",
        Direction::Right => "→",
        Direction::Up => "↑",
        Direction::Down => "↓",
    }
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    scale: Scale,
}

impl Painter<'_> {
    fn tray(&mut self, (x, y): (usize, usize), coloured: bool) {
        let (width, height, rim) = (self.scale.width(), self.scale.height(), self.scale.rim());
        if coloured {
            for row in y + rim..y + height - rim {
                self.canvas.fill(x, row, width, " ", ContentStyle::new().on(TRAY));
            }
            if rim > 0 {
                self.canvas.fill(x, y, width, "▄", ContentStyle::new().with(TRAY));
                self.canvas.fill(x, y + height - 1, width, "▀", ContentStyle::new().with(TRAY));
            }
        } else if rim > 0 {
            self.outline((x, y), width, height);
        }
    }

    fn tile(&mut self, at: (usize, usize), text: &str, mark: Option<&str>, colour: Option<Color>) {
        let (x, y) = at;
        let Scale { tile_width: width, tile_height: height, .. } = self.scale;
        let face =
            colour.map_or(ContentStyle::new(), |colour| ContentStyle::new().with(INK).on(colour));
        (y..y + height).for_each(|row| self.canvas.fill(x, row, width, " ", face));
        match colour {
            _ if height == 1 => {}
            // A quarter of a row at the top and the bottom makes a gap as wide as a column.
            Some(colour) => {
                self.canvas.fill(x, y, width, "▆", face.with(colour).on(TRAY));
                self.canvas.fill(x, y + height - 1, width, "▂", face.with(TRAY));
            }
            None => self.outline(at, width, height),
        }

        let text = shorten(text, if height == 1 { width - 1 } else { width - 2 });
        let indent = (width - text.width()).div_ceil(2).min(width - 1 - text.width());
        self.canvas.put(x + indent, y + height / 2, &text, face.bold());
        let (right, down) = match (height, colour) {
            (1, _) => (width - 1, 0),
            (_, None) => (width - 2, 0),
            (3, _) => (width - 1, 1),
            _ => (width - 2, 1),
        };
        self.canvas.put(x + right, y + down, mark.unwrap_or_default(), face);
    }

    fn outline(&mut self, (x, y): (usize, usize), width: usize, height: usize) {
        for row in 0..height {
            let [left, middle, right] = match row {
                0 => ["╭", "─", "╮"],
                _ if row == height - 1 => ["╰", "─", "╯"],
                _ => ["│", " ", "│"],
            };
            self.canvas.put(x, y + row, left, ContentStyle::new());
            self.canvas.fill(x + 1, y + row, width - 2, middle, ContentStyle::new());
            self.canvas.put(x + width - 1, y + row, right, ContentStyle::new());
        }
    }
}
