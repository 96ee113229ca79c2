//! A solution as a self-contained file.

use std::path::Path;

use xxgame::render::{drawing::Drawing, html, picture::Picture, replay::Replay, svg};

use super::destination::Destination;
use crate::failure::Failure;

/// A file to write, in the format that its name asks for.
pub struct Export {
    render: fn(&Drawing) -> String,
    picture: Option<Picture>,
    destination: Destination,
}

impl Export {
    pub fn new(path: &Path, picture: Option<&Path>) -> Result<Export, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let render = match extension.to_str() {
            Some("svg") => svg::render,
            Some("html" | "htm") => html::render,
            _ => {
                return Err(Failure::usage(format!(
                    "{}: unknown format; end the name in .svg for an animation or .html for a player",
                    path.display()
                )));
            }
        };
        let picture = picture.map(Picture::read).transpose().map_err(Failure::usage)?;
        Ok(Export { render, picture, destination: Destination::new(path)? })
    }

    pub fn write(&self, replay: &Replay) -> Result<(), Failure> {
        self.destination.write(&(self.render)(&Drawing::new(replay, self.picture.as_ref())))
    }
}
