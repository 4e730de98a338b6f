//! The check of one class, with no registry and no sweep.

use std::{error, fmt};

use nodeinfo::NodeClass;

use crate::sweep::checks;
use crate::sweep::finding::Finding;
use crate::sweep::rule::{Rule, Severity};

/// Checks that a class has both costs, from itself or an ancestor; for an enum, that each variant has.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_1)]
/// struct AddNode;
///
/// let error = nodeinfo_verify::verify_node_class(AddNode::TYPE).unwrap_err();
/// assert!(error.to_string().contains("`AddNode` has no size"));
/// ```
///
/// # Errors
///
/// If a concrete class lacks a cost. The error names every one that is missing.
#[inline]
pub fn verify_node_class(class: &'static NodeClass) -> Result<(), VerificationError> {
    let is_complete = |class: &NodeClass| {
        class.is_abstract() || (class.cycles_origin().is_some() && class.size_origin().is_some())
    };
    if is_complete(class) && class.variants().all(is_complete) {
        Ok(())
    } else {
        Err(VerificationError::of(class))
    }
}

/// The costs that [`verify_node_class`] found missing.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VerificationError {
    findings: Vec<Finding>,
}

impl VerificationError {
    #[cold]
    fn of(class: &'static NodeClass) -> Self {
        let mut findings = Vec::new();
        for class in class.variants().chain([class]) {
            checks::inheritance(class, &[], &mut |problem| {
                findings.push(Finding { severity: Severity::Error, problem });
            });
        }
        findings.retain(|finding| finding.rule() != Rule::InheritedFromRoot);
        Self { findings }
    }

    /// One finding for each missing cost.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

impl fmt::Display for VerificationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for VerificationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for VerificationError {}
