//! Rain, measured from its pixels.

use loopscape_engine::geometry::Size;

use crate::support::*;

#[test]
fn streaks_lean_with_the_wind_and_move_along_themselves() {
    for lean in [-0.5, 0.0, 0.3] {
        let wind = format!("rain.wind={lean}");
        let changes = [
            "rain.count=40",
            "rain.speed=1",
            "rain.gusts=0",
            "rain.depth=1",
            "rain.size=0.004",
            &wind,
        ];
        let renderer = renderer(&changed(&preset("rain"), Size::new(3000, 500), &changes));
        let [before, after] = [0.0, 0.02].map(|seconds| blobs(&frame(&renderer, seconds)));
        let whole =
            |drop: &&Blob| (60.0..420.0).contains(&drop.y) && (50.0..2950.0).contains(&drop.x);
        let mut matched = 0;
        for drop in before.iter().filter(whole) {
            let sum = |weigh: fn(f64, f64) -> f64| -> f64 {
                drop.pixels
                    .iter()
                    .map(|&(x, y)| weigh(x as f64 + 0.5 - drop.x, y as f64 + 0.5 - drop.y))
                    .sum()
            };
            let leans = (sum(|x, y| x * y) / sum(|_, y| y * y) - lean).abs() < 0.06;
            // One height a second is 10 pixels in 0.02 s, give or take 15%.
            let has_moved = |later: &Blob| {
                (8.4..11.6).contains(&(later.y - drop.y))
                    && (later.x - drop.x - lean * (later.y - drop.y)).abs() < 0.5
            };
            matched += usize::from(leans && after.iter().any(has_moved));
        }
        let drops = before.iter().filter(whole).count();
        assert!(
            (20..40).contains(&drops) && matched + 2 >= drops,
            "lean {lean}: {matched} of {drops}"
        );
    }
}

#[test]
fn near_streaks_are_longer_than_far_ones() {
    let renderer = renderer(&changed(
        &preset("rain"),
        Size::new(8000, 720),
        &["rain.count=200", "rain.wind=0"],
    ));
    let height = |drop: &Blob| {
        drop.pixels.iter().map(|pixel| pixel.1).max().unwrap()
            - drop.pixels.iter().map(|pixel| pixel.1).min().unwrap()
    };
    let mut heights: Vec<_> = blobs(&frame(&renderer, 1.0))
        .iter()
        .filter(|drop| (100.0..620.0).contains(&drop.y))
        .map(height)
        .collect();
    heights.sort_unstable();
    assert!(heights[heights.len() - 4] > 3 * heights[4], "{heights:?}");
}
