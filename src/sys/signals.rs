//! The signals that ask a program to end: Ctrl-C, SIGTERM and SIGHUP.
//!
//! Inside [`deferred`] one sets the cancel flag, so that a search can end with the bound that it has
//! proven. Anywhere else it ends the process as usual, and one that the parent ignores stays ignored.
//!
//! The programs include this file. The library does not: signals belong to whoever owns the process.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register};

/// A second signal ends the process, unless it comes this soon: `timeout` and a closing terminal
/// send theirs twice.
const ECHO_MILLIS: u64 = 100;
/// How long the process may take over its answer, which a pipe that nobody reads would prolong for ever.
#[cfg(unix)]
const GRACE_SECONDS: u32 = 10;

static CANCEL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
/// The first signal that was deferred, or 0.
static FIRST: AtomicI32 = AtomicI32::new(0);
/// When it came, in milliseconds of `CLOCK`.
static FIRST_MILLIS: AtomicU64 = AtomicU64::new(u64::MAX);
static CLOCK: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Catches the signals, and returns the flag that they set.
pub fn install() -> Arc<AtomicBool> {
    catch(SIGINT);
    catch(SIGTERM);
    #[cfg(unix)]
    for signal in [libc::SIGHUP, libc::SIGALRM] {
        catch(signal);
    }
    CANCEL.clone()
}

/// Treats one more signal like those. If no handler can be installed, it keeps its usual effect.
pub fn catch(signal: c_int) {
    let (cancel, clock) = (CANCEL.clone(), *CLOCK);
    let handle = move || {
        let now = clock.elapsed().as_millis() as u64;
        let first_millis = FIRST_MILLIS.fetch_min(now, SeqCst);
        if FIRST.compare_exchange(0, signal, SeqCst, SeqCst).is_err() {
            if now.saturating_sub(first_millis) >= ECHO_MILLIS {
                obey();
            }
        } else if IS_DEFERRING.load(SeqCst) {
            cancel.store(true, SeqCst);
            #[cfg(unix)]
            // SAFETY: `alarm` only sets a timer. Its SIGALRM counts as the second signal.
            unsafe {
                libc::alarm(GRACE_SECONDS);
            }
        } else {
            obey();
        }
    };
    if !is_ignored(signal) {
        // SAFETY: the handler takes no lock, allocates nothing and cannot panic. It uses atomics,
        // the monotonic clock, `alarm` and `emulate_default_handler`, which a handler may all call.
        let _ = unsafe { register(signal, handle) };
    }
}

/// Whether the parent has told this process to ignore `signal`, as `nohup` and a script's `&` do.
#[cfg(unix)]
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_ignored(_: c_int) -> bool {
    false
}

/// Sends `signal` to every process of this one's job, as the terminal does for Ctrl-C and Ctrl-Z.
pub fn send_to_job(signal: c_int) {
    #[cfg(unix)]
    // SAFETY: `kill` touches no memory. The number 0 stands for the caller's process group.
    unsafe {
        libc::kill(0, signal);
    }
    #[cfg(not(unix))]
    let _ = signal_hook::low_level::raise(signal);
}

/// Runs work that ends by itself soon after the cancel flag is set. For the main thread only.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let was_deferring = IS_DEFERRING.swap(true, SeqCst);
    let result = work();
    IS_DEFERRING.store(was_deferring, SeqCst);
    result
}

/// Lets `work` clean up after itself before a signal ends the process.
pub fn after<T>(work: impl FnOnce() -> T) -> T {
    let result = deferred(work);
    obey();
    result
}

/// Runs a wait that no flag can end, inside [`deferred`] work. A signal ends the process.
pub fn undeferred<T>(wait: impl FnOnce() -> T) -> T {
    let was_deferring = IS_DEFERRING.swap(false, SeqCst);
    obey();
    let result = wait();
    IS_DEFERRING.store(was_deferring, SeqCst);
    result
}

/// Whether a signal has been deferred.
pub fn has_come() -> bool {
    FIRST.load(SeqCst) != 0
}

/// Ends the process by the signal that has come, if one has.
fn obey() {
    if has_come() {
        let _ = emulate_default_handler(FIRST.load(SeqCst));
    }
}
