//! An export's progress bar, and the line that sums it up.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use loopscape_io::export::{Summary, Target};

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub fn bar(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn summary_line(target: &Target, summary: &Summary, elapsed: Duration) -> String {
    let Summary { size, frames, fps, length, encoder } = summary;
    let extent = match frames {
        1 => "1 frame".to_owned(),
        _ => format!("{frames} frames at {fps} fps ({length})"),
    };
    let encoder = encoder.map(|name| format!(", with {name}")).unwrap_or_default();
    format!("wrote {target}: {size}, {extent}{encoder}, in {:.2} s", elapsed.as_secs_f64())
}
