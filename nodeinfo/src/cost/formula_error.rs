//! Why a formula was refused.

use alloc::string::String;
use core::fmt;

/// Why some text or some numbers make no formula, or not one for its class and dimension.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FormulaError(pub(crate) String);

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for FormulaError {}

pub(crate) fn refuse<T>(message: impl Into<String>) -> Result<T, FormulaError> {
    Err(FormulaError(message.into()))
}
