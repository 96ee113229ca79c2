//! The files of one table directory.
//!
//! Invariant: a file under its final name is whole. Writers hold the table's lock, write to a
//! `.part` file and rename it, so neither a reader nor a crash ever meets half a table.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use super::format::{self, HEADER_BYTES};
use super::stamp;
use crate::sys;
use crate::table::{TableError, TableId};

/// A table's content, mapped or in memory.
pub(crate) enum Table {
    Mapped(Mmap),
    Unpacked(Vec<u8>),
    Built(Vec<u8>),
}

impl Table {
    pub fn payload(&self) -> &[u8] {
        match self {
            Table::Mapped(file) => &file[HEADER_BYTES..],
            Table::Unpacked(file) => &file[HEADER_BYTES..],
            Table::Built(payload) => payload,
        }
    }
}

/// The two forms in which a table is stored. Either is enough to solve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Copy {
    Packed,
    Unpacked,
}

impl Copy {
    pub const BOTH: [Copy; 2] = [Copy::Packed, Copy::Unpacked];
}

#[derive(Clone, Debug)]
pub(crate) struct Directory(pub PathBuf);

/// The right to write one table. The system releases it when the process dies.
pub(crate) struct Lock<'a> {
    directory: &'a Directory,
    id: TableId,
    /// The stamp file doubles as the lock.
    stamp: File,
}

impl Directory {
    pub fn path(&self, id: TableId, copy: Copy) -> PathBuf {
        self.0.join(format!("{id}.{}", if copy == Copy::Packed { "zst" } else { "bin" }))
    }

    fn stamp_path(&self, id: TableId) -> PathBuf {
        self.0.join(format!("{id}.stamp"))
    }

    pub fn has(&self, id: TableId, copy: Copy) -> bool {
        self.path(id, copy).is_file()
    }

    /// Only trying tells: permissions, mount options and access lists all have a say.
    pub fn is_read_only(&self) -> bool {
        let Some(existing) = self.0.ancestors().find(|path| path.is_dir()) else { return false };
        let probe = existing.join(format!(".probe.{}", std::process::id()));
        let tried = File::create(&probe).and_then(|_| fs::remove_file(&probe));
        tried.is_err_and(|error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        })
    }

    /// Opens a plain file only: opening a pipe would wait for ever.
    fn open(&self, id: TableId, copy: Copy) -> Result<(File, fs::Metadata), TableError> {
        let path = self.path(id, copy);
        let open = || {
            if !fs::metadata(&path)?.is_file() {
                return Err(format::Flaw::Foreign.into());
            }
            let file = File::open(&path)?;
            file.metadata().map(|metadata| (file, metadata))
        };
        open().map_err(|error| read_error(&path, error))
    }

    /// Maps the unpacked copy. Its content is hashed unless `stamps` records that this very file
    /// passed before. Also returns the file's fingerprint if it was hashed.
    pub fn map<'a>(
        &self,
        id: TableId,
        stamps: impl IntoIterator<Item = &'a Directory>,
    ) -> Result<(Table, Option<String>), TableError> {
        let (file, metadata) = self.open(id, Copy::Unpacked)?;
        let fingerprint = stamp::fingerprint(&metadata);
        let is_trusted = stamps.into_iter().any(|directory| {
            fs::read(directory.stamp_path(id)).is_ok_and(|stamp| stamp == fingerprint.as_bytes())
        });
        let checked = sys::map_file(&file).and_then(|map| {
            format::check_unpacked(&id.to_string(), &map, is_trusted).map(|()| map)
        });
        let map = checked.map_err(|error| read_error(&self.path(id, Copy::Unpacked), error))?;
        Ok((Table::Mapped(map), (!is_trusted).then_some(fingerprint)))
    }

    /// Records that the file with this fingerprint is good. Failing costs only time.
    pub fn stamp(&self, id: TableId, fingerprint: &str) -> bool {
        fs::create_dir_all(&self.0)
            .and_then(|()| fs::write(self.stamp_path(id), fingerprint))
            .is_ok()
    }

    /// Streams the packed copy to `out`, checking all of it. The outer result is about writing.
    pub fn unpack(&self, id: TableId, out: impl Write) -> io::Result<Result<(), TableError>> {
        let (file, metadata) = match self.open(id, Copy::Packed) {
            Ok(opened) => opened,
            Err(error) => return Ok(Err(error)),
        };
        let read = format::unpack(&id.to_string(), file, metadata.len(), out)?;
        Ok(read.map_err(|error| read_error(&self.path(id, Copy::Packed), error)))
    }

    pub fn unpack_to_memory(&self, id: TableId) -> Result<Table, TableError> {
        let mut file = Vec::new();
        self.unpack(id, &mut file).map_err(|source| io_error(&self.0, source))??;
        Ok(Table::Unpacked(file))
    }

    /// Takes the table's lock, calling `on_wait` first if another process has it, and clears away
    /// what an interrupted writer left.
    pub fn lock(&self, id: TableId, on_wait: impl FnOnce()) -> Result<Lock<'_>, TableError> {
        fs::create_dir_all(&self.0).map_err(|source| io_error(&self.0, source))?;
        let path = self.stamp_path(id);
        let stamp = OpenOptions::new().create(true).write(true).truncate(false).open(&path);
        let stamp = stamp.map_err(|source| io_error(&path, source))?;
        // A file system without locks fails here too. Writers are then kept apart by the names of
        // their part files, and at worst build a table twice.
        if let Err(TryLockError::WouldBlock) = stamp.try_lock() {
            on_wait();
            stamp.lock().map_err(|source| io_error(&path, source))?;
        }
        let prefix = format!("{id}.");
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(&prefix) && name.ends_with(".part") {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Lock { directory: self, id, stamp })
    }
}

impl Lock<'_> {
    pub fn write(&self, copy: Copy, payload: &[u8]) -> Result<(), TableError> {
        let name = self.id.to_string();
        self.publish(copy, |file| match copy {
            Copy::Packed => format::write_packed(&name, payload, file).map(Ok),
            Copy::Unpacked => format::write_unpacked(&name, payload, file).map(Ok),
        })
    }

    pub fn unpack_from(&self, source: &Directory) -> Result<(), TableError> {
        self.publish(Copy::Unpacked, |file| source.unpack(self.id, file))
    }

    fn publish(
        &self,
        copy: Copy,
        fill: impl FnOnce(&File) -> io::Result<Result<(), TableError>>,
    ) -> Result<(), TableError> {
        let path = self.directory.path(self.id, copy);
        let part = path.with_extension(format!("{}.{}.part", copy as u8, std::process::id()));
        let publish = || {
            let file = File::create(&part)?;
            if let Err(error) = fill(&file)? {
                return Ok(Err(error));
            }
            // The stamp vouches for the content, so the content must reach the disk first.
            file.sync_all()?;
            fs::rename(&part, &path)?;
            if copy == Copy::Unpacked {
                self.stamp.set_len(0)?;
                (&self.stamp).write_all(stamp::fingerprint(&file.metadata()?).as_bytes())?;
            }
            Ok(Ok(()))
        };
        let published = publish().unwrap_or_else(|source| Err(io_error(&path, source)));
        published.inspect_err(|_| drop(fs::remove_file(&part)))
    }
}

fn io_error(path: &Path, source: io::Error) -> TableError {
    TableError::Io { path: path.to_owned(), source }
}

/// Errors that do not come from the operating system are about the file's content.
fn read_error(path: &Path, error: io::Error) -> TableError {
    match error.raw_os_error() {
        Some(_) => io_error(path, error),
        None => TableError::Damaged { path: path.to_owned(), cause: error.to_string() },
    }
}
