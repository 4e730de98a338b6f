//! What a class costs in each dimension, and which dimensions and quantities it has.

use super::declaration::{Detail, find_detail};
use super::{NodeClass, flag};
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
#[cfg(feature = "alloc")]
use crate::cost::formula::Formula;
use crate::cost::term::Term;
use crate::cost::units::{Clamped, NodeCycles, NodeSize};

/// The base and the terms that an attribute gives. A plain number has no terms.
#[derive(Clone, Copy)]
pub(crate) struct ClassFormula {
    pub(crate) base: Cost,
    pub(crate) terms: &'static [Term<'static>],
}

impl NodeClass {
    /// The cost of the nearest class that declares one in that dimension, else `UNSET`.
    ///
    /// It is `UNKNOWN` where the cost depends on the node: for a dynamic cost, or a formula with
    /// terms. If you have a node, prefer [`estimated_in`](crate::NodeInfo::estimated_in).
    #[inline]
    pub const fn cost_in(&self, dimension: Dimension) -> Cost {
        match self.flat_cost(dimension) {
            Some(cost) => cost,
            None => Cost::UNKNOWN,
        }
    }

    /// The formula of the nearest class that declares a cost in that dimension.
    ///
    /// A dynamic cost has none, and gives the formula `declared`.
    #[cfg(feature = "alloc")]
    pub fn formula_in(&self, dimension: Dimension) -> Formula {
        if self.is_dynamic_in(dimension) {
            return Formula::declared();
        }
        let ClassFormula { base, terms } = self.formula(dimension);
        let mut formula = Formula::from(base);
        for &term in terms {
            formula.push(term.into());
        }
        formula
    }

    /// Whether the cost in that dimension comes from `dynamic_cycles` or `dynamic_size`.
    #[inline]
    pub(crate) const fn is_dynamic_in(&self, dimension: Dimension) -> bool {
        match dimension.built_in() {
            Some(which) => {
                matches!(self.origin_in(dimension), Some(origin) if origin.has(flag::dynamic(which)))
            }
            None => false,
        }
    }

    /// The class that declares this one's cost in that dimension: itself or an ancestor.
    pub const fn origin_in(&self, dimension: Dimension) -> Option<&'static NodeClass> {
        let mut next = Some(self.declaration.this);
        while let Some(class) = next {
            if class.declares(dimension) {
                break;
            }
            next = class.parent();
        }
        next
    }

    /// The class's own rationale in that dimension, else that of the origin, else `""`.
    pub const fn rationale_in(&self, dimension: Dimension) -> &'static str {
        match (self.own_rationale(dimension), self.origin_in(dimension)) {
            (own, Some(origin)) if own.is_empty() => origin.own_rationale(dimension),
            (own, _) => own,
        }
    }

    /// The dimensions in which the class must have a cost: those of the nearest
    /// `dimensions = [..]`, else cycles and size.
    ///
    /// A variant that has a parent of its own must also have those that its enum lists.
    pub fn dimensions(&self) -> impl Iterator<Item = Dimension> + Clone + use<> {
        let [own, of_enum] = self.required();
        let all = own.iter().chain(of_enum).copied();
        let earlier = all.clone();
        let is_first = move |(index, dimension): &(usize, Dimension)| {
            !earlier.clone().take(*index).any(|other| other == *dimension)
        };
        all.enumerate().filter(is_first).map(|(_, dimension)| dimension)
    }

    /// The dimensions in which the class itself declares a cost.
    #[inline]
    pub fn own_dimensions(&self) -> impl Iterator<Item = Dimension> + Clone + use<> {
        let own = |which: BuiltIn| self.declares(which.dimension()).then_some(which.dimension());
        let built_in = own(BuiltIn::Cycles).into_iter().chain(own(BuiltIn::Size));
        let details = if self.has(flag::NAMES_DIMENSIONS) { self.own_details } else { &[] };
        built_in.chain(details.iter().filter_map(|detail| match detail {
            Detail::Cost(dimension, cost, _) if *cost != Cost::UNSET => {
                dimension.built_in().is_none().then_some(*dimension)
            }
            _ => None,
        }))
    }

    /// The names of the quantities that a formula for this class may use, nearest class first. A
    /// name that several classes have comes once for each.
    pub fn quantities(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.chain().flat_map(NodeClass::own_quantities).copied()
    }

    /// Whether the class is abstract, or has a cost in each of its [dimensions](Self::dimensions).
    #[inline]
    #[cfg(feature = "alloc")]
    pub(crate) fn has_its_costs(&self) -> bool {
        if self.is_abstract() {
            true
        } else if self.mentions_dimensions() {
            self.has_listed_costs()
        } else {
            self.has_cost(Dimension::CYCLES) && self.has_cost(Dimension::SIZE)
        }
    }

    /// Whether the class or an ancestor declares a cost in that dimension.
    #[inline(always)]
    pub(super) const fn has_cost(&self, dimension: Dimension) -> bool {
        match dimension.built_in() {
            Some(which) => self.has_or_inherits(flag::declares(which)),
            None => !self.formula(dimension).base.is_unset(),
        }
    }

    /// Whether the class or an ancestor lists dimensions, or has a cost in one that is not built
    /// in.
    #[inline]
    #[cfg(feature = "alloc")]
    pub(crate) const fn mentions_dimensions(&self) -> bool {
        self.has_or_inherits(flag::LISTS_DIMENSIONS | flag::NAMES_DIMENSIONS)
    }

    #[inline(never)]
    #[cfg(feature = "alloc")]
    fn has_listed_costs(&self) -> bool {
        self.dimensions().all(|dimension| self.has_cost(dimension))
    }

    /// The inherited formula. For a dynamic cost it is the number that nodes fall back on.
    #[inline]
    pub(crate) const fn formula(&self, dimension: Dimension) -> ClassFormula {
        let mut next = Some(self);
        while let Some(class) = next {
            if let Some(formula) = class.own_formula(dimension) {
                return formula;
            }
            next = class.parent();
        }
        ClassFormula { base: Cost::UNSET, terms: &[] }
    }

    /// The inherited cost, if it is the same for every node.
    pub(crate) const fn flat_cost(&self, dimension: Dimension) -> Option<Cost> {
        let ClassFormula { base, mut terms } = self.formula(dimension);
        while let [term, rest @ ..] = terms {
            if term.is_charged() {
                return None;
            }
            terms = rest;
        }
        if self.is_dynamic_in(dimension) { None } else { Some(base) }
    }

    /// Whether the class itself declares a cost in that dimension.
    #[inline(always)]
    pub(crate) const fn declares(&self, dimension: Dimension) -> bool {
        match dimension.built_in() {
            Some(which) => self.has(flag::declares(which)),
            None => self.own_formula(dimension).is_some(),
        }
    }

    /// The nearest `dimensions = [..]`, if the class or an ancestor has one.
    pub(crate) const fn listed_dimensions(&self) -> Option<&'static [Dimension]> {
        let mut next = Some(self);
        while let Some(class) = next {
            if !class.has_or_inherits(flag::LISTS_DIMENSIONS) {
                break;
            }
            if let list @ Some(_) = find_detail!(class, Detail::Dimensions(list) => *list) {
                return list;
            }
            next = class.parent();
        }
        None
    }

    /// [`dimensions`](Self::dimensions), as the class's own list and that of its enum.
    pub(super) const fn required(&self) -> [&'static [Dimension]; 2] {
        let of_enum = match find_detail!(self, Detail::VariantOf(owner) => owner.listed_dimensions())
        {
            Some(Some(list)) if !self.has(flag::LISTS_DIMENSIONS) => list,
            _ => &[],
        };
        match self.listed_dimensions() {
            Some(list) => [list, of_enum],
            None => [BUILT_IN, of_enum],
        }
    }

    pub(crate) const fn own_quantities(&self) -> &'static [&'static str] {
        match find_detail!(self, Detail::Quantities(names) => *names) {
            Some(names) => names,
            None => &[],
        }
    }

    /// The class's own `cycles = ..` or `size = ..`, where that is no formula.
    #[inline(always)]
    pub(super) const fn own_flat_cost(&self, which: BuiltIn) -> Cost {
        match which {
            BuiltIn::Cycles => self.declaration.cycles.0.cost(),
            BuiltIn::Size => self.declaration.size.0.cost(),
        }
    }

    #[inline(always)]
    const fn own_formula(&self, wanted: Dimension) -> Option<ClassFormula> {
        if let Some(which) = wanted.built_in() {
            let base = self.own_flat_cost(which);
            if !base.is_unset() {
                return Some(ClassFormula { base, terms: &[] });
            } else if self.has(flag::dynamic(which)) {
                return Some(ClassFormula { base: Cost::UNKNOWN, terms: &[] });
            } else if !self.has(flag::BUILT_IN_FORMULA) {
                return None;
            }
        }
        find_detail!(self, Detail::Cost(dimension, base, terms)
            if dimension.is(wanted) && !base.is_unset()
            => ClassFormula { base: *base, terms })
    }

    const fn own_rationale(&self, wanted: Dimension) -> &'static str {
        match find_detail!(self, Detail::Rationale(dimension, text) if dimension.is(wanted) => *text)
        {
            Some(text) => text,
            None => "",
        }
    }
}

const BUILT_IN: &[Dimension] = &[Dimension::CYCLES, Dimension::SIZE];

macro_rules! cost_getters {
    ($unit:ident, $which:ident: $cost:ident, $declared:ident, $origin:ident, $rationale:ident) => {
        impl NodeClass {
            #[doc = concat!("The ", stringify!($cost), " of the nearest class that declares any, else `UNSET`.")]
            ///
            /// Where the cost is dynamic, this is the number that nodes fall back on. For a formula
            /// it is `UNKNOWN`.
            #[doc = concat!("If you have a node, prefer its `estimated_", stringify!($cost), "`.")]
            #[inline]
            pub const fn $cost(&self) -> $unit {
                match self.formula(BuiltIn::$which.dimension()) {
                    ClassFormula { base, terms: [] } => $unit(Clamped::of(base)),
                    _ => $unit(Clamped::UNKNOWN),
                }
            }

            #[doc = concat!("The ", stringify!($cost), " that this class itself declares, else `UNSET`.")]
            ///
            /// A dynamic cost with no number beside it declares `UNKNOWN`. This is for tools that show
            /// where a number is written.
            #[doc = concat!("For what a node costs, prefer its `estimated_", stringify!($cost), "`.")]
            pub const fn $declared(&self) -> $unit {
                if self.declares(BuiltIn::$which.dimension()) { self.$cost() } else { $unit(Clamped::UNSET) }
            }

            #[doc = concat!("The class that declares this one's ", stringify!($cost), ": itself or an ancestor.")]
            pub const fn $origin(&self) -> Option<&'static NodeClass> {
                self.origin_in(BuiltIn::$which.dimension())
            }

            #[doc = concat!("The class's own `", stringify!($rationale), "`, else the origin's, else `\"\"`.")]
            pub const fn $rationale(&self) -> &'static str {
                self.rationale_in(BuiltIn::$which.dimension())
            }
        }
    };
}

cost_getters!(NodeCycles, Cycles: cycles, own_cycles, cycles_origin, cycles_rationale);
cost_getters!(NodeSize, Size: size, own_size, size_origin, size_rationale);
