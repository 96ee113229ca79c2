//! `-show` and `-play` as users meet them: in a pipe, in files, in tmux and in Chromium.
#![cfg(feature = "cli")]

mod browser;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod frames;
#[cfg(unix)]
mod play;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../../src/bin/xxgame/visual/terminal/raw_mode.rs"]
mod raw_mode;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../../src/sys/signals.rs"]
mod signals;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tmux;
