//! The `loopscape` program.

fn main() {}
