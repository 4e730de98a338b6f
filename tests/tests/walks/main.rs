//! Walking and rewriting a node's handles, and the tools that are built on that.

#![allow(dead_code)]

mod accounting;
mod children;
mod containers;
mod dot;
mod edges;
mod facts;
mod handles;
mod operands;
mod regions;
mod verify_edges;
