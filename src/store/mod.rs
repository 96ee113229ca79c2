//! Where tables come from.
//!
//! The solver asks a [`TableStore`], which remembers what is open and gets the rest from a
//! [`Source`]: files where the platform has them, and otherwise a shelf that the host offers.

pub(crate) mod builder;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod files;
mod header;
mod once_map;
#[cfg(target_family = "wasm")]
mod shelf;
mod unsaved;

use std::panic::UnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use twox_hash::XxHash3_64;

#[cfg(not(target_family = "wasm"))]
use self::files::Files as PlatformSource;
use self::once_map::{Borrowed, OnceMap, RecentMap, Slot};
#[cfg(target_family = "wasm")]
use self::shelf::Shelved as PlatformSource;
#[cfg(target_family = "wasm")]
pub use self::shelf::TableShelf;
use crate::control::Control;
use crate::generate::Cancelled;
use crate::puzzle::Size;
use crate::table::classes::{ClassLayout, Ranking};
use crate::table::pattern::Pattern;
use crate::table::pockets::Pockets;
use crate::table::quarters::QuarterRanking;
use crate::table::shapes::Shapes;
use crate::table::{TableError, TableId};

/// A table's payload, mapped or in memory.
pub(crate) type Table = Box<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for StoreError {
    fn from(_: Cancelled) -> StoreError {
        StoreError::Cancelled
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StoreOptions {
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser has no files"))]
    pub directory: Option<PathBuf>,
    #[cfg(target_family = "wasm")]
    pub shelf: Option<std::sync::Arc<dyn TableShelf>>,
    pub may_write: bool,
    pub build_threads: Option<usize>,
}

pub(crate) trait Source {
    fn new(options: &StoreOptions) -> Self;
    /// For messages.
    fn location(&self) -> &Path;
    /// Whether the table can be had without building it.
    fn has(&self, id: TableId) -> bool;
    /// Says that these tables are about to be built, or refuses because they cannot be.
    fn announce(&self, ids: &[TableId], reason: &str, control: &Control) -> Result<(), TableError>;
    /// Builds the table if need be.
    fn open(&self, id: TableId, control: &Control) -> Result<Table, StoreError>;
}

pub(crate) struct TableStore {
    pub source: PlatformSource,
    tables: OnceMap<TableId, Table>,
    hashes: OnceMap<TableId, u64>,
    shapes: OnceMap<(Size, usize), Shapes>,
    /// Each layout of labels has its own of these, so only the latest stay open.
    class_tables: RecentMap<TableId, Table>,
    rankings: RecentMap<ClassLayout, Ranking>,
    quarter_ranking: OnceLock<QuarterRanking>,
    pockets: OnceLock<Pockets>,
}

// A panic leaves each slot either empty or whole.
impl UnwindSafe for TableStore {}

/// Keeps what one call reads open until the call ends.
#[derive(Default)]
pub(crate) struct Loans {
    class_tables: Borrowed<Table>,
    rankings: Borrowed<Ranking>,
}

impl TableStore {
    pub fn new(options: &StoreOptions) -> TableStore {
        TableStore {
            source: PlatformSource::new(options),
            tables: OnceMap::default(),
            hashes: OnceMap::default(),
            shapes: OnceMap::default(),
            class_tables: RecentMap::default(),
            rankings: RecentMap::default(),
            quarter_ranking: OnceLock::new(),
            pockets: OnceLock::new(),
        }
    }

    pub fn is_open(&self, id: TableId) -> bool {
        match id {
            TableId::Classes(_) => self.class_tables.has(&id),
            _ => self.tables.has(&id),
        }
    }

    /// Whether the table can be had without building it.
    pub fn has(&self, id: TableId) -> bool {
        self.is_open(id) || self.source.has(id)
    }

    pub fn table<'a>(
        &'a self,
        id: TableId,
        loans: &'a Loans,
        control: &Control,
    ) -> Result<&'a [u8], StoreError> {
        let slot: &Slot<Table> = match id {
            TableId::Classes(_) => self.class_tables.slot(id, &loans.class_tables),
            _ => self.tables.slot(id),
        };
        let keep_waiting = || Ok(control.check_cancelled()?);
        Ok((**slot.get_or_try(keep_waiting, || self.source.open(id, control))?).as_ref())
    }

    /// Of the table's `payload`, which is read only the first time.
    pub fn hash(&self, id: TableId, payload: &[u8]) -> u64 {
        *self.hashes.slot(id).get_or_make(|| XxHash3_64::oneshot(payload))
    }

    pub fn shapes(&self, pattern: Pattern) -> &Shapes {
        let (size, tiles) = (pattern.size, pattern.tile_count());
        self.shapes.slot((size, tiles)).get_or_make(|| Shapes::new(size, tiles))
    }

    pub fn pockets(&self) -> &Pockets {
        self.pockets.get_or_init(|| Pockets::new(Shapes::new(Size::TWENTY_FOUR, 6)))
    }

    pub fn quarter_ranking(&self) -> &QuarterRanking {
        self.quarter_ranking.get_or_init(QuarterRanking::new)
    }

    pub fn ranking<'a>(&self, layout: ClassLayout, loans: &'a Loans) -> &'a Ranking {
        self.rankings.slot(layout.sorted(), &loans.rankings).get_or_make(|| Ranking::new(layout))
    }
}
