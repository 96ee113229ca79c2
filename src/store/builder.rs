//! Runs a build, a proof or a census: on threads of its own, with progress, and cancellable.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::StoreError;
use crate::control::{Control, Progress};
use crate::generate::{self, Cancelled, Meter};
use crate::sys::{address_space_left, available_memory, usable_threads};
use crate::table::{TableError, TableId};

pub(super) fn check_memory(id: TableId, needed: u64) -> Result<(), TableError> {
    match available_memory() {
        available if available < needed => {
            Err(TableError::Memory { name: id.to_string(), needed, available })
        }
        _ => Ok(()),
    }
}

/// The threads for work that takes this much `memory`: those `wanted`, or as many as rayon has.
pub(crate) fn thread_count(wanted: Option<usize>, memory: u64) -> usize {
    // Asking rayon starts its threads, which a limit on the address space may not allow.
    let rayon = || address_space_left().is_none().then(rayon::current_num_threads);
    usable_threads(wanted.or_else(rayon), memory)
}

pub(super) fn build(
    id: TableId,
    threads: Option<usize>,
    control: &Control,
) -> Result<Vec<u8>, StoreError> {
    let memory = generate::needs(id).build_memory;
    check_memory(id, memory)?;
    let (name, threads) = (format!("building {id}"), thread_count(threads, memory));
    Ok(task(&name, threads, control, |meter| generate::build(id, meter))?)
}

/// Runs `work` as a task that the caller can follow and cancel.
pub(crate) fn task<T: Send>(
    name: &str,
    threads: usize,
    control: &Control,
    work: impl FnOnce(Meter) -> Result<T, Cancelled> + Send,
) -> Result<T, Cancelled> {
    let report = |done, total| control.report(Progress::Task { name, done, total });
    let meter = |done: u64, total: u64| {
        report(done.min(total - 1), total);
        control.check_cancelled()
    };
    let result = meter(0, 1).and_then(|()| in_own_pool(threads, || work(&meter)));
    report(1, 1);
    result
}

/// A rayon thread that waits for rayon takes other jobs meanwhile, and one of those may need the
/// very table whose lock that thread holds. So the caller waits for a plain thread instead.
fn in_own_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let work = Mutex::new(Some(work));
    let run = || work.lock().unwrap_or_else(PoisonError::into_inner).take().map(|work| work());
    let pooled =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok().and_then(|pool| {
            thread::scope(|scope| {
                let waiter =
                    thread::Builder::new().spawn_scoped(scope, || pool.install(run)).ok()?;
                waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
    // Where no thread can be started, as in a browser, the caller does the work.
    pooled.or_else(run).expect("the work is taken once")
}
