//! A sea of nodes in the style of the Graal compiler, with an optimizer and an interpreter.

#![expect(missing_docs, reason = "each node is named for what it does")]
#![allow(clippy::missing_panics_doc, reason = "a malformed graph is a bug in its builder")]

pub mod graph;
pub mod machine;
pub mod nodes;
pub mod passes;
