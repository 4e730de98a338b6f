//! A class that is not fitted, and why.

use std::fmt;

use nodeinfo::NodeClass;

use crate::text::counted;

/// A class in fewer samples keeps its cost, since they could all be wild.
pub(super) const FEWEST_HOLDERS: usize = 5;

/// A class that is not fitted. It prints the class, and why.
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
    /// That quantity is the same in every sample.
    NeverVaries(&'static str),
    /// The samples cannot tell its figures from each other, or from those of another class.
    Confounded,
    /// The noise may have put its price off by a factor of 2, where that quantity is at its greatest.
    Noisy(Option<&'static str>),
}

impl Unfitted {
    /// The class.
    pub fn class(&self) -> &'static NodeClass {
        self.class
    }
}

impl fmt::Display for Unfitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not fitted: ", self.class)?;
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
            Reason::Unsampled => f.write_str("it is in no sample"),
            Reason::NeverVaries(quantity) => {
                write!(f, "`{quantity}` never varies; measure it at several values of `{quantity}`")
            }
            Reason::Confounded => f.write_str(
                "only a sum is known; measure it alone, and vary each of its quantities on its own",
            ),
            Reason::Noisy(None) => f.write_str(
                "its price is lost in the noise; measure it alone, at its smallest size",
            ),
            Reason::Noisy(Some(quantity)) => write!(
                f,
                "the rate of `{quantity}` is lost in the noise; measure it alone, with a large `{quantity}`"
            ),
            Reason::NoBetterFigure => f.write_str("the samples show no better figure"),
        }
    }
}
