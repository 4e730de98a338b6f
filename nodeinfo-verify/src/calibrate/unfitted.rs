//! The classes that are not fitted, and why.
//!
//! With a unit, nothing but the samples tells a price, so one for such a class would be invented.

use std::fmt;

use nodeinfo::NodeClass;

use super::certainty::Certainty;
use super::fit::Fit;
use super::problem::Coefficient;
use super::review::{Range, ranges_by_index};
use super::sample::Price;
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::statistics::DEVIATIONS;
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
    /// It has a formula or a dynamic cost, which gave no node a coefficient.
    NeverKnown,
    NoBetterFit,
    /// It is in no sample, though others of its enum are.
    Unsampled,
    /// That quantity is the same in every sample.
    NeverVaries(&'static str),
    /// The samples cannot tell its coefficients from each other, or from those of another class.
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
            Reason::NoBetterFit => f.write_str("the samples show no better number"),
        }
    }
}

/// For each sampled class, what is in doubt. `noise` is the share by which a sample is usually off.
pub(super) fn doubts(
    samples: &Samples,
    fit: &Fit,
    certainty: &Certainty<'_>,
    noise: f64,
) -> Vec<Option<Reason>> {
    let Some(unit) = samples.options.unit else { return vec![None; samples.classes.len()] };
    let mut is_confounded = vec![false; samples.classes.len()];
    for coefficient in certainty.confounded().into_iter().flatten() {
        if let Coefficient::Base(class) | Coefficient::Rate(class, _) = coefficient {
            is_confounded[class] = true;
        }
    }
    // For each class, the standard error of its base and then of each rate, in units of cost.
    let mut errors = vec![Vec::new(); samples.classes.len()];
    for (coefficient, deviation) in certainty.deviations(noise) {
        if let Coefficient::Base(class) | Coefficient::Rate(class, _) = coefficient {
            errors[class].push(deviation / unit);
        }
    }
    let doubt = |(index, ranges): (usize, Vec<Range>)| {
        let class = &samples.classes[index];
        let name = |term: usize| quantity(class, term);
        match ranges.iter().position(|(_, least, most)| least >= most) {
            // Its coefficients were not free in the fit.
            _ if errors[index].is_empty() => None,
            Some(term) => Some(Reason::NeverVaries(name(term))),
            None if is_confounded[index] => Some(Reason::Confounded),
            None => noisy_corner(&fit.prices[index], &errors[index], &ranges)
                .map(|term| Reason::Noisy(term.map(name))),
        }
    };
    ranges_by_index(samples).into_iter().enumerate().map(doubt).collect()
}

fn quantity(class: &SampledClass, term: usize) -> &'static str {
    class.class.quantities().find(|name| *name == class.quantities[term]).unwrap_or("declared")
}

/// Where chance may have made the price half of what it should be. A price is linear, so that is
/// likeliest with every quantity at its least (`None`), or with just one at its greatest.
#[expect(clippy::option_option, reason = "the inner one names the corner")]
fn noisy_corner(price: &Price, errors: &[f64], ranges: &[Range]) -> Option<Option<usize>> {
    [None].into_iter().chain((0..ranges.len()).map(Some)).find(|greatest| {
        let (mut cost, mut variance) = (price.base as f64, errors[0].powi(2));
        for (term, (_, least, most)) in ranges.iter().enumerate() {
            let count = if *greatest == Some(term) { most } else { least };
            cost += price.rates[term].value() * count;
            variance += (errors[term + 1] * count).powi(2);
        }
        DEVIATIONS * variance.sqrt() > cost.abs().max(1.0)
    })
}
