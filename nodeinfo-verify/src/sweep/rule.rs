//! What a sweep looks for, and how much each thing matters.

use std::fmt;

/// A kind of finding.
///
/// A rule added in a later release is never an error by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A concrete class, and every ancestor of it, leave the cycles unset. An error by default.
    MissingCycles,
    /// A concrete class, and every ancestor of it, leave the size unset. An error by default.
    MissingSize,
    /// The sweep, or a crate that it names, gave no concrete class. An error by default: the linker
    /// drops a crate that nothing mentions, and a sweep of nothing must not pass.
    NoClasses,
    /// A class declares `UNKNOWN` and does not say why. A warning by default.
    MissingRationale,
    /// A model's entry for a swept class reaches no concrete class. A warning by default.
    UnusedOverride,
    /// A concrete class takes a cost from an ancestor that has no parent. Such a default covers
    /// every future node, as a `_ =>` arm does. Allowed by default.
    InheritedFromRoot,
    /// The policy of that name, from [`Sweep::rule`](crate::Sweep::rule). An error by default.
    Custom(&'static str),
}

impl Rule {
    /// `None` if the rule is allowed.
    pub(crate) fn default_severity(self) -> Option<Severity> {
        match self {
            Self::MissingCycles | Self::MissingSize | Self::NoClasses | Self::Custom(_) => {
                Some(Severity::Error)
            }
            Self::MissingRationale | Self::UnusedOverride => Some(Severity::Warning),
            Self::InheritedFromRoot => None,
        }
    }
}

/// Prints the variant's name, or a custom rule's own.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom(name) => f.write_str(name),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}

/// Whether a finding fails the sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It is printed, and the sweep passes.
    Warning,
    /// The sweep fails.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
