//! What snow, rain, stars and embers share: who is alive at a given time, and how small things are drawn.

mod depth;
mod dots;
mod population;
mod splat;

pub use depth::Depth;
pub use dots::Dots;
pub use population::{BATCH, Batch, Lifetime, Population};
pub use splat::{Dot, Shape};
