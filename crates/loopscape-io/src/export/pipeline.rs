//! Renders a few frames at once and writes them in order.
//!
//! A fixed set of slots goes round: a task renders a frame into its slot, packs it, and queues it.
//! The task that finds the next frame queued and the writer free does the writing, and sends each
//! written slot round again. So all work is on the rayon pool, and no task waits for another: one
//! that did could be stolen by the very thread it waits for, which would deadlock.

use std::{ops::Range, slice, sync::Mutex};

use loopscape_engine::{
    geometry::Size,
    render::{Alpha, Frame, Renderer},
};
use rayon::Scope;

use super::{
    Cancel, Progress, Stage,
    cancel::lock,
    error::{Error, Result},
    progress::Listener,
    span::Span,
};

/// Turns frames into what a format stores, reusing its buffers. Each slot has its own.
pub(super) trait Packer: Send {
    /// How frames are rendered for it.
    const ALPHA: Alpha;
    /// The most frames in flight at 1080p. Work that is parallel within a frame needs few, and
    /// few stay in cache.
    const FRAMES_IN_FLIGHT: usize = 3;

    fn new(renderer: &Renderer) -> Self;

    fn pack(&mut self, frame: &Frame) -> Result<()>;

    /// What to store for `frame`, which was the last one packed.
    fn bytes<'a>(&'a self, frame: &'a Frame) -> &'a [u8];
}

/// The source of an export's frames.
pub(super) struct Pipeline<'a> {
    pub renderer: &'a Renderer,
    pub span: &'a Span,
    pub cancel: &'a Cancel,
    pub listener: Listener<'a>,
}

impl Pipeline<'_> {
    /// Calls `write` with each frame's number and packed bytes, in order.
    pub fn run<P: Packer>(
        &self,
        mut write: impl FnMut(u64, &[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let (first, all) = (self.span.frames.start, 0..self.span.count());
        self.run_clips::<P>(slice::from_ref(&all), |index, bytes| write(first + index, bytes))
    }

    /// Renders only `clips`, which count from the span's start. `write` is told how many frames
    /// came before each.
    pub fn run_clips<P: Packer>(
        &self,
        clips: &[Range<u64>],
        mut write: impl FnMut(u64, &[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let (first, mut done) = (self.span.frames.start, 0);
        let total = clips.iter().map(|clip| clip.end - clip.start).sum();
        clips.iter().try_for_each(|clip| {
            let span = &self.span.part(first + clip.start..first + clip.end);
            Pipeline { span, ..*self }.render::<P>(&mut |bytes| {
                write(done, bytes)?;
                done += 1;
                (self.listener)(Progress::Step { stage: Stage::Rendering, done, total });
                Ok(())
            })
        })
    }

    fn render<P: Packer>(&self, write: Writer) -> Result<()> {
        let size = self.renderer.size();
        let affordable = (P::FRAMES_IN_FLIGHT * Size::FULL_HD.area() / size.area()).max(2);
        let slots = rayon::current_num_threads().min(affordable);
        let queue = Mutex::new(Queue {
            packed: (0..slots).map(|_| None).collect(),
            next: self.span.frames.start,
            idle_writer: Some(write),
            failure: None,
        });
        rayon::scope(|scope| {
            for number in self.span.frames.clone().take(slots) {
                let (frame, packer) = (Frame::new(size, P::ALPHA), P::new(self.renderer));
                self.spawn(scope, &queue, Slot { number, frame, packer });
            }
        });
        lock(&queue).failure.take().map_or(Ok(()), Err)
    }

    fn spawn<'s, P: Packer>(
        &'s self,
        scope: &Scope<'s>,
        queue: &'s Mutex<Queue<P>>,
        slot: Slot<P>,
    ) {
        scope.spawn(move |scope| {
            // A frame that fails never arrives, so the other slots come to rest behind it.
            if let Err(error) = self.fill_and_write(scope, queue, slot) {
                lock(queue).failure.get_or_insert(error);
            }
        });
    }

    fn fill_and_write<'s, P: Packer>(
        &'s self,
        scope: &Scope<'s>,
        queue: &'s Mutex<Queue<P>>,
        mut slot: Slot<P>,
    ) -> Result<()> {
        self.cancel.check()?;
        self.renderer.render(self.span.time_of(slot.number), &mut slot.frame);
        slot.packer.pack(&slot.frame)?;

        let mut locked = lock(queue);
        let (number, slots) = (slot.number, locked.packed.len() as u64);
        *locked.place_of(number) = Some(slot);
        let Some(write) = locked.idle_writer.take() else { return Ok(()) };
        while let Some(mut slot) = locked.take_next() {
            drop(locked);
            write(slot.packer.bytes(&slot.frame))?;
            slot.number += slots;
            if slot.number < self.span.frames.end {
                self.spawn(scope, queue, slot);
            }
            locked = lock(queue);
        }
        locked.idle_writer = Some(write);
        Ok(())
    }
}

struct Slot<P> {
    number: u64,
    frame: Frame,
    packer: P,
}

type Writer<'w> = &'w mut (dyn FnMut(&[u8]) -> Result<()> + Send);

struct Queue<'w, P> {
    /// Frames that wait for their turn.
    packed: Vec<Option<Slot<P>>>,
    /// The number of the frame to write next.
    next: u64,
    idle_writer: Option<Writer<'w>>,
    failure: Option<Error>,
}

impl<P> Queue<'_, P> {
    fn place_of(&mut self, number: u64) -> &mut Option<Slot<P>> {
        let slots = self.packed.len() as u64;
        &mut self.packed[(number % slots) as usize]
    }

    fn take_next(&mut self) -> Option<Slot<P>> {
        let slot = self.place_of(self.next).take()?;
        self.next += 1;
        Some(slot)
    }
}
