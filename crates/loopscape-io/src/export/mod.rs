//! Writes frames to files and streams.
