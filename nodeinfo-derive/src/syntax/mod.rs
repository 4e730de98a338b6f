//! Helpers for the user's tokens and types, which know nothing of our keys.

pub mod tokens;
pub mod types;
