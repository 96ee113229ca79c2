//! Addresses of table bytes that vector code may compute and safe code may read.
//!
//! Invariant: an [`Address`] is that of a byte which is borrowed for `'a`.

use std::marker::PhantomData;
use std::ptr;

/// Two tables that one vector of offsets refers to.
#[derive(Clone, Copy)]
pub(crate) struct TablePair<'a> {
    pub(super) starts: [Address<'a>; 2],
    /// The largest offset in each. Larger ones are cut down to it.
    pub(super) lasts: [u32; 2],
}

impl<'a> TablePair<'a> {
    pub fn new(tables: [&'a [u8]; 2]) -> TablePair<'a> {
        let tables = tables.map(|table| if table.is_empty() { &[0] } else { table });
        TablePair {
            starts: tables.map(|table| Address(table.as_ptr().expose_provenance(), PhantomData)),
            lasts: tables.map(|table| u32::try_from(table.len() - 1).unwrap_or(u32::MAX)),
        }
    }

    #[inline(always)]
    pub fn address(&self, is_second: bool, offset: u32) -> Address<'a> {
        let table = usize::from(is_second);
        Address(self.starts[table].0 + offset.min(self.lasts[table]) as usize, PhantomData)
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Address<'a>(pub(super) usize, PhantomData<&'a u8>);

impl<'a> Address<'a> {
    /// Some byte that is always at hand.
    pub fn idle() -> Address<'a> {
        Address(ptr::from_ref::<u8>(&0).expose_provenance(), PhantomData)
    }

    #[inline(always)]
    pub fn byte(self) -> &'a u8 {
        // SAFETY: the invariant above; the provenance of each table was exposed.
        unsafe { &*ptr::with_exposed_provenance(self.0) }
    }
}
