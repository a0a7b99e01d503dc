//! Scenes from their text to their pixels. One binary, a file for each topic.

mod contract;
mod files;
mod image;
mod layers;
mod reference;
mod snapshots;
mod snow;
mod support;
mod water;
