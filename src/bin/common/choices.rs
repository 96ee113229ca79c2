//! Parsers for the options that take one of a few names, for both programs.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use xxgame::Metric;

pub fn names<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn metrics() -> impl TypedValueParser<Value = Metric> {
    names(&["stm", "mtm"])
}
