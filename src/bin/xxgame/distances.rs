//! The value of `--distance`: one distance, or a range to spread boards over.

use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub struct Distances {
    least: u32,
    most: u32,
}

impl Distances {
    /// The distance of each of `count` boards. They rise in even steps from one end to the other,
    /// so no distance has two boards more than another. A lone board gets a distance by its `seed`.
    pub fn spread(self, count: u64, seed: u64) -> impl Iterator<Item = u32> {
        let span = u128::from(self.most - self.least);
        (0..u128::from(count)).map(move |index| {
            let offset = match u128::from(count) {
                1 => u128::from(seed) % (span + 1),
                count if count > span => index * (span + 1) / count,
                count => (index * span + (count - 1) / 2) / (count - 1),
            };
            self.least + offset as u32
        })
    }
}

impl FromStr for Distances {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Distances, &'static str> {
        let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Distances { least, most }),
            _ => Err("give a number of moves, such as 20, or a rising range, such as 10-30"),
        }
    }
}
