//! The lengths and times of `--quick`, and the times of partial goals. Each board gets a process.

use oorandom::Rand32;
use xxgame::{Board, Goal, Metric, Move, Puzzle, Scrambler, Size};

use crate::boards::{SEED, outside_rows};
use crate::programs::{self, Programs};
use crate::{Options, Result};

/// Each size with its options, and its number of boards a round.
const UNIFORM: [(&str, &str, usize); 20] = [
    ("5x5", "", 40),
    ("6x6", "", 20),
    ("7x7", "", 12),
    ("8x8", "", 5),
    ("10x10", "", 3),
    ("6x12", "", 3),
    ("14x14", "", 2),
    ("25x25", "", 1),
    ("25x25", "--time-limit 3", 2),
    ("50x50", "", 1),
    ("100x100", "", 1),
    ("100x100", "--time-limit 15", 1),
    ("4x200", "", 1),
    ("10x1000", "", 1),
    ("2x5000", "", 1),
    ("2x5000", "--time-limit 0.1", 1),
    ("5x5", "--metric mtm", 20),
    ("7x7", "--metric mtm", 8),
    ("10x10", "--metric mtm", 2),
    ("50x50", "--metric mtm", 1),
];
/// Each file with its size, goal and options, and how many of its boards to take a round.
const PUBLISHED: [(&str, &str, &str, &str, usize); 4] = [
    ("korf-felner-50-5x5.txt", "5x5", "blank-first", "", 50),
    ("cluetrainer-5x5.txt", "5x5", "standard", "--metric mtm", 50),
    ("deepcubea-6x6-found.txt", "6x6", "standard", "", 100),
    ("deepcubea-7x7-found.txt", "7x7", "standard", "", 100),
];
/// Each size with a metric, the number of random moves from a goal with a central blank, and that
/// goal's tiles.
const WALKS: [(&str, Metric, usize, Tiles); 21] = [
    ("30x30", Metric::SingleTile, 200, Tiles::Numbered),
    ("100x100", Metric::SingleTile, 200, Tiles::Numbered),
    ("30x30", Metric::SingleTile, 200, Tiles::Colours(3)),
    ("100x100", Metric::SingleTile, 200, Tiles::Colours(12)),
    ("50x50", Metric::SingleTile, 200, Tiles::HalfOpen),
    ("100x100", Metric::MultiTile, 10, Tiles::Numbered),
    ("100x100", Metric::MultiTile, 80, Tiles::Numbered),
    ("100x100", Metric::MultiTile, 200, Tiles::Numbered),
    ("50x50", Metric::MultiTile, 150, Tiles::Numbered),
    ("30x30", Metric::MultiTile, 200, Tiles::Numbered),
    ("24x24", Metric::MultiTile, 200, Tiles::Numbered),
    ("20x20", Metric::MultiTile, 200, Tiles::Numbered),
    ("18x18", Metric::MultiTile, 200, Tiles::Numbered),
    ("16x16", Metric::MultiTile, 200, Tiles::Numbered),
    ("4x60", Metric::MultiTile, 200, Tiles::Numbered),
    ("2x5000", Metric::MultiTile, 200, Tiles::Numbered),
    ("40x40", Metric::MultiTile, 15, Tiles::Colours(4)),
    ("40x40", Metric::MultiTile, 60, Tiles::Colours(4)),
    ("50x50", Metric::MultiTile, 200, Tiles::Colours(4)),
    ("30x30", Metric::MultiTile, 200, Tiles::Colours(4)),
    ("50x50", Metric::MultiTile, 200, Tiles::HalfOpen),
];

/// Colours and open cells are scattered at random.
#[derive(Clone, Copy, Debug)]
enum Tiles {
    Numbered,
    Colours(u32),
    HalfOpen,
}

/// Each goal with its side, and whether it names the cell in a row and a column.
type Stage = (&'static str, usize, fn(usize, usize) -> bool);
const STAGES: [Stage; 4] = [
    ("first row", 4, |row, _| row == 0),
    ("first row and column", 4, |row, column| row == 0 || column == 0),
    ("first two rows", 4, |row, _| row < 2),
    ("first row", 5, |row, _| row == 0),
];

/// Means over some boards, and the most memory that one took.
#[derive(Default)]
struct Means {
    lengths: Vec<f64>,
    length: f64,
    lower_bound: f64,
    seconds: f64,
    megabytes: u64,
}

pub fn measure(programs: &Programs, options: &Options) -> Result<()> {
    let tables =
        options.release_tables.first().cloned().unwrap_or_else(|| options.scratch.join("quick"));
    let other =
        options.release.clone().map(|directory| Programs { directory, tables: Some(tables) });
    let rounds = options.rounds.get();
    println!("\n{:42} boards      moves lower bound  seconds    MB", "quick solutions");
    let row = |work: String, puzzles: &[Puzzle], words: &str| -> Result<Means> {
        let means = solve_each(programs, puzzles, words)?;
        let (Means { length, lower_bound, seconds, megabytes, .. }, boards) =
            (&means, puzzles.len());
        print!("{work:42} {boards:6} {length:10.1} {lower_bound:11.1} {seconds:8.3} {megabytes:5}");
        Ok(means)
    };
    let compare = |ours: &Means, whose: &str, (length, seconds): (f64, f64)| {
        let (shorter, slower) = (ours.length / length, ours.seconds / seconds);
        print!("  {shorter:.3} of {whose} {length:.1}, in {slower:.2} times its time");
    };
    let beside_the_other = |ours: &Means, puzzles: &[Puzzle], words: &str| -> Result<()> {
        if let Some(other) = &other {
            let theirs = solve_each(other, puzzles, words)?;
            compare(ours, "the other build's", (theirs.length, theirs.seconds));
        }
        Ok(())
    };
    for (size, words, count) in UNIFORM {
        let (puzzles, quick) =
            (uniform(size.parse()?, count * rounds)?, format!("--quick {words}"));
        let ours = row(format!("{size} {words}"), &puzzles, &quick)?;
        beside_the_other(&ours, &puzzles, &quick)?;
        let suits_the_yardstick =
            words.is_empty() && ["5x5", "6x6", "7x7", "10x10"].contains(&size);
        if let Some(command) = options.yardstick.as_ref().filter(|_| suits_the_yardstick) {
            compare(&ours, "the yardstick's", programs::yardstick(command, &puzzles)?);
        }
        println!();
    }
    for (size, metric, moves, tiles) in WALKS {
        let (size, random) = (size.parse()?, &mut Rand32::new(SEED));
        let puzzles = (0..3 * rounds).map(|_| walk(size, metric, moves, tiles, random));
        let (work, words) = (
            format!("{size}, {moves} {metric} from {tiles:?}"),
            format!("--quick --metric {metric}"),
        );
        let lengths = row(work, &puzzles.collect::<Result<Vec<_>>>()?, &words)?.lengths;
        println!("  at most {}", lengths.into_iter().fold(0.0, f64::max));
    }
    for (name, size, goal, words, count) in PUBLISHED {
        let Some(mut rows) = outside_rows(options.data.as_deref(), name)? else {
            println!("skipped: {name}; DATA=dir names a directory that has it");
            continue;
        };
        rows.truncate(count * rounds);
        let (size, quick): (Size, _) = (size.parse()?, format!("--quick {words}"));
        let puzzle = |row: &Vec<u64>| {
            let cells: Vec<_> =
                row[row.len() % size.cells()..].iter().map(|&it| it as u16).collect();
            Ok(Puzzle::new(Board::new(size, &cells)?, Goal::named(goal, size)?)?)
        };
        let puzzles = rows.iter().map(puzzle).collect::<Result<Vec<_>>>()?;
        let ours = row(format!("{name} {words}"), &puzzles, &quick)?;
        if rows[0].len() > size.cells() {
            let theirs = rows.iter().map(|row| row[0]).sum::<u64>() as f64 / rows.len() as f64;
            print!("  {:.3} of the published {theirs:.1}", ours.length / theirs);
            if name.starts_with("deepcubea") {
                catch_up(programs, &puzzles, &ours, &rows)?;
            }
        } else {
            beside_the_other(&ours, &puzzles, &quick)?;
        }
        println!();
    }
    println!("partial goals, optimally");
    for (name, side, is_named) in STAGES {
        let wanted = |cell: usize| is_named(cell / side, cell % side).then_some(cell as u16 + 1);
        let (cells, size): (Vec<_>, _) =
            ((0..side * side).map(wanted).collect(), Size::new(side, side)?);
        let goal = Goal::new(size, &cells)?;
        let stage = |whole: &Puzzle| Ok(Puzzle::new(whole.start().clone(), goal.clone())?);
        let puzzles = uniform(size, 10)?.iter().map(stage).collect::<Result<Vec<_>>>()?;
        row(format!("{size}, {name}"), &puzzles, "")?;
        println!();
    }
    Ok(())
}

/// A bound on the mean at 5 seconds a board, for a fraction of the time that all would take. More
/// time gives no more moves, so only the boards that lose most get it, until the mean is ahead.
fn catch_up(
    programs: &Programs,
    puzzles: &[Puzzle],
    ours: &Means,
    rows: &[Vec<u64>],
) -> Result<()> {
    let loss = |at: usize| ours.lengths[at] - rows[at][0] as f64;
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by(|&one, &other| loss(other).total_cmp(&loss(one)));
    let (mut lost, mut boards) = (order.iter().map(|&at| loss(at)).sum::<f64>(), 0);
    for at in order {
        if lost >= 0.0 {
            let again = solve_each(programs, &puzzles[at..=at], "--quick --time-limit 5")?;
            (lost, boards) = (lost + again.length - ours.lengths[at], boards + 1);
        }
    }
    print!(", and {lost:+} moves in all once {boards} boards get 5 s");
    Ok(())
}

fn uniform(size: Size, count: usize) -> Result<Vec<Puzzle>> {
    let goal = Board::standard(size);
    let mut scrambler = Scrambler::new(&Puzzle::new(goal.clone(), goal)?, SEED);
    Ok((0..count).map(|_| scrambler.deal()).collect())
}

/// No move goes straight back.
fn walk(
    size: Size,
    metric: Metric,
    moves: usize,
    tiles: Tiles,
    random: &mut Rand32,
) -> Result<Puzzle> {
    let mut cells = Board::standard(size).cells().to_vec();
    if let Tiles::Colours(colours) = tiles {
        cells[..size.cells() - 1].fill_with(|| 1 + random.rand_range(0..colours) as u16);
    }
    cells[size.rows() / 2 * size.columns() + size.columns() / 2..].rotate_right(1);
    let goal = Board::new(size, &cells)?;
    let (mut puzzle, mut back) = (Puzzle::new(goal.clone(), goal)?.with_metric(metric), None);
    for _ in 0..moves {
        let onward: Vec<Move> =
            puzzle.legal_moves().filter(|it| Some(it.direction) != back).collect();
        let next = onward[random.rand_range(0..onward.len() as u32) as usize];
        puzzle.play(next);
        back = Some(next.direction.opposite());
    }
    if let Tiles::HalfOpen = tiles {
        let wanted = |&tile: &u16| (tile == 0 || random.rand_range(0..2) == 0).then_some(tile);
        let goal = Goal::new(size, &cells.iter().map(wanted).collect::<Vec<_>>())?;
        puzzle = Puzzle::new(puzzle.start().clone(), goal)?.with_metric(metric);
    }
    Ok(puzzle)
}

fn solve_each(programs: &Programs, puzzles: &[Puzzle], words: &str) -> Result<Means> {
    let (mut means, share) = (Means::default(), (puzzles.len() as f64).recip());
    // The first run builds the small tables that the others find.
    if puzzles[0].start().size().cells() <= 25 {
        programs.solve_any(&puzzles[0], words)?;
    }
    for puzzle in puzzles {
        let (answer, usage) = programs.solve_any(puzzle, words)?;
        let length = answer["length"].as_f64().ok_or("no length")?;
        means.lengths.push(length);
        means.length += share * length;
        means.lower_bound += share * answer["lower_bound"].as_f64().unwrap_or(length);
        means.seconds += share * usage.seconds;
        means.megabytes = means.megabytes.max(usage.peak_megabytes.unwrap_or(0));
    }
    Ok(means)
}
