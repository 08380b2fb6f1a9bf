//! Makes data for the network, trains it and quantises it.

fn main() {}
