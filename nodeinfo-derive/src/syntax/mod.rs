//! Helpers for the user's tokens and types, which know nothing of our keys.

pub mod fragments;
pub mod generics;
pub mod lifetimes;
pub mod matcher;
pub mod nesting;
pub mod print;
pub mod tokens;
pub mod types;
