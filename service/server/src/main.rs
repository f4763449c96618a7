//! The navd binary.

fn main() {}
