//! Which moments of a scene are exported.

use std::ops::Range;

use loopscape_engine::{
    audio::sample_at,
    time::{FrameRate, Period, Ticks},
};

use super::{
    FrameRange, Request,
    error::{Error, Result, refuse},
};

/// Evenly spaced frames.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// Counted from time 0.
    pub frames: Range<u64>,
    pub fps: FrameRate,
    /// How long after its number's time each frame falls, when the start lies between two.
    offset: Ticks,
}

impl Span {
    /// The one frame of a single picture.
    pub fn still(request: &Request, fps: FrameRate) -> Result<Self> {
        const REMEDY: &str = "for a picture of each frame, number the name as in out/%04d.png";
        if request.duration.is_some() {
            refuse!("a single picture has no --duration; {REMEDY}");
        }
        match Self::stated_frames(request, fps)? {
            Some(span) if span.count() > 1 => {
                refuse!("a single picture cannot hold {} frames; {REMEDY}", span.count())
            }
            Some(span) => Ok(span),
            None => Self::from_start(request, 1, fps),
        }
    }

    /// The frames of a video: one loop, unless the request says otherwise.
    pub fn moving(
        request: &Request,
        fps: FrameRate,
        period: Period,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        if let Some(span) = Self::stated_frames(request, fps)? {
            return Ok(span);
        }
        let Some(length) = request.duration.or(period.length()) else {
            refuse!("a scene that does not loop has no length; give --duration or --frames");
        };
        length.checked_length().map_err(|why| Error::Refused(format!("--duration: {why}")))?;
        let span = Self::from_start(request, fps.frames_in(length), fps)?;
        if span.length().0.abs_diff(length.0) > 1 {
            let whole = span.length();
            notices.push(format!("--duration {length} is {whole} in whole frames at {fps} fps"));
        }
        Ok(span)
    }

    /// Moves the start to the nearest frame, so that a frame's number alone decides its picture.
    pub fn on_whole_frames(self, notices: &mut Vec<String>) -> Self {
        let (start, first) = (self.time_of(self.frames.start), self.frames.start);
        let nearest = first + u64::from(self.offset.0 * 2 >= self.fps.time_of(1).0);
        if self.offset != Ticks(0) {
            notices
                .push(format!("--start {start} lies between frames; starting at frame {nearest}"));
        }
        Self { frames: nearest..nearest + self.count(), offset: Ticks(0), ..self }
    }

    pub fn part(&self, frames: Range<u64>) -> Self {
        Self { frames, ..*self }
    }

    pub fn count(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    pub fn length(&self) -> Ticks {
        self.fps.time_of(self.count())
    }

    /// The samples of `length` from its start: at least one.
    pub fn samples(&self, length: Ticks) -> Range<u64> {
        let first = sample_at(self.time_of(self.frames.start));
        first..first + sample_at(length).max(1)
    }

    pub fn time_of(&self, frame: u64) -> Ticks {
        self.fps.time_of(frame) + self.offset
    }

    fn stated_frames(request: &Request, fps: FrameRate) -> Result<Option<Self>> {
        let Some(FrameRange(frames)) = &request.frames else { return Ok(None) };
        if request.start.is_some() || request.duration.is_some() {
            refuse!("--frames sets both ends, so leave out --start and --duration");
        }
        let span = Self { frames: frames.clone(), fps, offset: Ticks(0) };
        let option = format!("--frames {frames:?}");
        span.length().checked_length().map_err(|why| Error::Refused(format!("{option}: {why}")))?;
        check_start(fps.time_of(frames.start), &option)?;
        Ok(Some(span))
    }

    fn from_start(request: &Request, count: u64, fps: FrameRate) -> Result<Self> {
        let start = request.start.unwrap_or_default();
        check_start(start, "--start")?;
        let nearest = fps.frames_in(start);
        let first = nearest - u64::from(fps.time_of(nearest) > start);
        Ok(Self {
            frames: first..first + count,
            fps,
            offset: Ticks(start.0 - fps.time_of(first).0),
        })
    }
}

fn check_start(start: Ticks, option: &str) -> Result<()> {
    if start > Ticks::MAX_TIME {
        refuse!("{option}: the latest start is 365 days");
    }
    Ok(())
}
