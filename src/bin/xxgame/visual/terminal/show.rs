//! The animation of `-show`, and its keys.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use xxgame::render::style::{counter, outlook};
use xxgame::{Board, Move, Puzzle};

use super::board::{Motion, Scene, arrow};
use super::game::boards_along;
use super::page::Page;
use super::screen::{Input, Screen};

const KEYS: &[&str] = &["q quit", "Space pause", "← → step", "+ - speed", "Home End jump"];
/// Times at normal speed.
const PER_MOVE: Duration = Duration::from_millis(600);
const SLIDE: Duration = Duration::from_millis(240);
const SLOWEST: f64 = 0.25;
const FASTEST: f64 = 8.0;

/// Plays the solution, and stays on the last board until the user quits.
pub fn show(mut screen: Screen, puzzle: &Puzzle, moves: &[Move]) -> io::Result<()> {
    let (boards, stepped) = (&boards_along(*puzzle.start(), moves), Instant::now());
    let mut player =
        Player { puzzle, moves, boards, step: 0, stepped, motion: None, paused: false, speed: 1.0 };
    loop {
        match screen.frame(&player.page())? {
            Input::Quit => return Ok(()),
            Input::Key(key) => player.press(key.code),
            Input::Nothing => player.keep_time(),
        }
    }
}

struct Player<'a> {
    puzzle: &'a Puzzle,
    moves: &'a [Move],
    /// The board at each step.
    boards: &'a [Board],
    step: usize,
    /// When `step` was reached.
    stepped: Instant,
    motion: Option<Motion>,
    paused: bool,
    speed: f64,
}

impl Player<'_> {
    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ' | 'p') if self.is_at_end() => self.go_to(0, false),
            KeyCode::Char(' ' | 'p') => self.paused = !self.paused,
            KeyCode::Right | KeyCode::Char('l') => self.go_to(self.step + 1, true),
            KeyCode::Left | KeyCode::Char('h') => self.go_to(self.step.saturating_sub(1), true),
            KeyCode::Home => self.go_to(0, true),
            KeyCode::End => self.go_to(self.moves.len(), true),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.speed = FASTEST.min(self.speed * 2.0),
            KeyCode::Down | KeyCode::Char('-') => self.speed = SLOWEST.max(self.speed / 2.0),
            _ => {}
        }
    }

    fn keep_time(&mut self) {
        let is_due = self.stepped.elapsed() >= PER_MOVE.div_f64(self.speed);
        if is_due && !self.paused && !self.is_at_end() {
            self.go_to(self.step + 1, false);
        }
    }

    fn go_to(&mut self, step: usize, paused: bool) {
        let moves = self.moves;
        let step = step.min(moves.len());
        let slide = match step as isize - self.step as isize {
            1 => Some(moves[self.step]),
            -1 => Some(moves[step].reversed()),
            _ => None,
        };
        let motion = slide.map(|slide| Motion::begin(slide, SLIDE.div_f64(self.speed)));
        *self = Player { step, stepped: Instant::now(), motion, paused, ..*self };
    }

    fn is_at_end(&self) -> bool {
        self.step == self.moves.len()
    }

    fn page(&self) -> Page<'_> {
        let Player { puzzle, moves, boards, step, motion, speed, .. } = *self;
        let (outlook, remark) = match moves.get(step) {
            Some(next) => (
                format!("{} {}", outlook(moves, step), arrow(next.direction)),
                format!("{} at {speed}x", if self.paused { "Paused" } else { "Playing" }),
            ),
            None if step == 0 => (outlook(moves, step), "The board is at its goal".to_owned()),
            None => (outlook(moves, step), "Space plays it again".to_owned()),
        };
        let (board, home) = (&boards[step], boards.last());
        Page {
            scene: Scene { puzzle, board, home, motion, hint: None },
            // Padded, so that the centred line keeps still.
            status: [format!("{:<13}", counter(moves, step)), format!("{outlook:>13}")],
            remark,
            keys: KEYS,
        }
    }
}
