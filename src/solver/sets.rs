//! Builds, proves, lists and prunes whole sets of tables.

use std::path::Path;

use super::{Error, Solver};
use crate::control::{Control, Progress};
use crate::generate;
use crate::store::Source;
use crate::store::files::Pruned;
use crate::table::catalog::{MIRROR_SPLIT, Split, distinct};
use crate::table::sets::{Extra, Form};
use crate::table::{TableId, TableSet};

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
    /// Whether the set serves without a build, if only in the weaker form that version 0.1 or a
    /// small machine builds. Says nothing about the files' content.
    pub is_built: bool,
    /// Whether every table of the whole set has a file.
    pub is_complete: bool,
}

impl Solver {
    /// Where this solver keeps its tables.
    pub fn table_directory(&self) -> &Path {
        self.store.source.location()
    }

    /// What a set takes, and whether it is built.
    pub fn set_info(&self, set: TableSet) -> SetInfo {
        let ids = set.tables();
        let all_needs: Vec<_> = ids.iter().map(|&id| generate::needs(id)).collect();
        SetInfo {
            bytes: all_needs.iter().map(|needs| needs.bytes).sum(),
            build_memory: all_needs.iter().map(|needs| needs.build_memory).max().unwrap_or(0),
            verify_memory: all_needs.iter().map(|needs| needs.proof_memory).max().unwrap_or(0),
            is_built: self.stored_form(set).is_some(),
            is_complete: self.has_all(&ids),
        }
    }

    /// The 4x4 set that solving reads if none is named.
    pub fn set_in_use(&self) -> TableSet {
        if self.has_any_of(MIRROR_SPLIT) { TableSet::Large } else { TableSet::Default }
    }

    /// Writes both copies of every table of a set, keeping those whose checksums are good.
    /// Returns how many tables it wrote. Where [`TableSet::Default`] does not fit, it builds
    /// [`TableSet::Basic`], and a notice says why.
    pub fn build_tables(&self, set: TableSet, control: &Control) -> Result<usize, Error> {
        let ids = set.tables_with(self.form_to_build(set, control));
        Ok(self.store.source.complete(&ids, &format!("the set `{set}`"), control)?)
    }

    /// Proves every entry of a set, in each form and copy that is stored. Changes no file.
    pub fn verify_tables(&self, set: TableSet, control: &Control) -> Result<(), Error> {
        // A split with some of its tables must have them all, and a set some form.
        let forms = set.forms();
        let is_begun =
            |extra: &Extra| matches!(*extra, Extra::Split(split) if self.has_any_of(split));
        let begun = forms.concat().into_iter().filter(is_begun);
        let least = self.stored_form(set).or(forms.iter().copied().find(|form| form.is_empty()));
        let extras = distinct(least.unwrap_or(forms[0]).iter().copied().chain(begun));
        // A solve builds only the tables that it needs.
        let stored = set.tables_of_any_form().into_iter().filter(|&id| self.store.has(id));
        let ids = distinct(set.tables_with(&extras).into_iter().chain(stored));
        Ok(self.store.source.verify(ids, control)?)
    }

    /// Deletes the tables that belong to no set, and the leftovers of killed builds. The tables of
    /// version 0.1 stay until newer ones have replaced them.
    pub fn prune_tables(&self) -> Result<Pruned, Error> {
        let mut kept: Vec<_> = TableSet::ALL.iter().flat_map(|set| set.tables()).collect();
        for set in [TableSet::Default, TableSet::MultiTile] {
            if !self.has_all(&set.tables()) {
                kept.extend(set.tables_of_any_form());
            }
        }
        Ok(self.store.source.prune(&kept)?)
    }

    /// Names the next stronger 4x4 set, once, if this machine can build it.
    pub(super) fn suggest_stronger_tables(&self, control: &Control) {
        if self.has_met_slow_board.set(()).is_err() {
            return;
        }
        let mut sets = [TableSet::Default, TableSet::Large].into_iter();
        let next = sets.find(|set| !self.has_all(&set.tables()));
        if let Some(set) = next.filter(|set| self.store.source.obstacle_to(&set.tables()).is_none())
        {
            control.report(Progress::StrongerTablesFit { set });
        }
    }

    fn has_any_of(&self, split: Split) -> bool {
        split.tables().any(|id| self.store.has(id))
    }

    fn has_all(&self, ids: &[TableId]) -> bool {
        ids.iter().all(|&id| self.store.has(id))
    }

    /// The strongest form of the set that needs no build.
    fn stored_form(&self, set: TableSet) -> Option<Form> {
        set.forms().iter().copied().find(|form| self.has_all(&set.tables_with(form)))
    }

    /// The whole set, unless that does not fit and a weaker form will do.
    fn form_to_build(&self, set: TableSet, control: &Control) -> Form {
        let whole = set.forms()[0];
        let basic = (set == TableSet::Default).then_some(&[][..]);
        if let Some(weaker) = self.stored_form(set).or(basic).filter(|&form| form != whole)
            && let Some(obstacle) = self.store.source.obstacle_to(&set.tables())
        {
            let choice =
                if Some(weaker) == basic { "the set `basic`" } else { "the tables at hand" };
            control.report(Progress::Notice(&format!(
                "the whole set `{set}` {obstacle}; choosing {choice}, with which hard boards take longer"
            )));
            return weaker;
        }
        whole
    }
}
