//! The report of `--stats`.

use std::time::Duration;

use xxgame::Stats;

/// Milliseconds, to the microsecond.
pub fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// For one board: a figure a line.
pub fn table(stats: &Stats) -> String {
    let mut lines = vec![
        format!("method: {}", stats.method),
        format!("root estimate: {}", stats.root_estimate),
    ];
    lines.extend(
        stats.iterations.iter().map(|step| format!("bound {}: {} nodes", step.bound, step.nodes)),
    );
    lines.push(format!("nodes: {}", stats.nodes));
    lines.push(format!("search time: {:.3} ms", millis(stats.search_time)));
    lines.push(format!("load time: {:.3} ms", millis(stats.load_time)));
    lines.join("\n")
}

/// For a board of a batch: the same on one line.
pub fn line(stats: &Stats) -> String {
    table(stats).replace('\n', "; ")
}

/// For work that is more than one search.
pub fn summary(count: u64, what: &str, time: Duration) -> String {
    format!("{what}: {count}\ntotal time: {:.3} ms", millis(time))
}
