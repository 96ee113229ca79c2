//! Writing a file so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A path that could be written when it was checked.
pub struct Destination {
    path: PathBuf,
}

impl Destination {
    pub fn new(path: &Path) -> Result<Destination, Failure> {
        let destination = Destination { path: path.to_owned() };
        if !destination.is_stream() {
            destination.draft().map_err(|cause| destination.failure(&cause))?;
        }
        Ok(destination)
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        let written =
            if self.is_stream() { fs::write(&self.path, text) } else { self.replace(text) };
        written.map_err(|cause| self.failure(&cause))
    }

    /// A pipe or a device is written to, never replaced.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        let (mut draft, target) = self.draft()?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    }

    /// An empty file that vanishes unless it is renamed, and the name to give it.
    fn draft(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        // Following links keeps them links.
        let target = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let folder = target.parent().unwrap_or(&target);
        // Unlike `tempfile_in`, this gives the permissions of an ordinary new file.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix(".xxgame-").make_in(folder, create)?;
        if target.try_exists()? {
            // A rename would replace even a file that its owner has protected.
            let old = File::options().write(true).open(&target)?;
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok((draft, target))
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        let path = self.path.display();
        Failure::output(format!("cannot write {path}: {cause}; give -o another place"))
    }
}
