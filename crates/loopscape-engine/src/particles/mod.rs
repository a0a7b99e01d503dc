//! What snow and its kin share: who is alive at a given time, and how small things are drawn.

mod dots;
mod population;

pub use dots::{Dot, Dots, Shape};
pub use population::{BATCH, Batch, Lifetime, Population};
