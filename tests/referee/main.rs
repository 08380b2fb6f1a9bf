//! The referee, run as users run it, against scripted engines.

mod statistics;
