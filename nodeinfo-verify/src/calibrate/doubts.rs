//! The classes whose prices the samples do not tell. With a unit nothing else does, so a figure for
//! one of them would be invented.

use super::certainty::Certainty;
use super::fit::Fit;
use super::price::Price;
use super::problem::Figure;
use super::review::{Range, ranges_by_index};
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::statistics::DEVIATIONS;
use super::unfitted::Reason;

/// For each sampled class, what is in doubt. `noise` is the share by which a sample is usually off.
pub(super) fn of(
    samples: &Samples,
    fit: &Fit,
    certainty: &Certainty<'_>,
    noise: f64,
) -> Vec<Option<Reason>> {
    let Some(unit) = samples.options.unit else { return vec![None; samples.classes.len()] };
    let mut is_confounded = vec![false; samples.classes.len()];
    for figure in certainty.confounded().into_iter().flatten() {
        if let Figure::Base(class) | Figure::Rate(class, _) = figure {
            is_confounded[class] = true;
        }
    }
    // For each class, the standard error of its base and then of each rate, in units of cost.
    let mut errors = vec![Vec::new(); samples.classes.len()];
    for (figure, deviation) in certainty.deviations(noise) {
        if let Figure::Base(class) | Figure::Rate(class, _) = figure {
            errors[class].push(deviation / unit);
        }
    }
    let doubt = |(index, ranges): (usize, Vec<Range>)| {
        let class = &samples.classes[index];
        let name = |term: usize| quantity(class, term);
        match ranges.iter().position(|(_, least, most)| least >= most) {
            // Its figures were not free in the fit.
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
