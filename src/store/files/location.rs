//! Where tables are kept.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// The first of `$XXGAME_TABLES`, `tables/` of the checkout that the program runs from or in, and
/// the user's cache.
pub(crate) fn default_directory() -> PathBuf {
    let chosen = env::var_os("XXGAME_TABLES").filter(|path| !path.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| checkout_tables(&env::current_exe().ok()?))
        .or_else(|| checkout_tables(&env::current_dir().ok()?))
        .or_else(cache_directory)
        .unwrap_or_else(|| "tables".into())
}

pub(crate) fn cache_directory() -> Option<PathBuf> {
    let strategy = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(strategy.cache_dir().join("xxgame"))
}

/// Other projects have a `tables/` too, so the checkout is known by its table builder.
fn checkout_tables(inside: &Path) -> Option<PathBuf> {
    let root = inside.ancestors().find(|root| root.join("tools/gen-tables").is_dir())?;
    Some(root.join("tables"))
}
