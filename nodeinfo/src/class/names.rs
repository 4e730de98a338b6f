//! What to call classes that are shown together.

use alloc::collections::BTreeMap;

use crate::class::NodeClass;

/// Calls a class by its name, or by its path if another has that name too.
#[derive(Debug)]
pub struct DistinctNames {
    uses: BTreeMap<&'static str, usize>,
}

impl DistinctNames {
    /// The names for those classes, each given once.
    pub fn among(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        let mut uses = BTreeMap::new();
        for class in classes {
            *uses.entry(class.name()).or_default() += 1;
        }
        Self { uses }
    }

    /// What to call the class.
    pub fn of(&self, class: &NodeClass) -> &'static str {
        if self.uses.get(class.name()) > Some(&1) { class.path() } else { class.name() }
    }
}
