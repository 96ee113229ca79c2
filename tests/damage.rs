//! Bits that change on disk without a write, so that a table's stamp still vouches for it.
#![cfg(all(unix, feature = "cli"))]

mod common;

use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use common::boards::{length, solved, solver, stirred, uniform};
use common::site::{SEVEN_TILES, Site};
use xxgame::{Config, Control, Heuristic, Metric, Progress, Puzzle, Size, Solver, TableSet};

/// Gives the site its own copy of a table, changes some bytes of that, and stamps it as sound.
fn damage(site: &Site, name: &str, bytes: Range<u64>, change: fn(u8) -> u8) -> PathBuf {
    let (path, own) = (site.tables().join(format!("{name}.bin")), site.tables().join("own"));
    fs::copy(&path, &own).unwrap();
    fs::rename(own, &path).unwrap();
    let (file, mut part) =
        (File::options().read(true).write(true).open(&path).unwrap(), Vec::new());
    part.resize((bytes.end - bytes.start) as usize, 0);
    file.read_exact_at(&mut part, bytes.start).unwrap();
    file.write_all_at(&part.into_iter().map(change).collect::<Vec<_>>(), bytes.start).unwrap();
    let it = file.metadata().unwrap();
    let modified = i128::from(it.mtime()) * 1_000_000_000 + i128::from(it.mtime_nsec());
    let stamp =
        format!("{} {modified} {} {}.{:09}\n", it.len(), it.ino(), it.ctime(), it.ctime_nsec());
    fs::write(path.with_extension("stamp"), stamp).unwrap();
    path
}

/// The lengths that `solver` gives, and its notices.
fn answers(solver: &Solver, puzzles: &[Puzzle]) -> (Vec<usize>, String) {
    let notices = Arc::new(Mutex::new(String::new()));
    let heard = notices.clone();
    let control = Control::new().threads(1).on_progress(move |progress| {
        if let Progress::Notice(notice) = progress {
            heard.lock().unwrap().push_str(notice);
        }
    });
    let solve = |puzzle| solver.distance(puzzle, &control).unwrap() as usize;
    (puzzles.iter().map(solve).collect(), notices.lock().unwrap().clone())
}

fn basic_solver(site: &Site) -> Solver {
    solver(Config::new().tables(site.tables()).set(TableSet::Basic))
}

fn random_boards(count: usize) -> (Vec<Puzzle>, Vec<usize>) {
    let puzzles = uniform(&solved(Size::FIFTEEN, 15), count);
    let lengths = answers(&solver(Config::new()), &puzzles).0;
    (puzzles, lengths)
}

#[test]
fn a_small_table_is_hashed_whenever_it_is_opened() {
    let (puzzles, lengths) = random_boards(100);
    let site = Site::with_basic_set();
    damage(&site, "4x4-stm-automaton", 8192..12_288, |_| 0);
    let (found, notices) = answers(&basic_solver(&site), &puzzles);
    assert!(found == lengths && notices.contains("replacing"), "{notices}");
}

#[test]
fn a_lookup_that_meets_zeros_leads_to_the_right_answer_and_a_sound_table() {
    let (site, (puzzles, lengths)) = (Site::with_basic_set(), random_boards(40));
    let (sound, mut noticed) = (fs::read(site.seven_tiles("bin")).unwrap(), 0);
    // A solver for each board, as when each has a process of its own.
    for (puzzle, length) in puzzles.into_iter().zip(lengths) {
        let path = damage(&site, SEVEN_TILES, 9_000_000..10_000_000, |_| 0);
        let (found, notices) = answers(&basic_solver(&site), &[puzzle]);
        assert_eq!(found, [length]);
        if notices.contains("is damaged") {
            assert!(!notices.contains("in doubt") && fs::read(path).unwrap() == sound);
            noticed += 1;
        }
    }
    assert!(noticed > 10, "{noticed}");
}

#[test]
fn no_kernel_answers_from_a_zeroed_megabyte() {
    let five = stirred(&solved("5x5".parse().unwrap(), 24), 70, &mut oorandom::Rand32::new(1));
    let multi_tile =
        uniform(&solved(Size::FIFTEEN, 15).with_metric(Metric::MultiTile), 1).remove(0);
    let general = uniform(&solved("3x5".parse().unwrap(), 14), 1).remove(0);
    for (puzzle, kind) in [(five, "5x5-stm"), (multi_tile, "4x4-mtm"), (general, "5x3-stm")] {
        let (usual, site) = (Config::new().heuristic(Heuristic::Pattern), Site::empty());
        let shortest = length(&solver(usual.clone()), &puzzle, 1);
        // From class tables, which other tests may have left, a solver would make sound line tables.
        site.link(|name| {
            name.starts_with(kind) && name.ends_with(".bin") && !name.contains("classes")
        });
        // This stamps the tables that the puzzle reads.
        let own = usual.tables(site.tables());
        assert_eq!(length(&solver(own.clone()), &puzzle, 1), shortest);
        let read = site.files(".stamp").into_iter().map(|path| path.with_extension("bin"));
        for path in read.filter(|path| path.metadata().unwrap().len() > 2_000_000).take(2) {
            damage(&site, path.file_stem().unwrap().to_str().unwrap(), 500_000..1_500_000, |_| 0);
        }
        // A solver that only reads cannot mend them.
        let outcome = Solver::new(own).unwrap().distance(&puzzle, &Control::new().threads(1));
        assert!(outcome.unwrap_err().to_string().contains("is damaged"), "{kind}");
    }
}

#[test]
fn a_contradiction_mends_the_table_and_casts_doubt_on_earlier_answers() {
    let (site, (puzzles, lengths)) = (Site::with_basic_set(), random_boards(20));
    let sound = fs::read(site.seven_tiles("bin")).unwrap();
    let path = damage(&site, SEVEN_TILES, 128..sound.len() as u64, |byte| byte ^ 0x5a | 1);
    let boards: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    fs::write(site.0.path().join("boards"), format!("1 2/X 3\n{boards}")).unwrap();
    let expected: String = lengths.iter().map(|length| format!("{length}\n")).collect();
    site.run("\"$XXGAME\" -solve --threads 1 --batch boards | cut -d ' ' -f 1")
        .is(0, &format!("1\n{expected}"))
        .says("earlier answers of this run are in doubt");
    assert!(fs::read(path).unwrap() == sound);
}

#[test]
fn damage_that_no_lookup_shows_is_found_by_a_long_batch_and_before_a_save() {
    let (site, flip) = (Site::with_basic_set(), |byte| byte ^ 0x10 | 1);
    let (puzzles, sound) = (random_boards(200).0, fs::read(site.seven_tiles("bin")).unwrap());
    let last_bytes = sound.len() as u64 - 2..sound.len() as u64;
    let path = damage(&site, SEVEN_TILES, last_bytes.clone(), flip);
    let (solver, started) = (basic_solver(&site), std::time::Instant::now());
    while !answers(&solver, &puzzles).1.contains("is damaged") {
        assert!(started.elapsed().as_secs() < 120, "the tables are never hashed");
    }
    assert!(fs::read(&path).unwrap() == sound);

    damage(&site, SEVEN_TILES, last_bytes, flip);
    let solve = format!("\"$XXGAME\" -solve '{}'", puzzles[0]);
    assert_eq!(site.run(&solve).err, "", "a short solve trusts the stamp");
    site.run(&format!("{solve} --checkpoint saved")).says("is damaged");
    assert!(fs::read(path).unwrap() == sound);
}
