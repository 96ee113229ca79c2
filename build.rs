//! Hashes the library's sources, so that a search and its workers can tell that they are one build.
//! Also writes the one table that is compiled in.

#[path = "tools/build/shape_words.rs"]
mod shape_words;

use std::path::Path;
use std::{env, fs, io};

/// FNV-1a, which unlike the standard hasher is the same with every compiler.
fn hash_tree(path: &Path, mut hash: u64) -> io::Result<u64> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_fold(hash, |hash, path| hash_tree(path, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs" || extension == "txt") {
        // A checkout on Windows may have other line ends.
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    Ok(hash)
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let hash = hash_tree(Path::new("src"), 0xcbf2_9ce4_8422_2325)?;
    println!("cargo::rustc-env=XXGAME_SOURCE_HASH={hash:016x}");
    let folder = env::var_os("OUT_DIR").expect("cargo runs this");
    fs::write(Path::new(&folder).join("shape-words"), shape_words::shape_words())
}
