//! A calibration as text for people.

use std::collections::HashSet;
use std::fmt;

use nodeinfo::__shared::{DistinctNames, write_columns};
use nodeinfo::NodeClass;

use super::calibration::{Calibration, Entry, Reason};
use super::price::Line;
use crate::text::{cost_attribute, counted, is_built_in, key};

/// How many rows, and how many notes of a kind, the short form has.
const SHOWN: usize = 10;

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dimension, samples, line: Line { slope, offset, .. }, .. } = *self;
        writeln!(
            f,
            "median error of {dimension} on {samples} samples, each unseen by the fit that predicts it"
        )?;
        writeln!(f, "  declared costs  {:5.1}%", 100.0 * self.declared_error())?;
        writeln!(f, "  fitted costs    {:5.1}%", 100.0 * self.fitted_error())?;
        let bound = self.cover.map_or(String::new(), |it| {
            format!(", or less, for {}% of samples", rounded(100.0 * it))
        });
        writeln!(f, "  measured = {} * total + {}{bound}\n", rounded(slope), rounded(offset))?;

        let most = if f.alternate() { usize::MAX } else { SHOWN };
        let notes: String =
            self.notes(most).iter().flat_map(|note| ["note: ", note, "\n"]).collect();
        if self.changes.is_empty() {
            return writeln!(f, "{notes}no other costs predict these samples better");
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

    fn notes(&self, most: usize) -> Vec<String> {
        let mut notes = Vec::new();
        let mut add = |all: Vec<String>| {
            let rest = all.len().saturating_sub(most);
            notes.extend(all.into_iter().take(most));
            notes.extend(
                (rest > 0).then(|| format!("and {rest} more of that kind, which `{{:#}}` prints")),
            );
        };
        add(self
            .pins
            .iter()
            .map(|pin| {
                format!(
                    "`{}` was right, and needs its line so as not to move with its parent",
                    pin.class
                )
            })
            .collect());
        add(self.confounded.iter().map(|group| confounded(group, most)).collect());
        let is_notable = |reason| matches!(reason, Reason::FewSamples(_) | Reason::NeverKnown);
        add(self
            .unfitted()
            .iter()
            .filter(|it| is_notable(it.reason))
            .map(ToString::to_string)
            .collect());
        add(self
            .partly_unknown
            .iter()
            .map(|class| format!("nodes of `{class}` whose cost is unknown were counted as free"))
            .collect());
        if !self.outliers().is_empty() {
            let positions = self.outliers().iter().map(ToString::to_string).collect();
            notes.push(format!(
                "these samples are far from their predictions, counting from 0: {}",
                listed(positions, most)
            ));
        }
        if let Some(cover) = self.cover.filter(|it| self.samples as f64 * (1.0 - it) < *it) {
            notes.push(format!(
                "all {} samples are covered, but they are too few to show a share of {cover}",
                self.samples
            ));
        }
        notes
    }
}

fn confounded(group: &[Option<(&'static NodeClass, Option<String>)>], most: usize) -> String {
    let names = DistinctNames::among(
        group.iter().flatten().map(|(class, _)| *class).collect::<HashSet<_>>(),
    );
    let name = |figure: &Option<(&'static NodeClass, Option<String>)>| match figure {
        Some((class, None)) => format!("`{}`", names.of(class)),
        Some((class, Some(quantity))) => {
            format!("the rate of `{quantity}` in `{}`", names.of(class))
        }
        None => "the offset".into(),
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

/// A figure in the user's unit, which may be as small as seconds make it.
fn rounded(value: f64) -> String {
    if value == 0.0 || (0.1..1e6).contains(&value) {
        format!("{value:.2}")
    } else {
        format!("{value:.2e}")
    }
}
