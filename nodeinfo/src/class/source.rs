//! How a class was written, for the tools that comment on it.

use alloc::vec::Vec;

use super::declaration::{Detail, EnteredField, find_detail};
use super::held::HeldType;
use super::layout::Layout;
use super::{NodeClass, flag};
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;

/// How a class's attribute and fields were written, as far as a rule or a table needs to know.
///
/// It needs the `registry` feature, since other builds leave this text out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(&'static NodeClass);

impl Source {
    /// How that class was written.
    pub const fn of(class: &NodeClass) -> Self {
        Self(class.declaration.this)
    }

    /// Whether its nodes may hold ones of classes that cannot be listed.
    pub fn may_hold_any(self) -> bool {
        self.0.holds_nodes() && !Layout::of(HeldType::of(self.0)).is_whole()
    }

    /// What the class's own key for that dimension says, as `cycles = ..` or `GAS = ..`. It is
    /// `UNSET` if there is no such key, and the base if that is a formula.
    pub fn written_cost(self, dimension: Dimension) -> Cost {
        match dimension.built_in() {
            _ if !self.0.declares(dimension) => Cost::UNSET,
            Some(which) if self.0.is_dynamic_in(dimension) => self.0.own_flat_cost(which),
            _ => self.0.formula(dimension).base,
        }
    }

    /// The class's own dynamic costs and computed quantities: for each, `dynamic_cycles`,
    /// `dynamic_size` or the quantity's name, and then the text of its expression.
    pub fn expressions(self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        self.0.own_details.iter().filter_map(|detail| match *detail {
            Detail::Expression(key, text) => Some((key, text)),
            _ => None,
        })
    }

    /// The fields of the type that hold parts or nodes, but for the `parent` and `transparent` ones.
    pub fn entered_fields(self) -> Vec<EnteredField> {
        let mut fields = Vec::new();
        if let Some(list) = find_detail!(self.0, Detail::Entered(list) => list) {
            list(&mut |field| fields.push(field));
        }
        fields
    }

    /// Whether the class is a variant whose `from` pattern matches anything.
    pub const fn is_catch_all(self) -> bool {
        self.0.has(flag::CATCH_ALL)
    }

    /// Whether the class is a variant whose enum gives keys through `variant(..)`.
    pub const fn has_keys_on_enum(self) -> bool {
        self.0.has(flag::KEYS_ON_ENUM)
    }
}
