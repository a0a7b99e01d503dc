//! Stops an export from another thread.
//!
//! A flag alone is not enough: the exporting thread may be stuck in a write or a decoder. So what
//! would outlive the program (unfinished files, child processes) is registered here, and the
//! cancelling thread undoes it.

use std::{
    io,
    ops::Deref,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
};

use super::error::{Error, Result};

/// A flag that stops the exports which were given a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    is_cancelled: AtomicBool,
    tracked: Mutex<Vec<Weak<dyn Undo>>>,
}

impl Cancel {
    /// Makes the export end with [`Error::Cancelled`]. When this returns its unfinished files and
    /// child processes are gone, so the program may exit without waiting for it.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::SeqCst);
        // Newest first: an encoder stops before its file is removed.
        for resource in lock(&self.0.tracked).iter().rev().filter_map(Weak::upgrade) {
            resource.undo();
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.0.is_cancelled.load(Ordering::SeqCst) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Cancelling breaks whatever was under way; that error is not the one to report.
    pub(super) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        result.or_else(|error| self.check().and(Err(error)))
    }

    /// Makes a resource, with no moment in which it exists and a cancellation would miss it.
    pub(super) fn track<T: Undo>(
        &self,
        make: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<Tracked<T>> {
        let mut tracked = lock(&self.0.tracked);
        self.check().map_err(io::Error::other)?;
        let resource = Arc::new(make()?);
        tracked.retain(|earlier| earlier.strong_count() > 0);
        tracked.push(Arc::<T>::downgrade(&resource));
        Ok(Tracked(resource))
    }
}

/// Something that an unfinished export must not leave behind.
pub(super) trait Undo: Send + Sync + 'static {
    /// Returns once it is gone. May be called again, and from two threads at once.
    fn undo(&self);
}

/// Undoes its resource when cancelled or dropped.
pub(super) struct Tracked<T: Undo>(Arc<T>);

impl<T: Undo> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Undo> Drop for Tracked<T> {
    fn drop(&mut self) {
        self.0.undo();
    }
}

/// Locks even after a panic, when cleaning up matters most.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
