//! What a sweep gives back.

use std::collections::BTreeMap;
use std::fmt;

use nodeinfo::NodeClass;

use crate::classes::crate_of;
use crate::sweep::finding::{Finding, Subject};
use crate::sweep::rule::Severity;
use crate::text::counted;

/// The result of a [`Sweep`](crate::Sweep). It prints every finding, then the counts for each
/// crate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a report fails no test until `assert_ok` is called"]
pub struct Report {
    pub(crate) classes: Vec<&'static NodeClass>,
    pub(crate) findings: Vec<Finding>,
}

impl Report {
    /// Whether no finding is an error.
    pub fn is_ok(&self) -> bool {
        self.findings.iter().all(|finding| finding.severity() != Severity::Error)
    }

    /// Fails the test if a finding is an error. Warnings alone go to standard error, which
    /// `cargo test` hides.
    ///
    /// # Panics
    ///
    /// With the whole report, unless [`is_ok`](Self::is_ok).
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "the sweep failed\n\n{self}");
        if !self.findings.is_empty() {
            eprint!("{self}");
        }
    }

    /// Every finding, sorted by class and then by rule, whatever the link order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// All the classes that were swept, sorted by path and then location.
    pub fn classes(&self) -> &[&'static NodeClass] {
        &self.classes
    }
}

#[derive(Default)]
struct Counts {
    classes: usize,
    abstract_classes: usize,
    errors: usize,
    warnings: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut crates = BTreeMap::<&str, Counts>::new();
        for class in &self.classes {
            let counts = crates.entry(crate_of(class)).or_default();
            counts.classes += 1;
            counts.abstract_classes += usize::from(class.is_abstract());
        }
        for finding in &self.findings {
            writeln!(f, "{finding}\n")?;
            let name = match &finding.problem.subject {
                Subject::Crate(name) => name.as_deref().unwrap_or("the sweep"),
                Subject::Class(class) => crate_of(class),
            };
            let counts = crates.entry(name).or_default();
            match finding.severity() {
                Severity::Error => counts.errors += 1,
                Severity::Warning => counts.warnings += 1,
            }
        }
        crates.iter().try_for_each(|(name, counts)| {
            writeln!(
                f,
                "{name}: {} ({} abstract), {}, {}",
                counted(counts.classes, "class", "classes"),
                counts.abstract_classes,
                counted(counts.errors, "error", "errors"),
                counted(counts.warnings, "warning", "warnings"),
            )
        })
    }
}
