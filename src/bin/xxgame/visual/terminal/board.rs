//! The tray and its tiles, drawn in characters.

use std::time::{Duration, Instant};

use crossterm::style::{Color, ContentStyle, Stylize};
use unicode_width::UnicodeWidthStr;
use xxgame::render::style::{Face, Faces, shorten};
use xxgame::{AnyBoard, AnySize, Direction, Move};

use super::canvas::Canvas;

const TRAY: Color = Color::AnsiValue(236);
const INK: Color = Color::AnsiValue(16);
const HINTED: Color = Color::AnsiValue(231);
const HOME_MARK: &str = "✓";
/// Tiles get smaller rather than cut a label that is no longer than this.
const WHOLE_LABEL_COLUMNS: usize = 12;

/// A board as it looks at one moment.
pub struct Scene<'a> {
    pub faces: &'a Faces,
    pub board: &'a AnyBoard,
    /// The tile that belongs on each cell, where that is settled.
    pub home: &'a [Option<u16>],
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
    /// The rows and columns in view: all of them, unless the board is larger than the window.
    size: AnySize,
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
        let (size, widest) = (scene.board.size(), scene.faces.widest());
        let room = (columns.checked_sub(3)? / size.columns()).checked_sub(1)?;
        let needed = widest.min(WHOLE_LABEL_COLUMNS) + 2;
        // Height, least width and best width. A character is about twice as tall as wide.
        let shapes = [
            (5, needed.max(8), (widest + 4).max(10)),
            (3, needed, (widest + 4).max(6)),
            (1, widest.min(shortest_label(size)) + 1, widest + 2),
        ];
        shapes.into_iter().find_map(|(tile_height, least, best)| {
            let scale = Scale { size, tile_width: best.min(room), tile_height };
            (room >= least && scale.height() <= rows).then_some(scale)
        })
    }

    /// The smallest tiles, and as many of a large board as fit in the given room.
    pub fn part(scene: &Scene, columns: usize, rows: usize) -> Option<Scale> {
        let size = scene.board.size();
        let tile_width = scene.faces.widest().min(shortest_label(size)) + 1;
        let across = columns.checked_sub(3)? / (tile_width + 1);
        let part = AnySize::new(rows.min(size.rows()), across.min(size.columns())).ok()?;
        size.small().is_none().then_some(Scale { size: part, tile_width, tile_height: 1 })
    }

    /// The first row and column in view. It jumps by half a view, to keep the blank well inside.
    fn first_lines(self, board: &AnyBoard) -> [usize; 2] {
        let first = |blank: usize, lines: usize, shown: usize| {
            let jump = shown.div_ceil(2);
            (blank.saturating_sub(shown / 4) / jump * jump).min(lines - shown)
        };
        let (size, blank) = (board.size(), board.blank());
        [
            first(blank / size.columns(), size.rows(), self.size.rows()),
            first(blank % size.columns(), size.columns(), self.size.columns()),
        ]
    }

    /// Such as `rows 1-20, columns 31-45`, if not all of the board is in view.
    pub fn caption(self, board: &AnyBoard) -> Option<String> {
        let [row, column] = self.first_lines(board);
        let (last_row, last_column) = (row + self.size.rows(), column + self.size.columns());
        (self.size != board.size())
            .then(|| format!("Rows {}-{last_row}, columns {}-{last_column}", row + 1, column + 1))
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

    /// Where a cell lies in the tray, if it is in view.
    fn corner(self, board: &AnyBoard, cell: usize) -> Option<(usize, usize)> {
        let ([top, left], columns) = (self.first_lines(board), board.size().columns());
        let row = (cell / columns).checked_sub(top).filter(|&row| row < self.size.rows())?;
        let column = (cell % columns).checked_sub(left).filter(|&it| it < self.size.columns())?;
        Some((2 + column * (self.tile_width + 1), self.rim() + row * self.tile_height))
    }
}

/// The fewest columns to which a label is cut: enough for the board's highest number.
fn shortest_label(size: AnySize) -> usize {
    ((size.cells() - 1).ilog10() as usize + 1).max(2)
}

impl Scene<'_> {
    pub fn is_moving(&self) -> bool {
        self.motion.is_some_and(|motion| motion.remaining() > 0.0)
    }

    pub fn paint(&self, canvas: &mut Canvas, at: (usize, usize), scale: Scale, coloured: bool) {
        let path =
            |slide: Option<Move>| slide.map_or(vec![], |slide| blank_path(self.board, slide));
        let way_back = path(self.motion.map(|motion| motion.slide.reversed()));
        let remaining = self.motion.map_or(0.0, Motion::remaining);
        let hinted = path(self.hint);

        let mut painter = Painter { canvas, scale };
        painter.tray(at, coloured);
        for (cell, &tile) in self.board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let came_from = way_back.windows(2).find(|pair| pair[1] == cell).map(|pair| pair[0]);
            let Some(to) = scale.corner(self.board, cell) else { continue };
            let from = came_from.and_then(|cell| scale.corner(self.board, cell)).unwrap_or(to);
            let between =
                |to, from| (to as f64 + (from as f64 - to as f64) * remaining).round() as usize;
            let now = (between(to.0, from.0), between(to.1, from.1));

            let at_home = now == to && self.home[cell] == Some(tile);
            let hint = self.hint.filter(|_| hinted.contains(&cell));
            let mark = hint.map(|slide| arrow(slide.direction)).or(at_home.then_some(HOME_MARK));
            let Face { text, ansi_colour, .. } = self.faces.of(tile);
            let colour = if hint.is_some() { HINTED } else { Color::AnsiValue(*ansi_colour) };
            let colour = coloured.then_some(colour);
            painter.tile((at.0 + now.0, at.1 + now.1), text, mark, colour);
        }
    }
}

/// The cells that the blank visits during a move: its own, then that of each tile that slides.
fn blank_path(board: &AnyBoard, slide: Move) -> Vec<usize> {
    let mut board = board.clone();
    let first = board.blank();
    let step = |_| board.play(slide.direction.into()).then(|| board.blank());
    std::iter::once(first).chain((0..slide.tiles).map_while(step)).collect()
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
