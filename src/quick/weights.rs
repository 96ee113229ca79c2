//! The learned weights that rank boards. They only guide the beam, and enter no proof.
//!
//! A cell's *code* tells the way from its tile to that tile's home, clipped to two steps on each
//! axis. A *window* is the codes of 2x2 cells. Each window has a weight, whatever the size of the
//! board. `make networks` trains the files in `weights/`.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use bytemuck::zeroed_box;

use super::layout::Layout;
use crate::puzzle::Metric;

/// The codes of tiles lie below these. A filler is a tile that may end anywhere.
pub(super) const BLANK: u8 = 25;
pub(super) const WALL: u8 = 26;
pub(super) const FILLER: u8 = 27;
/// A window's index has a digit of this base for each code, in reading order.
pub(super) const RADIX: usize = 32;
pub(super) const WINDOWS: usize = RADIX.pow(4);

/// The first rows of the weights for single tiles. A row has a weight for each code, and is chosen
/// by the [`zone`] of the tile's cell, by that of its home, and by the steps from there to the
/// blank's home. The last rows hold the weights by a tile's distances on the two axes.
pub(super) const BY_CELL: usize = 0;
pub(super) const BY_HOME: usize = BY_CELL + 49;
pub(super) const BY_STEPS: usize = BY_HOME + 49;
pub(super) const BY_DISTANCES: usize = BY_STEPS + FARTHEST + 1;
pub(super) const ROWS: usize = BY_DISTANCES + FARTHEST + 1;
/// The longest distance with weights of its own.
pub(super) const FARTHEST: usize = 15;
/// Boards of more cells than this have other files.
pub(super) const SMALL_CELLS: usize = 49;
/// On more cells than this, the weights for multi-tile scrambles do worse than the others.
pub(super) const SCRAMBLED_CELLS: usize = 2_000;

pub(super) struct Weights {
    pub windows: Box<[i8; WINDOWS]>,
    /// Zero from [`ROWS`] on. Any byte is an index, which spares the beam a check.
    pub rows: Box<[[i16; RADIX]; 256]>,
}

impl Weights {
    pub fn trained(metric: Metric, layout: &Layout) -> &'static Weights {
        const FILES: [&[u8]; 4] = [
            include_bytes!("weights/stm-small.bin"),
            include_bytes!("weights/stm-large.bin"),
            include_bytes!("weights/mtm.bin"),
            include_bytes!("weights/mtm-near.bin"),
        ];
        static READ: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];
        let file = match metric {
            Metric::SingleTile => usize::from(layout.region.area() > SMALL_CELLS),
            Metric::MultiTile => 2 + usize::from(layout.is_like_trained_scrambles()),
        };
        READ[file].get_or_init(|| Weights::read(FILES[file], distinct_windows()))
    }

    /// A file has the rows, as little-endian pairs of bytes, and then a byte for each of `windows`.
    pub fn read(file: &[u8], windows: impl Iterator<Item = [u32; 8]>) -> Weights {
        let (rows, rest) = file.split_at(2 * ROWS * RADIX);
        let mut weights = Weights { windows: zeroed_box(), rows: zeroed_box() };
        for (weight, &pair) in weights.rows.as_flattened_mut().iter_mut().zip(rows.as_chunks().0) {
            *weight = i16::from_le_bytes(pair);
        }
        windows.enumerate().for_each(|(at, images)| {
            images.iter().for_each(|&image| weights.windows[image as usize] = rest[at] as i8);
        });
        weights
    }

    /// For a tile so many rows and columns from its home.
    pub fn by_distances(&self, distances: [usize; 2]) -> i32 {
        let [rows, columns] = distances.map(|it| it.min(FARTHEST));
        i32::from(self.rows[BY_DISTANCES + rows][columns]) + beyond_farthest(distances)
    }
}

/// What the steps cost that have no weights of their own.
pub(super) fn beyond_farthest(distances: [usize; 2]) -> i32 {
    distances.iter().map(|it| 300 * it.saturating_sub(FARTHEST) as i32).sum()
}

/// For a tile whose home lies so many rows down and columns to the right.
pub(super) fn code(way: [isize; 2]) -> u8 {
    (5 * way[0].clamp(-2, 2) + way[1].clamp(-2, 2) + 12) as u8
}

/// One of 7x7 zones, which tell apart the three lines next to each wall.
pub(super) fn zone(place: [usize; 2], extent: [usize; 2]) -> usize {
    let band =
        |at: usize, lines| if 2 * at + 1 < lines { at.min(3) } else { 7 - (lines - at).min(4) };
    7 * band(place[0], extent[0]) + band(place[1], extent[1])
}

/// A code after a symmetry, whose bits flip the columns, flip the rows and transpose.
pub(super) fn turned(code: usize, symmetry: usize) -> usize {
    let flipped = |line, bit: usize| if symmetry & bit == 0 { line } else { 4 - line };
    if code >= BLANK.into() {
        return code;
    }
    let (row, column) = (flipped(code / 5, 2), flipped(code % 5, 1));
    if symmetry & 4 == 0 { 5 * row + column } else { 5 * column + row }
}

/// For each code in each corner of a window: its digit in the index of each of the eight images.
static DIGITS: LazyLock<[[[u32; 8]; RADIX]; 4]> = LazyLock::new(|| {
    let digit = |corner: usize, code: usize, symmetry: usize| {
        let flipped = corner ^ (symmetry % 4);
        let corner = if symmetry < 4 { flipped } else { flipped % 2 * 2 + flipped / 2 };
        (turned(code, symmetry) << (15 - 5 * corner)) as u32
    };
    from_fn(|corner| from_fn(|code| from_fn(|symmetry| digit(corner, code, symmetry))))
});

/// The indices of a window's images under the eight symmetries.
pub(super) fn images(codes: [usize; 4]) -> [u32; 8] {
    let digits: [_; 4] = from_fn(|corner| &DIGITS[corner][codes[corner]]);
    from_fn(|symmetry| digits.iter().map(|it| it[symmetry]).sum())
}

/// The images of a window share a weight. This lists each such set once, by its lowest index.
pub(super) fn distinct_windows() -> impl Iterator<Item = [u32; 8]> {
    let codes = || 0..=usize::from(FILLER);
    let pairs = move || codes().flat_map(move |left| codes().map(move |right| [left, right]));
    let windows = pairs().flat_map(move |[a, b]| pairs().map(move |[c, d]| images([a, b, c, d])));
    windows
        .filter(|images| images.iter().fold(true, |is_lowest, &it| is_lowest & (images[0] <= it)))
}
