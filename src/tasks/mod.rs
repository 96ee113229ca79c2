//! Jobs that are built on the solver: scrambles, reviews of a person's moves, and the census.

mod any_review;
mod any_scramble;
mod census;
mod layers;
mod review;
mod scramble;

pub use any_review::AnyReview;
pub use any_scramble::AnyScrambler;
pub use census::Census;
pub use review::{Mistake, Review};
pub use scramble::Scrambler;
