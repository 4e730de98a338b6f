//! What a sweep has found, and its report.

use std::collections::BTreeMap;
use std::fmt;

use nodeinfo::__shared::ClassInternals;
use nodeinfo::{Dimension, NodeClass};

use super::rule::{Rule, Severity};
use crate::target::crate_of;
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
            let name = match &finding.diagnostic.subject {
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

/// One breach of a [`Rule`]. It prints the class, its place in the source, and what to add.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) diagnostic: Diagnostic,
}

/// A finding, before it is known how much it matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Diagnostic {
    pub(crate) rule: Rule,
    pub(crate) subject: Subject,
    dimension: Option<Dimension>,
    headline: String,
    /// Each after `note` or `help`.
    remarks: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Class(&'static NodeClass),
    /// The crate of that name, or the whole sweep.
    Crate(Option<String>),
}

impl Diagnostic {
    pub(crate) fn new(rule: Rule, subject: Subject, headline: String) -> Self {
        Self { rule, subject, dimension: None, headline, remarks: Vec::new() }
    }

    pub(crate) fn of(rule: Rule, class: &'static NodeClass, headline: String) -> Self {
        Self::new(rule, Subject::Class(class), headline)
    }

    pub(crate) fn dimension(self, dimension: Dimension) -> Self {
        Self { dimension: Some(dimension), ..self }
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Self {
        self.remarks.push(("note", text.into()));
        self
    }

    pub(crate) fn help(mut self, text: impl Into<String>) -> Self {
        self.remarks.push(("help", text.into()));
        self
    }

    /// Adds how to say that this is meant.
    pub(crate) fn or_allow(self) -> Self {
        let rule = self.rule;
        let call = match self.subject {
            // A transparent struct has no `TYPE` to name it by.
            Subject::Class(class) => match (class.name().split_once("::"), class.is_wrapper()) {
                (Some((owner, variant)), false) => {
                    format!("allow_for(Rule::{rule}, {owner}::TYPE.variant({variant:?}))")
                }
                (Some((owner, _)), true) => format!("allow_for(Rule::{rule}, {owner}::TYPE)"),
                (None, false) => format!("allow_for(Rule::{rule}, {class}::TYPE)"),
                (None, true) => format!("allow(Rule::{rule})"),
            },
            Subject::Crate(_) => format!("allow(Rule::{rule})"),
        };
        self.help(format!("if this is meant, add `.{call}` to the sweep"))
    }
}

impl Finding {
    /// The rule that was breached.
    pub fn rule(&self) -> Rule {
        self.diagnostic.rule
    }

    /// Whether it fails the sweep.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The class at error. [`Rule::NoClasses`] has none.
    pub fn class(&self) -> Option<&'static NodeClass> {
        match self.diagnostic.subject {
            Subject::Class(class) => Some(class),
            Subject::Crate(_) => None,
        }
    }

    /// The dimension that the finding is about, if it is about one.
    pub fn dimension(&self) -> Option<Dimension> {
        self.diagnostic.dimension
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.rule(), self.diagnostic.headline)?;
        if let Some(class) = self.class() {
            write!(f, "\n  --> {}\n   = class: {}", class.location(), class.path())?;
        }
        self.diagnostic
            .remarks
            .iter()
            .try_for_each(|(kind, text)| write!(f, "\n   = {kind}: {text}"))
    }
}
