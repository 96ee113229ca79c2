//! A table's identity. Its name says all that its content depends on.

use std::fmt;

use super::classes::ClassLayout;
use super::pattern::Pattern;
use super::walking::Walking;
use crate::puzzle::{Metric, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TableId {
    Pattern(Pattern),
    /// A tariff table as version 0.1 stored it, without bands.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only files are that old"))]
    Unbanded(Pattern),
    Automaton(Size, Metric),
    /// For 5x5, one that knows longer strings. Both keep the first shortest solution in the
    /// order of moves, so the parts of one pass may use either.
    LongAutomaton,
    Walking(Walking),
    Classes(ClassLayout),
    /// A 4x4 multi-tile class table of distinct tiles, as `lines` arranges it.
    Lines(ClassLayout),
}

impl fmt::Display for TableId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TableId::Pattern(pattern) => {
                write_pattern(out, pattern, if pattern.is_banded() { "-banded" } else { "" })
            }
            TableId::Unbanded(pattern) => write_pattern(out, pattern, ""),
            TableId::Automaton(size, metric) => write!(out, "{size}-{metric}-automaton"),
            TableId::LongAutomaton => out.write_str("5x5-stm-automaton-long"),
            TableId::Walking(Walking { size, blank_row }) => {
                write!(out, "{size}-stm-walking-row{blank_row}")
            }
            TableId::Classes(layout) | TableId::Lines(layout) => {
                let kind = if matches!(self, TableId::Lines(_)) { "lines" } else { "classes" };
                write!(out, "{}-{}-{kind}-", layout.size, layout.metric)?;
                layout.classes().try_for_each(|class| write!(out, "{class}"))?;
                write!(out, "-blank{}", layout.blank)
            }
        }
    }
}

fn write_pattern(out: &mut fmt::Formatter<'_>, pattern: &Pattern, layout: &str) -> fmt::Result {
    let (Pattern { size, tiles, blank, cost_model }, digits) =
        (pattern, pattern.size.cells().div_ceil(4));
    write!(out, "{size}-stm-{cost_model}{layout}-{tiles:0digits$x}-blank{blank}")
}
