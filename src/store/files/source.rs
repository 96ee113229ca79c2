//! Opens a table's file. One that is missing or damaged is unpacked, or else built.

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::directory::{Copy, Directory, is_missing};
use super::location;
use super::lock::Lock;
use crate::control::{Control, Progress};
use crate::generate;
use crate::store::builder::{self, check_memory, thread_count};
use crate::store::unsaved::Unsaved;
use crate::store::{Source, StoreError, StoreOptions, Table};
use crate::table::{TableError, TableId, megabytes};

pub(crate) struct Files {
    pub(super) directory: Directory,
    /// Where new files go when `directory` is read-only.
    cache: OnceLock<Option<Directory>>,
    may_write: bool,
    pub(super) build_threads: Option<usize>,
    unsaved: Unsaved,
    /// Each thread of a batch finds the same tables missing, and only the first should say so.
    announced: Mutex<Vec<TableId>>,
}

impl Source for Files {
    fn new(options: &StoreOptions) -> Files {
        Files {
            directory: Directory(
                options.directory.clone().unwrap_or_else(location::default_directory),
            ),
            cache: OnceLock::new(),
            may_write: options.may_write,
            build_threads: options.build_threads,
            unsaved: Unsaved::new(options),
            announced: Mutex::default(),
        }
    }

    fn location(&self) -> &Path {
        &self.directory.0
    }

    fn has(&self, id: TableId) -> bool {
        self.directory.has_either(id)
            || self.may_write
                && self.cache().is_some_and(|cache| cache.has_either(id))
                && self.directory.is_read_only()
    }

    fn announce(&self, ids: &[TableId], reason: &str, control: &Control) -> Result<(), TableError> {
        if !self.may_write {
            return self.unsaved.announce(ids, reason, control);
        }
        let mut announced = self.announced.lock().unwrap_or_else(PoisonError::into_inner);
        if ids.iter().any(|id| !announced.contains(id)) {
            self.announce_build(ids, reason, &self.directory, control)?;
            announced.extend(ids);
        }
        Ok(())
    }

    fn open(&self, id: TableId, control: &Control) -> Result<Table, StoreError> {
        let first_error = match self.map(&self.directory, id) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        if !self.may_write {
            return self.open_in_memory(id, first_error, control);
        }
        let lock = match (Lock::take(&self.directory, id, control), self.cache()) {
            (Err(error @ StoreError::Table(_)), Some(cache)) if self.directory.is_read_only() => {
                match Lock::take(cache, id, control) {
                    Err(StoreError::Table(_)) => {
                        return self.open_in_memory(id, first_error, control).map_err(|_| error);
                    }
                    lock => lock?,
                }
            }
            (lock, _) => lock?,
        };
        // Another process may have done the work while this one waited.
        match lock.map() {
            Ok(table) => return Ok(table),
            Err(error) => report_damage(error, control)?,
        }
        self.restore(id, &lock, control)?;
        Ok(lock.map()?)
    }
}

impl Files {
    fn cache(&self) -> Option<&Directory> {
        self.cache.get_or_init(|| location::cache_directory().map(Directory)).as_ref()
    }

    /// Maps an unpacked copy, and remembers a content check so that the next start skips it.
    fn map(&self, directory: &Directory, id: TableId) -> Result<Table, TableError> {
        let homes =
            || std::iter::once(directory).chain(std::iter::once_with(|| self.cache()).flatten());
        let (table, checked) = directory.map(id, homes().filter_map(|home| home.read_stamp(id)))?;
        if let Some(fingerprint) = checked.filter(|_| self.may_write) {
            homes().any(|home| home.write_stamp(id, &fingerprint));
        }
        Ok(table)
    }

    /// Writes the unpacked copy from a packed one, or else builds both.
    fn restore(&self, id: TableId, lock: &Lock, control: &Control) -> Result<(), StoreError> {
        let cache = Some(lock.directory).filter(|home| home.0 != self.directory.0);
        for source in std::iter::once(&self.directory).chain(cache) {
            match lock.unpack_from(source) {
                Ok(()) => return Ok(()),
                Err(error) => report_damage(error, control)?,
            }
        }
        // A table with no file at all was announced together with its companions.
        if self.has(id) {
            self.announce_build(&[id], "no copy is good", lock.directory, control)?;
        }
        lock.write_both(&builder::build(id, self.build_threads, control)?, control)?;
        if let TableId::Classes(_) = id {
            lock.directory.limit_class_tables();
        }
        Ok(())
    }

    fn open_in_memory(
        &self,
        id: TableId,
        unpacked_error: TableError,
        control: &Control,
    ) -> Result<Table, StoreError> {
        let cached =
            self.cache().filter(|_| self.has(id)).and_then(|cache| self.map(cache, id).ok());
        let packed_error = match cached.map_or_else(|| self.directory.unpack_to_memory(id), Ok) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        self.unsaved.open(id, control).map_err(|error| match error {
            StoreError::Table(TableError::Missing { .. }) => {
                let damage = [packed_error, unpacked_error].into_iter().find(|e| !is_missing(e));
                damage.unwrap_or_else(|| self.missing(id)).into()
            }
            other => other,
        })
    }

    pub(super) fn missing(&self, id: TableId) -> TableError {
        TableError::missing(id, self.directory.path(id, Copy::Packed))
    }

    /// Refuses a build that cannot fit in memory before any of it starts, and says what it will take.
    pub(super) fn announce_build(
        &self,
        ids: &[TableId],
        reason: &str,
        directory: &Directory,
        control: &Control,
    ) -> Result<(), TableError> {
        let all_needs: Vec<_> = ids.iter().map(|&id| (id, generate::needs(id))).collect();
        let Some(&(largest, peak)) = all_needs.iter().max_by_key(|(_, needs)| needs.build_memory)
        else {
            return Ok(());
        };
        check_memory(largest, peak.build_memory)?;
        let seconds = all_needs.iter().map(|(_, needs)| needs.core_seconds).sum::<u64>()
            / thread_count(self.build_threads, peak.build_memory) as u64;
        if seconds > 0 {
            control.report(Progress::Notice(&format!(
                "{reason}: building {} in {}, once; this takes about {seconds} s, {} of memory and {} of disk",
                if ids.len() == 1 { "a table".to_owned() } else { format!("{} tables", ids.len()) },
                directory.0.display(),
                megabytes(peak.build_memory),
                megabytes(2 * all_needs.iter().map(|(_, needs)| needs.bytes).sum::<u64>()),
            )));
        }
        Ok(())
    }
}

/// Lets the caller go on to replace a copy that is missing or damaged. Other errors are returned.
pub(super) fn report_damage(error: TableError, control: &Control) -> Result<(), TableError> {
    match error {
        TableError::Damaged { path, cause } => {
            control.report(Progress::Notice(&format!("replacing {}: {cause}", path.display())));
            Ok(())
        }
        _ if is_missing(&error) => Ok(()),
        _ => Err(error),
    }
}
