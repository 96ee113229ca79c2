//! The random choices of annealing, which are the same on every machine.

use std::array::from_fn;

use oorandom::Rand32;

const NOISES: usize = 1 << 10;

pub(super) struct Chance {
    random: Rand32,
    noises: [i32; NOISES],
}

/// Close to the natural logarithm. The system's own differs among systems in its last bit.
fn log(value: f32) -> f32 {
    (value.to_bits() as f32 / (1 << 23) as f32 - 127.0) * std::f32::consts::LN_2
}

/// Exponentially distributed, with a mean of about 1.
fn exponential(random: &mut Rand32) -> f32 {
    -log(random.rand_float() + 1e-9) + 1e-6
}

impl Chance {
    pub fn new(seed: u64) -> Chance {
        let mut random = Rand32::new(seed);
        Chance { noises: from_fn(|_| (256.0 * log(exponential(&mut random))) as i32), random }
    }

    #[inline(always)]
    pub fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.random.rand_u32()) * end as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn happens(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// A change is kept if it costs less than this: the Metropolis rule.
    pub fn allowance(&mut self, temperature: i32) -> i32 {
        1 + (exponential(&mut self.random) * temperature as f32) as i32
    }

    /// Gives Gumbel noise, in 256ths. The least of some costs with such noise added is a choice whose
    /// odds fall exponentially with the cost.
    #[inline(always)]
    pub fn noise(&mut self) -> impl FnMut() -> i32 {
        let (mut at, noises) = (self.below(NOISES), &self.noises);
        move || {
            at += 1;
            noises[at % NOISES]
        }
    }
}
