//! The check of one class, with no registry and no sweep.

use std::{error, fmt};

use nodeinfo::__shared::{ClassInternals, Hierarchy};
use nodeinfo::NodeClass;

use super::checks;
use super::report::Finding;
use super::rule::Severity;

/// Checks that a class has a cost in each of its dimensions, from itself or an ancestor. For an
/// enum it checks each variant, and each class that a transparent variant holds.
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
    if !class.holds_nodes()
        && class.has_its_costs()
        && class.variants().all(NodeClass::has_its_costs)
    {
        return Ok(());
    }
    check_hierarchy(class)
}

#[cold]
fn check_hierarchy(class: &'static NodeClass) -> Result<(), VerificationError> {
    let hierarchy = Hierarchy::of([class]);
    let own: Vec<_> = class.variants().chain([class]).collect();
    let held = hierarchy.classes().filter(|held| class.holds_nodes() && !own.contains(held));
    let mut findings = Vec::new();
    for class in own.iter().copied().chain(held).filter(|class| !class.is_abstract()) {
        for dimension in
            hierarchy.dimensions(class).filter(|dimension| class.origin_in(*dimension).is_none())
        {
            let diagnostic = checks::costs::missing(class, dimension, None);
            findings.push(Finding { severity: Severity::Error, diagnostic });
        }
    }
    if findings.is_empty() { Ok(()) } else { Err(VerificationError { findings }) }
}

/// The costs that [`verify_node_class`] found missing.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VerificationError {
    findings: Vec<Finding>,
}

impl VerificationError {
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
