//! Text as people save it.
