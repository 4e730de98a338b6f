//! One thing that a sweep found, laid out as rustc would lay it out.

use std::fmt;

use nodeinfo::{Dimension, NodeClass};

use super::rule::{Rule, Severity};

/// One breach of a [`Rule`]. It prints the class, its place in the source, and what to add.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) problem: Problem,
}

/// A finding, before it is known how much it matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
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

impl Problem {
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
        self.problem.rule
    }

    /// Whether it fails the sweep.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The class at fault. [`Rule::NoClasses`] has none.
    pub fn class(&self) -> Option<&'static NodeClass> {
        match self.problem.subject {
            Subject::Class(class) => Some(class),
            Subject::Crate(_) => None,
        }
    }

    /// The dimension that the finding is about, if it is about one.
    pub fn dimension(&self) -> Option<Dimension> {
        self.problem.dimension
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.rule(), self.problem.headline)?;
        if let Some(class) = self.class() {
            write!(f, "\n  --> {}\n   = class: {}", class.location(), class.path())?;
        }
        self.problem.remarks.iter().try_for_each(|(kind, text)| write!(f, "\n   = {kind}: {text}"))
    }
}
