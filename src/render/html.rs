//! The player: one page that holds its own style, script and picture.

use super::drawing::{Drawing, Tile};

pub(super) fn render(drawing: &Drawing) -> String {
    let moves = &drawing.replay.moves;
    format!(
        include_str!("templates/player.html.in"),
        title = drawing.replay.title(),
        style = include_str!("templates/player.css"),
        width = drawing.width,
        height = drawing.height,
        tray = drawing.tray(0),
        whole_picture = drawing.whole_picture().unwrap_or_default(),
        tiles = drawing.tiles.iter().map(|each| tile(each, moves.len())).collect::<String>(),
        length = moves.len(),
        moves = moves
            .iter()
            .map(|slide| format!("<li><button>{slide}</button></li>\n"))
            .collect::<String>(),
        script = include_str!("templates/player.js"),
    )
}

fn tile(tile: &Tile, moves: usize) -> String {
    format!(
        r##"<g class="tile" transform="translate({})" data-places="{}" data-home="{}">{}<use class="tick" href="#tick"/></g>
"##,
        tile.places.first(),
        (0..=moves).map(|step| tile.places.at(step).as_str()).collect::<Vec<_>>().join(" "),
        (0..=moves).map(|step| if *tile.at_home.at(step) { '1' } else { '0' }).collect::<String>(),
        tile.face,
    )
}
