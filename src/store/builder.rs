//! The steps of building or mending a table, with what the user is told about each.

use std::io::ErrorKind;

use super::files::{Copy, Directory, Lock};
use crate::generate::{self, Meter};
use crate::solver::{Control, Progress};
use crate::sys::available_memory;
use crate::table::{TableError, TableId, megabytes};

/// Refuses a build that cannot fit in memory before any of it starts, and says what it will cost.
pub(crate) fn announce_build(
    ids: &[TableId],
    reason: &str,
    directory: &Directory,
    control: &Control,
) -> Result<(), TableError> {
    let costs: Vec<_> = ids.iter().map(|&id| (id, generate::cost(id))).collect();
    let Some(&(largest, peak)) = costs.iter().max_by_key(|(_, cost)| cost.build_memory) else {
        return Ok(());
    };
    check_memory(largest, peak.build_memory)?;
    let seconds = costs.iter().map(|(_, cost)| cost.core_seconds).sum::<u64>()
        / rayon::current_num_threads() as u64;
    if seconds > 0 {
        control.report(Progress::Notice(&format!(
            "{reason}: building {} in {}, once; this takes about {seconds} s, {} of memory and {} of disk",
            if ids.len() == 1 { "a table".to_owned() } else { format!("{} tables", ids.len()) },
            directory.0.display(),
            megabytes(peak.build_memory),
            megabytes(2 * costs.iter().map(|(_, cost)| cost.bytes).sum::<u64>()),
        )));
    }
    Ok(())
}

pub(crate) fn lock<'a>(
    directory: &'a Directory,
    id: TableId,
    control: &Control,
) -> Result<Lock<'a>, TableError> {
    directory.lock(id, || {
        control.report(Progress::Notice(&format!("waiting for another process to finish {id}")))
    })
}

pub(crate) fn is_missing(error: &TableError) -> bool {
    matches!(error, TableError::Io { source, .. } if source.kind() == ErrorKind::NotFound)
}

/// Lets the caller go on to replace a copy that is missing or damaged. Other errors are returned.
pub(crate) fn report_damage(error: &TableError, control: &Control) -> Result<(), TableError> {
    match error {
        TableError::Damaged { path, cause } => {
            control.report(Progress::Notice(&format!("replacing {}: {cause}", path.display())));
            Ok(())
        }
        TableError::Io { path, source } if !is_missing(error) => Err(TableError::Io {
            path: path.clone(),
            source: std::io::Error::new(source.kind(), source.to_string()),
        }),
        _ => Ok(()),
    }
}

pub(crate) fn check_memory(id: TableId, needed: u64) -> Result<(), TableError> {
    match available_memory() {
        available if available < needed => {
            Err(TableError::Memory { name: id.to_string(), needed, available })
        }
        _ => Ok(()),
    }
}

/// Runs `work` as a task that the caller can follow.
pub(crate) fn task<T>(
    name: &str,
    control: &Control,
    work: impl FnOnce(Meter) -> Result<T, generate::Cancelled>,
) -> T {
    let report = |done, total| control.report(Progress::Task { name, done, total });
    report(0, 1);
    let result = work(&|done, total| {
        report(done.min(total - 1), total);
        Ok(())
    })
    .expect("this meter cancels nothing");
    report(1, 1);
    result
}

pub(crate) fn build(id: TableId, control: &Control) -> Result<Vec<u8>, TableError> {
    check_memory(id, generate::cost(id).build_memory)?;
    let build = || task(&format!("building {id}"), control, |meter| generate::build(id, meter));
    let pool = control.threads.map(|count| rayon::ThreadPoolBuilder::new().num_threads(count));
    Ok(match pool.map(|pool| pool.build()) {
        Some(Ok(pool)) => pool.install(build),
        _ => build(),
    })
}

pub(crate) fn build_and_store(
    id: TableId,
    lock: &Lock,
    control: &Control,
) -> Result<(), TableError> {
    let payload = build(id, control)?;
    let (packed, unpacked) =
        rayon::join(|| lock.write(Copy::Packed, &payload), || lock.write(Copy::Unpacked, &payload));
    packed.and(unpacked)
}
