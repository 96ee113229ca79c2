//! Taking over the terminal, and handing it back however the program ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crossterm::{cursor, execute, style, terminal};
use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::low_level::emulate_default_handler;

/// Restoring twice would move the cursor back over a panic's message.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// While this lives, keys arrive one by one and drawing goes to the alternate screen.
pub struct RawMode {
    /// A signal that asked the program to end, or 0.
    signal: Arc<AtomicUsize>,
}

impl RawMode {
    pub fn enter() -> io::Result<RawMode> {
        // Fails without a keyboard, which must be known before any signal is diverted.
        terminal::enable_raw_mode()?;
        terminal::disable_raw_mode()?;

        let mode = RawMode { signal: Arc::default() };
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register_usize(signal, mode.signal.clone(), signal as usize)?;
        }
        // Unwinding restores too late: the message would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        take()?;
        Ok(mode)
    }

    /// Ends the program if a signal has asked for that.
    pub fn obey_signals(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => self.yield_to(signal as i32),
        }
    }

    /// Does what Ctrl-C does outside raw mode.
    pub fn interrupt(&self) -> io::Result<()> {
        self.yield_to(SIGINT)
    }

    /// Does what Ctrl-Z does outside raw mode, and returns when the job is continued.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        self.yield_to(signal_hook::consts::SIGTSTP)?;
        Ok(())
    }

    fn yield_to(&self, signal: i32) -> io::Result<()> {
        restore();
        emulate_default_handler(signal)?;
        take()
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only when the terminal is gone.
        let _ = execute!(
            io::stdout(),
            style::ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
