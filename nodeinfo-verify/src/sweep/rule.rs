//! What a sweep looks for, and how much each thing matters.

use std::fmt;

/// A kind of finding. Each is an error by default, but for the two that say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A concrete class, and every ancestor of it, leave the cycles unset.
    MissingCycles,
    /// A concrete class, and every ancestor of it, leave the size unset.
    MissingSize,
    /// The sweep, or a crate that it names, gave no concrete class. The linker drops a crate that
    /// nothing mentions, and a sweep of nothing must not pass.
    NoClasses,
    /// A class declares `UNKNOWN` and does not say why. By default this only warns.
    MissingRationale,
    /// A model's entry for a swept class reaches no concrete class.
    UnusedOverride,
    /// A concrete class takes a cost from an ancestor that has no parent. Such a default covers
    /// every future node, as a `_ =>` arm does. Allowed by default.
    InheritedFromRoot,
    /// The policy of that name, from [`Sweep::rule`](crate::Sweep::rule).
    Custom(&'static str),
    /// A concrete class has no cost in a dimension of your own that `dimensions = [..]` asks of it.
    MissingCost,
    /// One name is that of a signed dimension and of an unsigned one.
    ConflictingSigns,
    /// A transparent field holds an abstract class, whose values cost `UNKNOWN`.
    HeldAbstract,
    /// A variant whose `from` matches anything has a cost that is not `UNKNOWN`, and no rationale.
    /// It prices every future case, as a `_ =>` arm does.
    CatchAll,
    /// The sweep may have missed a class: a generic one that a transparent field holds, or on
    /// WebAssembly one of a library.
    UnsweptClass,
    /// A closed model has no entry for a concrete class, or an entry scales the `declared` of a
    /// class that has no cost. An entry `"unknown"` says that the first is meant.
    Unpriced,
    /// A class's formula leaves out a quantity that its parent's charges for, or it computes a
    /// quantity that no formula names. `+ 0 * name` says that this is meant. So does a closed
    /// model's entry that leaves out a quantity which the attribute charges for.
    UnchargedQuantity,
    /// Under a closed model, two variants hold one class. The later would run in every old version.
    SharedClass,
    /// A type that needs costs reaches itself, or a region, through a field that is not marked
    /// `region`, so a sum would leave out the nodes there.
    UnmarkedRegion,
}

impl Rule {
    /// `None` if the rule is allowed.
    pub(crate) fn default_severity(self) -> Option<Severity> {
        match self {
            Self::MissingRationale => Some(Severity::Warning),
            Self::InheritedFromRoot => None,
            _ => Some(Severity::Error),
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
