//! The tray and its tiles, drawn in characters.

use crossterm::style::{Color, ContentStyle, Stylize};
use unicode_width::UnicodeWidthStr;
use xxgame::render::style::shorten;

use super::canvas::Canvas;
use super::scale::Scale;

const TRAY: Color = Color::AnsiValue(236);
const INK: Color = Color::AnsiValue(16);

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub scale: Scale,
}

impl Painter<'_> {
    pub fn tray(&mut self, (x, y): (usize, usize), coloured: bool) {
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

    pub fn tile(
        &mut self,
        at: (usize, usize),
        text: &str,
        mark: Option<&str>,
        colour: Option<Color>,
    ) {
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
