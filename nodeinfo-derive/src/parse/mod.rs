//! From the tokens of an attribute to its keys and their values.

pub mod attr;
pub mod keys;
mod punctuation;
pub mod suggest;
pub mod template;
pub mod value;
