//! What the macro writes down about one class, before inheritance.

use super::NodeClass;
use crate::class::input_type::InputType;
use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{NodeCycles, NodeSize};

/// One class's keys as data. The macro sets those that were given, over [`Declaration::EMPTY`].
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent keys")]
pub struct Declaration {
    pub name: &'static str,
    pub path: &'static str,
    pub short_name: &'static str,
    /// One bit, chosen by a hash of the name, by which a model rules out most classes.
    pub bloom_bit: u64,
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
    pub dynamic_cycles: bool,
    pub dynamic_size: bool,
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
        bloom_bit: 0,
        parent: None,
        extends: false,
        variants: &[],
        variants_differ: [false; 2],
        fields: &[],
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        cycles_rationale: "",
        size_rationale: "",
        dynamic_cycles: false,
        dynamic_size: false,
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

    pub(super) const fn is_dynamic(&self, metric: Metric) -> bool {
        match metric {
            Metric::Cycles => self.dynamic_cycles,
            Metric::Size => self.dynamic_size,
        }
    }

    pub(super) const fn declares(&self, metric: Metric) -> bool {
        self.cost(metric).declared().is_some() || self.is_dynamic(metric)
    }

    pub(super) const fn rationale(&self, metric: Metric) -> &'static str {
        match metric {
            Metric::Cycles => self.cycles_rationale,
            Metric::Size => self.size_rationale,
        }
    }
}

/// An edge or a property: its name, its input type, whether it is a successor, and whether a
/// property. A tuple is less for rustc to check than a struct.
pub type FieldDeclaration = (&'static str, Option<InputType>, bool, bool);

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
