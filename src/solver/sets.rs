//! Builds, proves and lists whole sets of tables.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use super::{Control, Error, Solver, TableSet};
use crate::generate;
use crate::puzzle::{Board, Metric, Size};
use crate::store::builder::{
    announce_build, build_and_store, check_memory, is_missing, lock, report_damage, task,
};
use crate::store::files::{Copy, Directory, Table};
use crate::table::catalog::{self, BASIC_SPLIT, HALVES_SPLIT, distinct};
use crate::table::{TableError, TableId};

/// What a table set takes, and whether it is there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SetInfo {
    /// The size of the unpacked tables. The compressed copies take nearly as much again.
    pub bytes: u64,
    /// The memory that building takes.
    pub build_memory: u64,
    /// The memory that verifying takes.
    pub verify_memory: u64,
    /// Whether every table has a file. Says nothing about their content.
    pub is_built: bool,
}

impl TableSet {
    /// Every set.
    pub const ALL: &[TableSet] =
        &[Self::Default, Self::Large, Self::MultiTile, Self::FiveByFive, Self::Basic];

    pub(super) fn puzzle_kind(self) -> (Size, Metric) {
        match self {
            TableSet::Basic | TableSet::Default | TableSet::Large => {
                (Size::FIFTEEN, Metric::SingleTile)
            }
            TableSet::MultiTile => (Size::FIFTEEN, Metric::MultiTile),
            TableSet::FiveByFive => (Size::TWENTY_FOUR, Metric::SingleTile),
        }
    }

    /// The tables that the 4x4 kernel reads. The large set includes the default one.
    pub(super) fn fifteen_tables(self) -> Vec<TableId> {
        match self {
            TableSet::Large => catalog::split_tables(&[BASIC_SPLIT, HALVES_SPLIT]),
            _ => catalog::split_tables(&[BASIC_SPLIT]),
        }
    }

    /// The tables for every cell of the goal's blank.
    pub(crate) fn tables(self) -> Vec<TableId> {
        let (size, metric) = self.puzzle_kind();
        let mut ids = vec![TableId::Automaton(size, metric)];
        for blank in 0..size.cells() {
            let goal =
                Board::from_fn(size, |cell| ((cell + size.cells() - blank) % size.cells()) as u8);
            match self {
                TableSet::Basic | TableSet::Default | TableSet::Large => {
                    ids.extend(
                        catalog::walking_views(size, blank).map(|view| TableId::Walking(view.0)),
                    );
                    ids.extend(self.fifteen_tables());
                }
                TableSet::MultiTile => {
                    ids.extend(
                        catalog::line_views(&goal)
                            .concat()
                            .iter()
                            .map(|view| TableId::Classes(view.layout)),
                    );
                }
                TableSet::FiveByFive => {
                    ids.extend(
                        catalog::partitions(size, blank)
                            .concat()
                            .iter()
                            .map(|part| TableId::Pattern(part.pattern)),
                    );
                }
            }
        }
        distinct(ids)
    }
}

impl Solver {
    /// Where this solver keeps its tables.
    pub fn table_directory(&self) -> &Path {
        &self.supply.directory.0
    }

    /// What a set takes, and whether it is built.
    pub fn set_info(&self, set: TableSet) -> SetInfo {
        let ids = set.tables();
        let costs: Vec<_> = ids.iter().map(|&id| generate::cost(id)).collect();
        SetInfo {
            bytes: costs.iter().map(|cost| cost.bytes).sum(),
            build_memory: costs.iter().map(|cost| cost.build_memory).max().unwrap_or(0),
            verify_memory: costs.iter().map(|cost| cost.proof_memory).max().unwrap_or(0),
            is_built: ids.iter().all(|&id| self.supply.is_stored(id)),
        }
    }

    /// Writes both copies of every table of a set, keeping those whose checksums are good.
    /// Returns how many tables it wrote.
    pub fn build_tables(&self, set: TableSet, control: &Control) -> Result<usize, Error> {
        let (directory, ids) = (&self.supply.directory, set.tables());
        let absent: Vec<_> = ids
            .iter()
            .copied()
            .filter(|&id| !Copy::BOTH.iter().any(|&copy| directory.has(id, copy)))
            .collect();
        announce_build(&absent, &format!("the set `{set}`"), directory, control)?;
        let mut written = 0;
        for id in ids {
            written += usize::from(complete(directory, id, control)?);
        }
        Ok(written)
    }

    /// Proves every entry of a set, in each copy that is stored. Changes no file.
    pub fn verify_tables(&self, set: TableSet, control: &Control) -> Result<(), Error> {
        let (directory, mut ids) = (&self.supply.directory, set.tables());
        // Checksums first: they find ordinary damage in a second.
        for &id in &ids {
            let errors = [directory.map(id, []).err(), check_packed(directory, id).err()];
            if errors.iter().all(|error| error.as_ref().is_some_and(is_missing)) {
                return Err(self.supply.missing(id).into());
            }
            if let Some(error) = errors.into_iter().flatten().find(|error| !is_missing(error)) {
                return Err(error.into());
            }
            check_memory(id, generate::cost(id).proof_memory)?;
        }
        // The allocator keeps some of what a proof frees, so the largest goes first.
        ids.sort_by_cached_key(|&id| Reverse(generate::cost(id).proof_memory));
        for id in ids {
            let mut proven: Option<Table> = None;
            for copy in
                [Copy::Unpacked, Copy::Packed].into_iter().filter(|&copy| directory.has(id, copy))
            {
                let table = match copy {
                    Copy::Unpacked => directory.map(id, [])?.0,
                    Copy::Packed => directory.unpack_to_memory(id)?,
                };
                let is_right = match &proven {
                    Some(proven) => proven.payload() == table.payload(),
                    None => task(&format!("proving {id}"), control, |meter| {
                        generate::prove(id, table.payload(), meter)
                    }),
                };
                if !is_right {
                    let cause = "an entry is wrong, though the checksum matches".to_owned();
                    return Err(
                        TableError::Damaged { path: directory.path(id, copy), cause }.into()
                    );
                }
                proven = Some(table);
            }
        }
        Ok(())
    }
}

fn check_packed(directory: &Directory, id: TableId) -> Result<(), TableError> {
    directory.unpack(id, io::sink()).unwrap_or(Ok(()))
}

/// Makes both copies of one table good, and says whether that took any writing.
fn complete(directory: &Directory, id: TableId, control: &Control) -> Result<bool, TableError> {
    let lock = lock(directory, id, control);
    let (unpacked, packed) = (directory.map(id, []), check_packed(directory, id));
    for error in [unpacked.as_ref().err(), packed.as_ref().err()].into_iter().flatten() {
        report_damage(error, control)?;
    }
    match (unpacked, packed) {
        (Ok((_, checked)), Ok(())) => {
            checked.inspect(|fingerprint| _ = directory.stamp(id, fingerprint));
            return Ok(false);
        }
        (Ok((table, _)), Err(_)) => lock?.write(Copy::Packed, table.payload())?,
        (Err(_), Ok(())) => lock?.unpack_from(directory)?,
        (Err(_), Err(_)) => build_and_store(id, &lock?, control)?,
    }
    Ok(true)
}
