//! Prints the CPU milliseconds that one thread takes to convert a 1080p frame to YUV 4:2:0.

use std::hint::black_box;

use cpu_time::ProcessTime;
use fearless_simd::Level;
use loopscape_engine::{canvas::Pixel, geometry::Size};
use loopscape_io::export::yuv::Yuv420;

const ROUNDS: usize = 7;
const FRAMES_A_ROUND: u32 = 100;

fn main() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    for (name, level) in [("auto", Level::new()), ("baseline", Level::baseline())] {
        let milliseconds = pool.install(|| best_milliseconds(level));
        println!("yuv {name}: {milliseconds:.3} CPU ms a 1080p frame");
    }
}

fn best_milliseconds(level: Level) -> f64 {
    let noise = |index: usize| Pixel((index as u32).wrapping_mul(0x9e37_79b9).to_le_bytes());
    let pixels: Vec<_> = (0..Size::FULL_HD.area()).map(noise).collect();
    let mut yuv = Yuv420::new(Size::FULL_HD, level);
    let rounds = (0..ROUNDS).map(|_| {
        let start = ProcessTime::now();
        for _ in 0..FRAMES_A_ROUND {
            yuv.convert(black_box(&pixels));
            black_box(yuv.planes());
        }
        start.elapsed() / FRAMES_A_ROUND
    });
    rounds.min().unwrap_or_default().as_secs_f64() * 1000.0
}
