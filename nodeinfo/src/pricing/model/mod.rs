//! A target's costs, laid over those that the classes declare.

mod entries;
pub(crate) mod query;
pub(crate) mod validate;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use self::entries::Entries;
use self::query::ModelOver;
use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::formula::{Formula, FormulaError};
use crate::cost::substitution::NoWholeFormula;
use crate::cost::units::{Clamped, NodeCycles, NodeSize};

/// A model's entry, after the class that it is for.
pub type Entry<'a> = (&'static NodeClass, &'a Formula);

/// A target's costs: a provider, for every node type, that replaces some classes' numbers.
///
/// Each replacement is an *entry*, and acts as if its class had declared it. It replaces the
/// class's own cost, and reaches the subclasses that declare none. It may not drop a quantity or a
/// dynamic cost unless it says so, since a large node would then cost no more than a small one.
///
/// A model from [`new`](Self::new) is *open*: a class that no entry reaches costs what its
/// attribute says. A protocol version must never change, so it needs a [`closed`](Self::closed) one.
///
/// ```
/// use nodeinfo::CostModel;
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_8, size = SIZE_1)]
/// struct DivNode;
///
/// let aarch64 = CostModel::new("aarch64").with_cycles(DivNode::TYPE, CYCLES_16);
/// assert_eq!(aarch64.cycles(&DivNode), CYCLES_16);
/// assert_eq!(aarch64.size(&DivNode), SIZE_1);
/// ```
#[derive(Clone)]
#[must_use]
pub struct CostModel {
    name: String,
    built_in: [Entries; 2],
    /// Sorted by dimension.
    others: Vec<Entries>,
}

impl CostModel {
    /// A model with no entries. Reports and tables call it by that name.
    pub fn new(name: impl Into<String>) -> Self {
        let built_in =
            [Dimension::CYCLES, Dimension::SIZE].map(|dimension| Entries::new(dimension, false));
        Self { name: name.into(), built_in, others: Vec::new() }
    }

    /// A model with no entries, which in those dimensions takes no price from the attributes.
    ///
    /// There a class with no entry of its own is `UNKNOWN`, so an instruction that is added later
    /// cannot run under it. The nodes are asked only for quantities.
    ///
    /// Nor does the model give a price in a dimension of your own that it neither closes nor has
    /// entries in, since that may have come later. Cycles and size stay open unless they are listed.
    ///
    /// ```
    /// use nodeinfo::prelude::*;
    /// use nodeinfo::{Cost, CostModel, Dimension, Formula};
    ///
    /// const GAS: Dimension = Dimension::new("gas");
    ///
    /// #[node_info(dimensions = [GAS], GAS = 3)]
    /// enum Op {
    ///     Add,
    ///     AddedLater,
    /// }
    ///
    /// let mut v1 = CostModel::closed("v1", [GAS]);
    /// v1.set(GAS, Op::TYPE.variant("Add"), Formula::new(2))?;
    /// assert_eq!(v1.cost_in(GAS, &Op::Add), Cost::new(2));
    /// assert_eq!(v1.cost_in(GAS, &Op::AddedLater), Cost::UNKNOWN);
    /// # Ok::<(), nodeinfo::FormulaError>(())
    /// ```
    pub fn closed(
        name: impl Into<String>,
        dimensions: impl IntoIterator<Item = Dimension>,
    ) -> Self {
        let mut model = Self::new(name);
        dimensions.into_iter().for_each(|dimension| model.clear_and_close(dimension));
        model
    }

    /// The name that the model was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the class's cycles, replacing any earlier entry. `CYCLES_UNSET` removes the entry.
    #[track_caller]
    pub fn with_cycles(self, class: &'static NodeClass, cycles: NodeCycles) -> Self {
        self.with(Dimension::CYCLES, class, cycles)
    }

    /// Sets the class's size, replacing any earlier entry. `SIZE_UNSET` removes the entry.
    #[track_caller]
    pub fn with_size(self, class: &'static NodeClass, size: NodeSize) -> Self {
        self.with(Dimension::SIZE, class, size)
    }

    /// Sets the class's cost in that dimension, replacing any earlier entry. [`Cost::UNSET`]
    /// removes the entry.
    ///
    /// # Panics
    ///
    /// Where [`set`](Self::set) gives an error, as it does for a flat number in place of a formula
    /// or a dynamic cost. So do [`with_cycles`](Self::with_cycles) and
    /// [`with_size`](Self::with_size).
    #[track_caller]
    pub fn with(
        mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        cost: impl Into<Cost>,
    ) -> Self {
        if let Err(error) = self.set(dimension, class, Formula::new(cost)) {
            panic!("the entry for `{class}`: {error}");
        }
        self
    }

    /// Sets the class's cost in that dimension to a [`Formula`], given as text.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `"30 + 6 * words"` | a formula over the class's [quantities](NodeClass::quantities) |
    /// | `"700 + .."` | what it names, and the rest of the formula that is now [in force](Self::formula_in) |
    /// | `"2 + 3 * declared / 2"` | `declared` is what the node costs without this model |
    ///
    /// # Errors
    ///
    /// If the text is no formula, or [`set`](Self::set) refuses it. A closed dimension also refuses
    /// `..` where it has no number to keep.
    pub fn with_formula(
        mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: &str,
    ) -> Result<Self, FormulaError> {
        let written = validate::read(dimension, formula)?;
        let formula = self.complete(dimension, written, &self.underneath(dimension, class))?;
        self.set(dimension, class, formula)?;
        Ok(self)
    }

    /// Sets the class's cost in that dimension to a formula, replacing any earlier entry. This is
    /// for numbers that come from outside the program, so it never panics.
    ///
    /// # Errors
    ///
    /// If the formula names a quantity that the class does not have, or has a number that the
    /// dimension cannot hold. An open dimension also refuses one that leaves out a quantity or a
    /// dynamic cost of the formula in force; name it with a rate of 0 to drop it. A closed one
    /// refuses `declared` and an abstract class. After an error the model is as it was.
    pub fn set(
        &mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: Formula,
    ) -> Result<(), FormulaError> {
        let formula = self.checked(dimension, class, formula)?;
        if !self.is_closed(dimension) {
            let own = class.formula_in(dimension);
            validate::check_dropped(
                &own,
                self.live_entry(dimension, class).unwrap_or(&own),
                &formula,
            )?;
        }
        self.insert(dimension, class, formula);
        Ok(())
    }

    /// A provider that gives this model's entries where they reach, and asks `provider` elsewhere.
    ///
    /// The entries' formulas take their quantities from `provider`, so pass the context here.
    #[inline]
    pub const fn over<P>(&self, provider: P) -> ModelOver<'_, P> {
        ModelOver { model: self, provider }
    }

    /// Every entry, sorted by dimension and then by class.
    pub fn entries(
        &self,
    ) -> impl ExactSizeIterator<Item = (Dimension, &'static NodeClass, &Formula)> + Clone {
        let mut all = Vec::new();
        for entries in self.built_in.iter().chain(&self.others) {
            all.extend(entries.iter().map(|(class, formula)| (entries.dimension, class, formula)));
        }
        all.sort_unstable_by_key(|&(dimension, class, _)| (dimension, class));
        all.into_iter()
    }

    /// The entry that reaches the class in that dimension, after the class that it is for: this
    /// one, or in an open dimension an ancestor, up to the one that declares the cost.
    #[inline]
    pub fn entry_for(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<(&'static NodeClass, &Formula)> {
        self.entries_in(dimension)?.reaching(class)
    }

    /// The formula in force for the class: that of the entry which reaches it, else
    /// [its own](NodeClass::formula_in), or `UNKNOWN` in a closed dimension.
    pub fn formula_in(&self, dimension: Dimension, class: &'static NodeClass) -> Formula {
        let entry = self.effective_entry(dimension, class);
        entry.map_or_else(|| class.formula_in(dimension), |(_, formula)| formula.clone())
    }

    /// The formula that `..` keeps the rest of, and whose quantities an entry must not drop unseen.
    /// Where an open model has switched the class off, it is the attribute's.
    pub(crate) fn underneath(&self, dimension: Dimension, class: &'static NodeClass) -> Formula {
        if self.is_closed(dimension) {
            return self.formula_in(dimension, class);
        }
        self.live_entry(dimension, class).cloned().unwrap_or_else(|| class.formula_in(dimension))
    }

    /// The entry that reaches the class, unless it only switches the class off.
    fn live_entry(&self, dimension: Dimension, class: &'static NodeClass) -> Option<&Formula> {
        let (_, formula) = self.entry_for(dimension, class)?;
        formula.base().number().map(|_| formula)
    }

    /// Sets an entry that has been [checked](Self::checked).
    pub(crate) fn insert(
        &mut self,
        dimension: Dimension,
        class: &'static NodeClass,
        formula: Formula,
    ) {
        self.entries_mut(dimension).insert(class, formula);
    }

    #[cfg(feature = "serde")]
    pub(crate) fn dimensions_with_entries(&self) -> impl Iterator<Item = Dimension> {
        let all = self.built_in.iter().chain(&self.others);
        all.filter(|entries| !entries.is_empty()).map(|entries| entries.dimension)
    }

    /// The closed dimensions, in a stable order.
    pub(crate) fn closed_dimensions(&self) -> impl Iterator<Item = Dimension> + Clone {
        self.built_in
            .iter()
            .chain(&self.others)
            .filter(|entries| entries.is_closed())
            .map(|entries| entries.dimension)
    }

    pub(crate) fn is_closed(&self, dimension: Dimension) -> bool {
        self.entries_in(dimension).is_some_and(Entries::is_closed)
    }

    /// Whether the model is closed at all, and knows nothing of that dimension of the user's.
    pub(crate) fn predates(&self, dimension: Dimension) -> bool {
        let is_known = |entries: &Entries| entries.is_closed() || !entries.is_empty();
        dimension.built_in().is_none()
            && !self.entries_in(dimension).is_some_and(is_known)
            && self.closed_dimensions().next().is_some()
    }

    /// What the model has to say of the class: the entry that reaches it, or in a closed dimension
    /// that it has no price.
    #[inline]
    pub(crate) fn effective_entry(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<Entry<'_>> {
        static NO_PRICE: Formula = Formula::simple(Cost::UNKNOWN, None);

        self.entry_for(dimension, class).or_else(|| {
            let has_no_price = self.is_closed(dimension) || self.predates(dimension);
            has_no_price.then_some((class, &NO_PRICE))
        })
    }

    pub(crate) fn clear_and_close(&mut self, dimension: Dimension) {
        *self.entries_mut(dimension) = Entries::new(dimension, true);
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.name = name;
    }

    #[inline]
    fn entries_in(&self, dimension: Dimension) -> Option<&Entries> {
        match dimension.built_in() {
            Some(which) => Some(&self.built_in[which as usize]),
            None => self.others.iter().find(|entries| entries.dimension == dimension),
        }
    }

    fn entries_mut(&mut self, dimension: Dimension) -> &mut Entries {
        if let Some(which) = dimension.built_in() {
            return &mut self.built_in[which as usize];
        }
        let found = self.others.binary_search_by_key(&dimension, |entries| entries.dimension);
        let index = found.unwrap_or_else(|index| {
            self.others.insert(index, Entries::new(dimension, false));
            index
        });
        &mut self.others[index]
    }
}

/// The formula in force for that class, with `declared` worked out.
///
/// # Errors
///
/// If no one formula gives the same costs.
pub fn whole_formula(
    in_force: Formula,
    dimension: Dimension,
    class: &NodeClass,
) -> Result<Formula, NoWholeFormula> {
    if in_force.scales_declared() {
        in_force.substitute(&class.formula_in(dimension))
    } else if in_force.base().is_unset() {
        Err(NoWholeFormula::NoCost)
    } else {
        Ok(in_force)
    }
}

impl PartialEq for CostModel {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.closed_dimensions().eq(other.closed_dimensions())
            && self.entries().eq(other.entries())
    }
}

impl Eq for CostModel {}

impl Hash for CostModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        self.closed_dimensions().for_each(|dimension| dimension.hash(state));
        self.entries().for_each(|entry| entry.hash(state));
    }
}

impl fmt::Debug for CostModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CostModel");
        fields.field("name", &self.name);
        if self.closed_dimensions().next().is_some() {
            fields.field(
                "closed",
                &self.closed_dimensions().map(Dimension::name).collect::<Vec<_>>(),
            );
        }
        for entries in self.built_in.iter().chain(&self.others) {
            let dimension = entries.dimension;
            let shown = entries.iter().map(|(class, formula)| (class, InUnit(dimension, formula)));
            fields.field(dimension.name(), &shown.collect::<BTreeMap<_, _>>());
        }
        fields.finish()
    }
}

/// Prints flat cycles and sizes by the names of their levels.
struct InUnit<'a>(Dimension, &'a Formula);

impl fmt::Debug for InUnit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.built_in(), self.1.flat().map(Clamped::of)) {
            (Some(BuiltIn::Cycles), Some(cost)) => NodeCycles(cost).fmt(f),
            (Some(BuiltIn::Size), Some(cost)) => NodeSize(cost).fmt(f),
            _ => self.1.fmt(f),
        }
    }
}
