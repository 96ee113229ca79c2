//! Builds, mends and proves many tables at once.

use std::cmp::Reverse;

use super::directory::{Copy, is_missing};
use super::lock::Lock;
use super::source::{Files, report_damage};
use crate::control::Control;
use crate::generate;
use crate::store::builder::{self, check_memory, task, thread_count};
use crate::store::{StoreError, Table};
use crate::sys::available_memory;
use crate::table::{TableError, TableId, megabytes};

impl Files {
    fn absent(&self, ids: &[TableId]) -> Vec<TableId> {
        ids.iter().copied().filter(|&id| !self.directory.has_either(id)).collect()
    }

    /// What building the absent tables needs and this machine lacks, if anything.
    pub fn obstacle_to(&self, ids: &[TableId]) -> Option<String> {
        let all_needs: Vec<_> = self.absent(ids).into_iter().map(generate::needs).collect();
        let memory = all_needs.iter().map(|needs| needs.build_memory).max()?;
        let disk = 2 * all_needs.iter().map(|needs| needs.bytes).sum::<u64>();
        let needs =
            [("memory", memory, available_memory()), ("disk", disk, self.directory.free_space())];
        match needs.into_iter().find(|(_, needed, free)| needed > free) {
            Some((what, needed, free)) => Some(format!(
                "needs {} of {what} and {} is available",
                megabytes(needed),
                megabytes(free)
            )),
            None => self.directory.is_read_only().then(|| "needs a directory to write in".into()),
        }
    }

    /// Makes both copies of each table good. Returns how many tables took any writing.
    pub fn complete(
        &self,
        ids: &[TableId],
        reason: &str,
        control: &Control,
    ) -> Result<usize, StoreError> {
        self.announce_build(&self.absent(ids), reason, &self.directory, control)?;
        ids.iter().map(|&id| self.complete_one(id, control).map(usize::from)).sum()
    }

    fn complete_one(&self, id: TableId, control: &Control) -> Result<bool, StoreError> {
        control.check_cancelled()?;
        // A directory that is complete may be read-only, so a failed lock matters only for writing.
        let (directory, lock) = (&self.directory, Lock::take(&self.directory, id, control));
        let unpacked = match directory.map(id, []) {
            Ok((table, fingerprint)) => {
                lock.iter().zip(fingerprint).for_each(|(lock, good)| _ = lock.write_stamp(&good));
                Some(table)
            }
            Err(error) => report_damage(error, control).map(|()| None)?,
        };
        let is_packed = match directory.check_packed(id) {
            Ok(()) => true,
            Err(error) => report_damage(error, control).map(|()| false)?,
        };
        match (unpacked, is_packed) {
            (Some(_), true) => return Ok(false),
            (Some(table), false) => lock?.write(Copy::Packed, (*table).as_ref())?,
            (None, true) => lock?.unpack_from(directory)?,
            (None, false) => {
                let (lock, threads) = (lock?, control.threads.or(self.build_threads));
                lock.write_both(&builder::build(id, threads, control)?, control)?;
            }
        }
        Ok(true)
    }

    /// Proves every entry of each table, in each copy that is stored. Changes no file.
    pub fn verify(&self, mut ids: Vec<TableId>, control: &Control) -> Result<(), StoreError> {
        // Checksums first: they find ordinary damage in a second.
        for &id in &ids {
            let errors = [self.directory.map(id, []).err(), self.directory.check_packed(id).err()];
            if errors.iter().all(|error| error.as_ref().is_some_and(is_missing)) {
                return Err(self.missing(id).into());
            }
            if let Some(error) = errors.into_iter().flatten().find(|error| !is_missing(error)) {
                return Err(error.into());
            }
        }
        ids.iter().try_for_each(|&id| check_memory(id, generate::needs(id).proof_memory))?;
        // The allocator keeps some of what a proof frees, so the largest goes first.
        ids.sort_by_cached_key(|&id| Reverse(generate::needs(id).proof_memory));
        ids.into_iter().try_for_each(|id| self.prove(id, control))
    }

    fn prove(&self, id: TableId, control: &Control) -> Result<(), StoreError> {
        let (directory, mut proven) = (&self.directory, None::<Table>);
        let memory = generate::needs(id).proof_memory;
        let threads = thread_count(control.threads.or(self.build_threads), memory);
        for copy in [Copy::Unpacked, Copy::Packed].into_iter().filter(|&c| directory.has(id, c)) {
            let table = match copy {
                Copy::Unpacked => directory.map(id, [])?.0,
                Copy::Packed => directory.unpack_to_memory(id)?,
            };
            let payload = (*table).as_ref();
            let is_right = match &proven {
                Some(proven) => (**proven).as_ref() == payload,
                None => task(&format!("proving {id}"), threads, control, |meter| {
                    generate::prove(id, payload, meter)
                })?,
            };
            if !is_right {
                let cause = "an entry is wrong, though the checksum matches".to_owned();
                return Err(TableError::Damaged { path: directory.path(id, copy), cause }.into());
            }
            proven = Some(table);
        }
        Ok(())
    }
}
