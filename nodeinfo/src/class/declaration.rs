//! What the macro writes down about one class, before inheritance.

use super::NodeClass;
use crate::cost::{Cost, Metric};
use crate::input_type::InputType;
use crate::units::{NodeCycles, NodeSize};

/// One class's keys as data. The macro sets those that were given, over [`Declaration::EMPTY`].
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent keys")]
pub struct Declaration {
    pub name: &'static str,
    pub path: &'static str,
    pub short_name: &'static str,
    /// One bit, chosen by a hash of the name, by which a model rules out most classes.
    pub filter_bit: u64,
    pub parent: Option<&'static NodeClass>,
    /// The parent is named by `extends`, so nodes do not hold one.
    pub extends: bool,
    pub variants: &'static [&'static NodeClass],
    /// For each metric, whether some variant does not take the enum's cost.
    pub variants_differ: [bool; 2],
    pub fields: &'static [FieldDeclaration],
    pub cycles: NodeCycles,
    pub size: NodeSize,
    pub cycles_rationale: &'static str,
    pub size_rationale: &'static str,
    /// For each metric, whether the class has a dynamic cost.
    pub dynamic: [bool; 2],
    pub allowed_usage_types: Option<&'static [InputType]>,
    pub dynamic_usage_types: bool,
    pub name_template: &'static str,
    /// `name_template`, parsed.
    pub pieces: &'static [Piece],
    pub is_abstract: bool,
    pub strict: bool,
    pub unregistered: bool,
    /// The macro has reported a mistake, so further checks would only echo it.
    pub broken: bool,
}

impl Declaration {
    /// A class with no keys.
    pub const EMPTY: Self = Self {
        name: "",
        path: "",
        short_name: "",
        filter_bit: 0,
        parent: None,
        extends: false,
        variants: &[],
        variants_differ: [false; 2],
        fields: &[],
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        cycles_rationale: "",
        size_rationale: "",
        dynamic: [false; 2],
        allowed_usage_types: None,
        dynamic_usage_types: false,
        name_template: "",
        pieces: &[],
        is_abstract: false,
        strict: false,
        unregistered: false,
        broken: false,
    };

    /// The cost as written.
    pub(super) const fn cost(&self, metric: Metric) -> Cost {
        match metric {
            Metric::Cycles => self.cycles.0,
            Metric::Size => self.size.0,
        }
    }

    /// The cost as written, or the `UNKNOWN` that a lone dynamic cost implies.
    pub(super) const fn effective_cost(&self, metric: Metric) -> Cost {
        match self.cost(metric) {
            Cost::UNSET if self.dynamic[metric as usize] => Cost::UNKNOWN,
            cost => cost,
        }
    }

    pub(super) const fn rationale(&self, metric: Metric) -> &'static str {
        match metric {
            Metric::Cycles => self.cycles_rationale,
            Metric::Size => self.size_rationale,
        }
    }
}

/// An edge or a property.
#[derive(Debug)]
#[expect(missing_docs, reason = "each field holds the key or getter of its name")]
pub struct FieldDeclaration {
    pub name: &'static str,
    pub input: Option<InputType>,
    pub successor: bool,
    pub property: bool,
}

/// A part of a name template.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    /// Text that stands for itself.
    Text(&'static str),
    /// `{i#name}`.
    Input(&'static str),
    /// `{p#name}`.
    Property(&'static str),
}
