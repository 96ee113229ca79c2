//! Hands out tables: from those already open, from disk, or by building them.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Control, Progress, TableSet};
use crate::generate::{self, Meter};
use crate::sys::available_memory;
use crate::table::classes::{ClassLayout, Ranking};
use crate::table::pattern::Pattern;
use crate::table::shapes::Shapes;
use crate::table::{Copy, Directory, Lock, Table, TableError, TableId, location, megabytes};

/// A solver that may not write still builds tables up to this size, in memory.
const MOST_BYTES_UNSAVED: u64 = 10_000_000;

/// Values that are made once and then lent out for as long as the owner lives.
struct Shelf<K, V> {
    items: boxcar::Vec<(K, V)>,
    making: Mutex<()>,
}

impl<K: PartialEq, V> Shelf<K, V> {
    fn new() -> Self {
        Shelf { items: boxcar::Vec::new(), making: Mutex::new(()) }
    }

    fn get(&self, key: &K) -> Option<&V> {
        self.items.iter().find(|(_, item)| item.0 == *key).map(|(_, item)| &item.1)
    }

    fn get_or_make<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&V, E> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let _alone = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        match self.get(&key) {
            Some(value) => Ok(value),
            None => Ok(&self.items[self.items.push((key, make()?))].1),
        }
    }
}

pub(super) struct Supply {
    pub directory: Directory,
    /// Where new files go when `directory` is read-only.
    cache: OnceLock<Option<Directory>>,
    may_write: bool,
    tables: Shelf<TableId, Table>,
    shapes: Shelf<(crate::puzzle::Size, usize), Shapes>,
    rankings: Shelf<ClassLayout, Ranking>,
}

impl Supply {
    pub fn new(directory: Option<PathBuf>, may_write: bool) -> Supply {
        Supply {
            directory: Directory(directory.unwrap_or_else(location::default_directory)),
            cache: OnceLock::new(),
            may_write,
            tables: Shelf::new(),
            shapes: Shelf::new(),
            rankings: Shelf::new(),
        }
    }

    fn cache(&self) -> Option<&Directory> {
        self.cache.get_or_init(|| location::cache_directory().map(Directory)).as_ref()
    }

    pub fn opened(&self, id: TableId) -> Option<&[u8]> {
        self.tables.get(&id).map(Table::payload)
    }

    /// Whether the table can be had without building it, as far as file names tell.
    pub fn is_stored(&self, id: TableId) -> bool {
        let is_in = |directory: &Directory| {
            directory.has(id, Copy::Unpacked) || directory.has(id, Copy::Packed)
        };
        self.opened(id).is_some()
            || is_in(&self.directory)
            || self.cache().is_some_and(is_in) && self.may_write && self.directory.is_read_only()
    }

    pub fn table(&self, id: TableId, control: &Control) -> Result<&[u8], TableError> {
        self.tables.get_or_make(id, || self.open(id, control)).map(Table::payload)
    }

    pub fn shapes(&self, pattern: Pattern) -> &Shapes {
        let make =
            || Ok::<_, std::convert::Infallible>(Shapes::new(pattern.size, pattern.tile_count()));
        let Ok(shapes) = self.shapes.get_or_make((pattern.size, pattern.tile_count()), make);
        shapes
    }

    pub fn ranking(&self, layout: ClassLayout) -> &Ranking {
        let Ok(ranking) = self.rankings.get_or_make(layout.sorted(), || {
            Ok::<_, std::convert::Infallible>(Ranking::new(layout))
        });
        ranking
    }

    /// Maps an unpacked copy, and remembers a content check so that the next start skips it.
    fn map(&self, directory: &Directory, id: TableId) -> Result<Table, TableError> {
        let stamp_homes =
            || std::iter::once(directory).chain(std::iter::once_with(|| self.cache()).flatten());
        let (table, checked) = directory.map(id, stamp_homes())?;
        if let Some(fingerprint) = checked.filter(|_| self.may_write) {
            stamp_homes().any(|home| home.stamp(id, &fingerprint));
        }
        Ok(table)
    }

    fn open(&self, id: TableId, control: &Control) -> Result<Table, TableError> {
        let first_error = match self.map(&self.directory, id) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        if !self.may_write {
            return self.open_in_memory(id, first_error, control);
        }
        let (home, lock) = match (lock(&self.directory, id, control), self.cache()) {
            (Ok(lock), _) => (&self.directory, lock),
            (Err(error), Some(cache)) if self.directory.is_read_only() => {
                match lock(cache, id, control) {
                    Ok(lock) => (cache, lock),
                    Err(_) => {
                        return self.open_in_memory(id, first_error, control).map_err(|_| error);
                    }
                }
            }
            (Err(error), _) => return Err(error),
        };
        // Another process may have done the work while this one waited.
        let unpacked_error = match self.map(home, id) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        report_damage(&unpacked_error, control)?;
        for source in
            [&self.directory, home].into_iter().take(1 + usize::from(home.0 != self.directory.0))
        {
            match lock.unpack_from(source) {
                Ok(()) => return self.map(home, id),
                Err(error) => report_damage(&error, control)?,
            }
        }
        build_and_store(id, &lock, control)?;
        self.map(home, id)
    }

    fn open_in_memory(
        &self,
        id: TableId,
        unpacked_error: TableError,
        control: &Control,
    ) -> Result<Table, TableError> {
        let cached =
            self.cache().filter(|_| self.is_stored(id)).and_then(|cache| self.map(cache, id).ok());
        let packed_error = match cached.map_or_else(|| self.directory.unpack_to_memory(id), Ok) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        if generate::cost(id).bytes <= MOST_BYTES_UNSAVED {
            return build(id, control).map(Table::Built);
        }
        let damage = [packed_error, unpacked_error].into_iter().find(|error| !is_missing(error));
        Err(damage.unwrap_or_else(|| self.missing(id)))
    }

    pub fn missing(&self, id: TableId) -> TableError {
        let path = self.directory.path(id, Copy::Packed);
        let remedy = match TableSet::ALL.iter().find(|set| set.tables().contains(&id)) {
            Some(set) => format!("build it with `gen-tables --set {set}`"),
            None => {
                "allow the solver to write tables, or solve this puzzle once with xxgame".to_owned()
            }
        };
        TableError::Missing { path, remedy }
    }

    /// Says what is about to be built, if that takes long enough to notice.
    pub fn announce(
        &self,
        ids: &[TableId],
        reason: &str,
        control: &Control,
    ) -> Result<(), TableError> {
        let missing: Vec<TableId> = ids.iter().copied().filter(|&id| !self.is_stored(id)).collect();
        if missing.is_empty() || !self.may_write {
            return Ok(());
        }
        announce_build(&missing, reason, &self.directory, control)
    }
}

/// Refuses a build that cannot fit in memory before any of it starts, and says what it will cost.
pub(super) fn announce_build(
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

pub(super) fn lock<'a>(
    directory: &'a Directory,
    id: TableId,
    control: &Control,
) -> Result<Lock<'a>, TableError> {
    directory.lock(id, || {
        control.report(Progress::Notice(&format!("waiting for another process to finish {id}")))
    })
}

pub(super) fn is_missing(error: &TableError) -> bool {
    matches!(error, TableError::Io { source, .. } if source.kind() == ErrorKind::NotFound)
}

/// Lets the caller go on to replace a copy that is missing or damaged. Other errors are returned.
pub(super) fn report_damage(error: &TableError, control: &Control) -> Result<(), TableError> {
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

pub(super) fn check_memory(id: TableId, needed: u64) -> Result<(), TableError> {
    match available_memory() {
        available if available < needed => {
            Err(TableError::Memory { name: id.to_string(), needed, available })
        }
        _ => Ok(()),
    }
}

/// Runs `work` as a task that the caller can follow.
pub(super) fn task<T>(name: &str, control: &Control, work: impl FnOnce(Meter) -> T) -> T {
    let report = |done, total| control.report(Progress::Task { name, done, total });
    report(0, 1);
    let result = work(&|done, total| report(done.min(total - 1), total));
    report(1, 1);
    result
}

fn build(id: TableId, control: &Control) -> Result<Vec<u8>, TableError> {
    check_memory(id, generate::cost(id).build_memory)?;
    Ok(task(&format!("building {id}"), control, |meter| generate::build(id, meter)))
}

pub(super) fn build_and_store(
    id: TableId,
    lock: &Lock,
    control: &Control,
) -> Result<(), TableError> {
    let payload = build(id, control)?;
    let (packed, unpacked) =
        rayon::join(|| lock.write(Copy::Packed, &payload), || lock.write(Copy::Unpacked, &payload));
    packed.and(unpacked)
}
