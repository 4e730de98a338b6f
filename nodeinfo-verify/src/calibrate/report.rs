//! A calibration as text for people.

use std::collections::HashSet;
use std::fmt;

use nodeinfo::__shared::{DistinctNames, write_columns};
use nodeinfo::NodeClass;

use super::calibration::{Calibration, Entry};
use super::fit::Margin;
use super::review::{ClassCoefficient, Miss, Range};
use super::sample::Line;
use super::unfitted::Reason;
use crate::text::{cost_attribute, counted, is_built_in, key};

/// How many rows, and how many notes of a kind, the short form has.
const SHOWN: usize = 10;

/// A smaller miss would print as 0.0%.
const LEAST_SHOWN: f64 = 0.0005;

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dimension, samples, line: Line { slope, offset, .. }, .. } = *self;
        writeln!(
            f,
            "median error of {dimension} on {samples} samples, each unseen by the fit that predicts it"
        )?;
        writeln!(f, "  declared costs  {:5.1}%", 100.0 * self.declared_error())?;
        writeln!(f, "  fitted costs    {:5.1}%", 100.0 * self.fitted_error())?;
        if let Some(worst) = self.review.misses.first().filter(|miss| miss.size() >= LEAST_SHOWN) {
            writeln!(f, "  worst class     {}", self.miss(worst))?;
        }
        let covered = self.review.covered;
        let bound = self
            .cover
            .map_or(String::new(), |_| format!(", or less, for {covered} of these samples"));
        writeln!(f, "  measured = {} * total + {}{bound}\n", rounded(slope), rounded(offset))?;

        let most = if f.alternate() { usize::MAX } else { SHOWN };
        let notes: String =
            self.notes(most).iter().flat_map(|note| ["note: ", note, "\n"]).collect();
        if self.changes.is_empty() {
            return writeln!(
                f,
                "{notes}of those that the fit tried, no other costs predict these samples better"
            );
        }
        let shown = || self.changes.iter().take(most).chain(&self.pins);
        let names = DistinctNames::among(shown().map(|entry| entry.class));
        let headings = ["most wrong", "declared", "fitted", "samples", "at", "write"];
        let mut rows = vec![headings.map(String::from).to_vec()];
        rows.extend(shown().map(|entry| self.row(entry, &names)));
        write_columns(f, &rows, |column| (1..=3).contains(&column))?;
        if let Some(rest @ 1..) = self.changes.len().checked_sub(most) {
            writeln!(
                f,
                "and {}, which `{{:#}}` prints",
                counted(rest, "more class", "more classes")
            )?;
        }
        write!(f, "{}{notes}", if notes.is_empty() { "" } else { "\n" })
    }
}

impl Calibration {
    fn row(&self, entry: &Entry, names: &DistinctNames) -> Vec<String> {
        let Entry { class, declared, fitted, holders, .. } = entry;
        let advice = if entry.is_dynamic {
            let dimension = key(self.dimension).to_uppercase();
            let owner = if is_built_in(self.dimension) { "Dimension::" } else { "" };
            format!(".with_formula({owner}{dimension}, {}, \"{fitted}\")?", expression(class))
        } else {
            cost_attribute(class, self.dimension, fitted)
        };
        let declared = if entry.is_dynamic { "dynamic".into() } else { declared.to_string() };
        let place = class.location().to_string();
        vec![
            names.of(class).into(),
            declared,
            fitted.to_string(),
            holders.to_string(),
            place,
            advice,
        ]
    }

    fn miss(&self, Miss { class, samples, has_benchmarks, ratios }: &Miss) -> String {
        let [least, most] = ratios.map(|ratio| {
            format!(
                "{:.1}% {}",
                100.0 * (ratio - 1.0).abs(),
                if ratio < 1.0 { "under" } else { "over" }
            )
        });
        let own = counted(*samples, "sample", "samples");
        let how = match (has_benchmarks, least == most) {
            (true, true) => format!("{least} on its {own}"),
            (true, false) => format!("from {least} to {most} on its {own}"),
            (false, _) => format!("{least} at the median of its {own}"),
        };
        let ranges = self.review.ranges.iter().find(|(other, _)| other == class);
        format!(
            "`{class}` is {how}{}",
            ranges.map_or(String::new(), |(_, ranges)| format!(", {}", self.sizes(ranges)))
        )
    }

    fn notes(&self, most: usize) -> Vec<String> {
        let (review, mut notes) = (&self.review, Vec::new());
        let mut add = |all: &mut dyn Iterator<Item = String>| {
            notes.extend(all.take(most));
            let rest = all.count();
            notes.extend(
                (rest > 0).then(|| format!("and {rest} more of that kind, which `{{:#}}` prints")),
            );
        };
        let is_notable = |reason| !matches!(reason, Reason::Ignored | Reason::NoBetterFit);
        add(&mut review.misses.iter().skip(1).map(|miss| self.miss(miss)));
        add(&mut self
            .unfitted()
            .iter()
            .filter(|unfitted| is_notable(unfitted.reason))
            .map(ToString::to_string));
        add(&mut self.pins.iter().map(|pin| {
            format!(
                "`{}` keeps its cost, and needs its line so as not to move with its parent",
                pin.class
            )
        }));
        add(&mut review.confounded.iter().map(|group| confounded(group, most)));
        add(&mut review.rough.iter().map(|(coefficient, share)| {
            format!(
                "the noise may have put {} off by {:.0}%",
                name(coefficient, coefficient.0.name()),
                100.0 * share
            )
        }));
        add(&mut review
            .partly_unknown
            .iter()
            .map(|class| format!("nodes of `{class}` whose cost is unknown were counted as free")));
        add(&mut review
            .ranges
            .iter()
            .map(|(class, ranges)| format!("`{class}` was sampled {}", self.sizes(ranges))));
        notes.extend(self.notes_on_samples(most));
        notes
    }

    fn notes_on_samples(&self, most: usize) -> Vec<String> {
        let (review, samples, mut notes) = (&self.review, self.samples, Vec::new());
        if review.lone_classes > 0 {
            let classes = counted(review.lone_classes, "class has", "classes have");
            notes.push(format!("{classes} one sample, which a fit that does not see it predicts from the declared cost"));
        }
        if !review.outliers.is_empty() {
            let positions = listed(review.outliers.iter().map(ToString::to_string).collect(), most);
            notes.push(format!(
                "these samples are far from their predictions, counting from 0: {positions}"
            ));
        }
        if review.left_out > 0 {
            let left_out = counted(review.left_out, "sample has", "samples have");
            notes.push(format!("{left_out} only ignored classes, and no part in the fit"));
        }
        notes.extend(review.margin.map(|Margin { factor, sample }| {
            format!(
                "`cover` multiplies every prediction by {factor:.2}, since sample {sample} (counting \
                 from 0) is that far over; measure it again, or look at its formula"
            )
        }));
        match self.cover {
            Some(cover) if (review.covered as f64) < (cover * samples as f64).floor() => {
                notes.push(format!(
                    "only {} of {samples} samples are covered, which is less than {cover}",
                    review.covered
                ));
            }
            Some(cover) if samples as f64 * (1.0 - cover) < cover => {
                notes.push(format!("{samples} samples are too few to show a share of {cover}"));
            }
            _ => {}
        }
        notes
    }

    fn sizes(&self, ranges: &[Range]) -> String {
        let range = |(name, least, most): &Range| format!("`{name}` from {least:.0} to {most:.0}");
        let ranges = ranges.iter().map(range).collect::<Vec<_>>().join(" and ");
        format!(
            "with {ranges}{}",
            if self.review.has_averages { ", as the mean of a run" } else { "" }
        )
    }
}

fn name((_, quantity): &ClassCoefficient, class: &str) -> String {
    match quantity {
        Some(quantity) => format!("the rate of `{quantity}` in `{class}`"),
        None => format!("`{class}`"),
    }
}

fn confounded(group: &[Option<ClassCoefficient>], most: usize) -> String {
    let names = DistinctNames::among(
        group.iter().flatten().map(|(class, _)| *class).collect::<HashSet<_>>(),
    );
    let name = |coefficient: &Option<ClassCoefficient>| {
        coefficient.as_ref().map_or("the offset".into(), |named| name(named, names.of(named.0)))
    };
    match group {
        [only] => format!("the samples say nothing of {}", name(only)),
        _ => format!(
            "the samples cannot tell these apart, so only their sum is known: {}",
            listed(group.iter().map(name).collect(), most)
        ),
    }
}

fn listed(mut items: Vec<String>, most: usize) -> String {
    if let Some(rest @ 1..) = items.len().checked_sub(most) {
        items.truncate(most);
        items.push(format!("and {rest} more"));
    }
    items.join(", ")
}

/// The class as Rust names it.
fn expression(class: &NodeClass) -> String {
    match class.name().split_once("::") {
        Some((owner, variant)) => format!("{owner}::TYPE.variant(\"{variant}\")"),
        None => format!("{class}::TYPE"),
    }
}

/// A number in the user's unit, which may be as small as seconds make it.
fn rounded(value: f64) -> String {
    if value == 0.0 || (0.1..1e6).contains(&value) {
        format!("{value:.2}")
    } else {
        format!("{value:.2e}")
    }
}
