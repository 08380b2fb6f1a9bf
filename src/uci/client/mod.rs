//! Drives another engine.
