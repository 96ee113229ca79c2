//! Keys, read on a thread of their own.
//!
//! After an escape sequence that it does not know, crossterm waits for more input whatever its
//! timeout. On the drawing thread that would stop the animation and the answer to signals.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};

pub struct Keyboard(Receiver<io::Result<Event>>);

impl Keyboard {
    /// The thread is never joined, since it may be waiting for a key when the program ends.
    pub fn open() -> io::Result<Keyboard> {
        let (sender, events) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(Keyboard(events))
    }

    /// The next event, unless none comes in time.
    pub fn wait(&self, longest: Duration) -> io::Result<Option<Event>> {
        match self.0.recv_timeout(longest) {
            Ok(event) => event.map(Some),
            Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
            Err(lost) => Err(io::Error::other(lost)),
        }
    }
}
