//! A small learned correction to a board's score. It only ranks boards, and enters no proof.
//!
//! Each tile on each cell adds a row of weights to the hidden sums, so a move changes them by two
//! rows. The blank's cell chooses the biases and the output weights. All arithmetic is on integers,
//! so every processor gives the same scores. `make networks` trains the files in `networks/`.

/// The number of hidden sums.
pub(super) const HIDDEN: usize = 128;

/// In 64ths.
pub(super) type Sums = [i16; HIDDEN];

/// Each for square boards of this side, and for what fits in their bottom right corner.
const FILES: [(usize, &[u8]); 3] = [
    (5, include_bytes!("networks/5.bin")),
    (6, include_bytes!("networks/6.bin")),
    (7, include_bytes!("networks/7.bin")),
];

/// A file holds the fields in this order, with 16-bit numbers in little-endian form.
pub(super) struct Network<'a> {
    pub side: usize,
    /// By tile and cell, the blank left out.
    pub inputs: &'a [[i8; HIDDEN]],
    /// By the blank's cell.
    pub biases: Vec<Sums>,
    pub outputs: Vec<Sums>,
    /// By tile and cell: the part of the score that is a plain sum, in 256ths of a move.
    pub costs: Vec<i32>,
    pub conflict_cost: i32,
}

impl<'a> Network<'a> {
    /// The smallest that has room for so many rows and columns.
    pub fn fitting([rows, columns]: [usize; 2]) -> Option<Network<'static>> {
        let &(side, bytes) = FILES.iter().find(|&&(side, _)| rows.max(columns) <= side)?;
        Some(Network::from_bytes(side, bytes))
    }

    pub fn from_bytes(side: usize, bytes: &'a [u8]) -> Network<'a> {
        let cells = side * side;
        let (inputs, rest) = bytes.split_at((cells - 1) * cells * HIDDEN);
        let numbers: Vec<_> =
            rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (rows, costs) = numbers.split_at(2 * cells * HIDDEN);
        let (biases, outputs) = rows.as_chunks().0.split_at(cells);
        Network {
            side,
            inputs: bytemuck::cast_slice(inputs).as_chunks().0,
            biases: biases.to_vec(),
            outputs: outputs.to_vec(),
            costs: costs[..cells * cells].iter().map(|&cost| cost.into()).collect(),
            conflict_cost: costs[cells * cells].into(),
        }
    }

    #[inline(always)]
    fn row(&self, tile: usize, cell: usize) -> &[i8; HIDDEN] {
        &self.inputs[tile * self.side * self.side + cell]
    }

    /// For the tile on each cell, where the blank is the highest.
    #[inline(always)]
    pub fn sums(&self, tiles: &[u16]) -> Sums {
        let mut sums = [0; HIDDEN];
        for (cell, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) + 1 < tiles.len() {
                let row = self.row(tile.into(), cell);
                (0..HIDDEN).for_each(|unit| sums[unit] += i16::from(row[unit]));
            }
        }
        sums
    }

    #[inline(always)]
    pub fn slide(&self, sums: &Sums, tile: usize, from: usize, to: usize) -> Sums {
        let (old, new, mut after) = (self.row(tile, from), self.row(tile, to), [0; HIDDEN]);
        for unit in 0..HIDDEN {
            after[unit] = sums[unit] - i16::from(old[unit]) + i16::from(new[unit]);
        }
        after
    }

    /// The weighted squares of the clipped sums, in 256ths of a move.
    #[inline(always)]
    pub fn correction(&self, sums: &Sums, blank: usize) -> i32 {
        let (biases, outputs, mut total) = (&self.biases[blank], &self.outputs[blank], 0);
        for unit in 0..HIDDEN {
            // An output weight is at most 127, so the first product fits in 16 bits.
            let active = (sums[unit] + biases[unit]).clamp(0, 255);
            total += i32::from(active * outputs[unit]) * i32::from(active);
        }
        total >> 10
    }
}
