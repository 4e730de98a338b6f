//! From the tokens of an attribute to its keys and their values.

pub mod attr;
pub mod cost;
pub mod formula;
pub mod keys;
pub mod pattern;
mod punctuation;
pub mod suggest;
pub mod template;
pub mod value;
