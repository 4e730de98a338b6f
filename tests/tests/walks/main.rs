//! Walking and rewriting a node's handles, and the tools that are built on that.

#![allow(dead_code)]

mod dot;
mod edges;
mod handles;
mod hidden_edges;
mod operands;
mod verify_edges;
