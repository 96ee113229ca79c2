//! The player: one page that holds its own style, script and picture.

use std::fmt::Display;

use super::drawing::{Drawing, Tile, escape};
use super::history::History;

pub(super) fn render(drawing: &Drawing) -> String {
    let script = &drawing.replay.script;
    let item = |step| format!("<li><button>{}</button></li>\n", escape(&script.name(step)));
    format!(
        include_str!("templates/player.html.in"),
        title = drawing.replay.title(),
        style = include_str!("templates/player.css"),
        width = drawing.width,
        height = drawing.height,
        tray = drawing.tray(0),
        whole_picture = drawing.whole_picture().unwrap_or_default(),
        tiles = drawing.tiles.iter().map(tile).collect::<String>(),
        length = script.moves().len(),
        ending = script.outlook(script.moves().len()),
        moves = (0..script.moves().len()).map(item).collect::<String>(),
        legend = script.legend(),
        script = include_str!("templates/player.js"),
    )
}

fn tile(tile: &Tile) -> String {
    format!(
        r##"<g class="tile" transform="translate({})" data-places="{}" data-home="{}">{}<use class="tick" href="#tick"/></g>
"##,
        tile.places.first(),
        spans(&tile.places),
        spans(&tile.at_home.map(|&is_home| u8::from(is_home))),
        tile.face,
    )
}

/// `step:value` for each change, so that a page grows with the moves and not with moves times tiles.
fn spans<T: Display + PartialEq>(history: &History<T>) -> String {
    history
        .spans()
        .iter()
        .map(|(step, value)| format!("{step}:{value}"))
        .collect::<Vec<_>>()
        .join(" ")
}
