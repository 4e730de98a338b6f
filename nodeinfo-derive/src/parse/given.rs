//! The keys that one type, variant or field was given, with their values.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Expr, Path, Type};

use super::cost::{DimensionCost, DimensionValue};
use super::dynamic::Dynamic;
use super::fact::Fact;
use super::formula::Formula;
use super::keys::Key;
use super::pattern::Pattern;
use super::template::Template;
use super::value::{Constant, DimensionName};
use crate::syntax::tokens;

/// All the keys on one type, variant or field.
#[derive(Default)]
pub struct Keys {
    /// Each key and where it is written. A key stays here even if its value could not be read.
    pub given: Vec<(Key, Span)>,
    pub costs: [CostKeys; 2],
    pub dimension_costs: Vec<DimensionCost>,
    /// Those for dimensions of the user's.
    pub rationales: Vec<(Path, TokenStream)>,
    pub dimensions: Option<Vec<DimensionName>>,
    /// One with no expression is known only outside the class.
    pub quantities: Vec<(Ident, Option<Dynamic>)>,
    pub short_name: Option<TokenStream>,
    pub template: Option<Template>,
    pub usages: Option<Vec<Constant>>,
    pub dynamic_usages: Option<Dynamic>,
    pub properties: Vec<(Ident, Dynamic)>,
    pub extends: Option<Box<Type>>,
    pub context: Option<Box<Type>>,
    pub inputs: Option<Box<Type>>,
    pub successors: Option<Box<Type>>,
    pub data: Option<Vec<Type>>,
    pub handles: Option<Vec<Type>>,
    /// An enum's `from`.
    pub mirrored: Option<Box<Type>>,
    /// A variant's `from`.
    pub pattern: Option<Box<Pattern>>,
    pub crate_path: Option<Path>,
    /// The keys of each `variant(A | B, ..)`, not yet read.
    pub variants: Vec<(Vec<Ident>, TokenStream)>,
    pub input_type: Option<Constant>,
    /// An enum's `facts`.
    pub facts: Vec<Fact>,
    /// On a variant, each fact of its enum by name, with the value that the variant gives it.
    pub fact_values: Vec<(String, Option<Expr>)>,
}

/// The keys for cycles, or for size.
#[derive(Default)]
pub struct CostKeys {
    pub fixed: Option<Constant>,
    pub formula: Option<Formula>,
    pub rationale: Option<TokenStream>,
    pub dynamic: Option<Dynamic>,
}

impl Keys {
    pub fn span_of(&self, key: Key) -> Option<Span> {
        // A plain loop: macros are built without optimization, and this is the commonest call.
        for &(given, span) in self.given.as_slice() {
            if given as u8 == key as u8 {
                return Some(span);
            }
        }
        None
    }

    /// Whether a key says that each field must be a handle, a part, a node or data.
    pub fn accounts_for_fields(&self) -> bool {
        self.is_part()
            || [Key::Inputs, Key::Successors, Key::Handles, Key::Data]
                .into_iter()
                .any(|key| self.has(key))
    }

    /// Whether the type has handles and no class.
    pub fn is_part(&self) -> bool {
        self.has(Key::Part) || self.is_container()
    }

    /// Whether it is a part whose handles are reached by the user's own code.
    pub fn is_container(&self) -> bool {
        self.has(Key::Container) || self.has(Key::ContainerMut)
    }

    pub fn has(&self, key: Key) -> bool {
        self.span_of(key).is_some()
    }

    /// The cost whose key is written as that path is.
    pub fn cost_in(&self, dimension: &Path) -> Option<&DimensionValue> {
        fn names(path: &Path) -> impl Iterator<Item = &Ident> {
            path.segments.iter().map(|segment| &segment.ident)
        }

        self.dimension_costs
            .iter()
            .find(|cost| names(&cost.key).eq(names(dimension)))
            .map(|cost| &cost.value)
    }

    pub fn value_of(&self, fact: &Fact) -> Option<&Expr> {
        let name = tokens::text(&fact.name);
        self.fact_values.iter().find(|(it, _)| *it == name)?.1.as_ref()
    }

    /// Every formula, in any dimension.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_dimensions = self.dimension_costs.iter().filter_map(|cost| match &cost.value {
            DimensionValue::Formula(formula) => Some(formula),
            _ => None,
        });
        self.costs.iter().filter_map(|cost| cost.formula.as_ref()).chain(of_dimensions)
    }
}
