//! Hands out tables: from those already open, from disk, or by building them.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::builder::{announce_build, build, build_and_store, is_missing, lock, report_damage};
use super::files::{Copy, Directory, Table, location};
use super::once_map::Shelf;
use crate::generate;
use crate::puzzle::Size;
use crate::solver::{Control, TableSet};
use crate::table::classes::{ClassLayout, Ranking};
use crate::table::pattern::Pattern;
use crate::table::shapes::Shapes;
use crate::table::{TableError, TableId};

/// A solver that may not write still builds tables up to this size, in memory.
const MOST_BYTES_UNSAVED: u64 = 10_000_000;

pub(crate) struct Supply {
    pub directory: Directory,
    /// Where new files go when `directory` is read-only.
    cache: OnceLock<Option<Directory>>,
    may_write: bool,
    build_threads: Option<usize>,
    announced: Mutex<Vec<TableId>>,
    tables: Shelf<TableId, Table>,
    shapes: Shelf<(Size, usize), Shapes>,
    rankings: Shelf<ClassLayout, Ranking>,
}

impl Supply {
    pub fn new(
        directory: Option<PathBuf>,
        may_write: bool,
        build_threads: Option<usize>,
    ) -> Supply {
        Supply {
            directory: Directory(directory.unwrap_or_else(location::default_directory)),
            cache: OnceLock::new(),
            may_write,
            build_threads,
            announced: Mutex::default(),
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
        self.tables
            .get_or_try(id, || self.open(id, &self.for_building(control)))
            .map(Table::payload)
    }

    fn for_building(&self, control: &Control) -> Control {
        let mut control = control.clone();
        control.threads = self.build_threads;
        control
    }

    pub fn shapes(&self, pattern: Pattern) -> &Shapes {
        let (size, tiles) = (pattern.size, pattern.tile_count());
        self.shapes.get_or_make((size, tiles), || Shapes::new(size, tiles))
    }

    pub fn ranking(&self, layout: ClassLayout) -> &Ranking {
        self.rankings.get_or_make(layout.sorted(), || Ranking::new(layout))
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
        // A table with no file at all was announced together with its companions.
        if self.is_stored(id) {
            announce_build(&[id], "no copy is good", home, control)?;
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
        if !self.may_write {
            return Ok(());
        }
        // Each thread of a batch finds the same tables missing.
        let mut announced = self.announced.lock().unwrap_or_else(PoisonError::into_inner);
        if missing.iter().any(|id| !announced.contains(id)) {
            announce_build(&missing, reason, &self.directory, control)?;
            announced.extend(missing);
        }
        Ok(())
    }
}
