//! Prints the wall milliseconds that the `image` crate takes to decode a picture, and no more.

use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 9;

fn main() {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return println!("decode: name a picture, as in `cargo bench --bench decode -- photo.jpg`");
    };
    let rounds = (0..ROUNDS).map(|_| {
        let start = Instant::now();
        black_box(image::open(&path).expect("the picture decodes"));
        start.elapsed()
    });
    println!("decode: {:.1} wall ms", rounds.min().unwrap_or_default().as_secs_f64() * 1000.0);
}
