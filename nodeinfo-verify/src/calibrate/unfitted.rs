//! A class that keeps its cost, and why.

use std::fmt;

use nodeinfo::NodeClass;

use crate::text::counted;

/// A class in fewer samples keeps its cost, since they could all be wild.
pub(super) const FEWEST_HOLDERS: usize = 5;

/// A class that kept its cost. It prints the class, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unfitted {
    pub(super) class: &'static NodeClass,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    Ignored,
    FewSamples(usize),
    /// It has a formula or a dynamic cost, which gave no node a figure.
    NeverKnown,
    NoBetterFigure,
    /// It is in no sample, though others of its enum are.
    Unsampled,
}

impl Unfitted {
    /// The class.
    pub fn class(&self) -> &'static NodeClass {
        self.class
    }
}

impl fmt::Display for Unfitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` keeps its cost: ", self.class)?;
        match self.reason {
            Reason::Ignored => f.write_str("it is `IGNORED`"),
            Reason::FewSamples(count) => {
                write!(
                    f,
                    "it is in only {}, and needs {FEWEST_HOLDERS}",
                    counted(count, "sample", "samples")
                )
            }
            Reason::NeverKnown => {
                f.write_str("it is unknown for every node; the provider may lack the context")
            }
            Reason::Unsampled => {
                f.write_str("it is in no sample, so that is still the first guess")
            }
            Reason::NoBetterFigure => f.write_str("the samples show no better figure"),
        }
    }
}
