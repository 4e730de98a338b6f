//! All of `Prices` that does not depend on its type, and so is compiled once.

use alloc::boxed::Box;
#[cfg(not(target_has_atomic = "ptr"))]
pub(super) use alloc::boxed::Box as Shared;
use alloc::collections::BTreeSet;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
pub(super) use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::hash::Hash;

use super::error::{ErrorKind, PricesError};
use super::fixed_point::FixedPoint;
use crate::class::NodeClass;
use crate::class::held::HeldType;
use crate::class::hierarchy::Hierarchy;
use crate::class::layout::Layout;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::substitution::Meaning;
use crate::cost::units::Clamped;
use crate::pricing::model::{CostModel, Entry, whole_formula};

/// It has the rows of a [`Layout`].
#[derive(Clone)]
pub(super) struct Table {
    pub(super) dimension: Dimension,
    pub(super) root: HeldType,
    pub(super) links: Vec<usize>,
    /// The cost where it is flat and 0 or more, and otherwise a negative number.
    pub(super) flat: Shared<[i64]>,
    /// Every node has a row, and a cost in `flat` that the dimension's unit can hold. A loop tests
    /// this once.
    pub(super) is_all_flat: bool,
    /// The same as `formulas`, for small totals. It is not shared, since each charge would then
    /// have to step over the count of references.
    pub(super) fixed_point: Box<[FixedPoint]>,
    /// The whole formula, or `UNKNOWN`.
    pub(super) formulas: Shared<[Formula]>,
    /// It answers whatever the rows leave in doubt. Prices from a ledger have none, and need none.
    pub(super) model: Option<Shared<CostModel>>,
}

pub(super) static NO_FORMULA: Formula = Formula::simple(Cost::UNKNOWN, None);

impl Table {
    pub(super) fn new(
        root: HeldType,
        dimension: Dimension,
        model: &CostModel,
    ) -> Result<Self, PricesError> {
        let (layout, mut errors) = (Layout::of(root), Vec::new());
        if root.class.holds_nodes() {
            let hierarchy = Hierarchy::of_types([root]);
            errors.extend(
                hierarchy.held_abstract_classes().map(|class| (class, ErrorKind::HeldAbstract)),
            );
        }
        let is_too_new = model.predates(dimension);
        let formula = |class: Option<&'static NodeClass>| {
            let Some(class) = class.filter(|class| !class.is_abstract()) else {
                return NO_FORMULA.clone();
            };
            let in_force = model.formula_in(dimension, class);
            errors.extend(is_too_new.then_some((class, ErrorKind::ModelPredatesDimension)));
            errors.extend(in_force.base().is_unset().then_some((class, ErrorKind::NoCost)));
            whole_formula(in_force, dimension, class).unwrap_or_else(|_| NO_FORMULA.clone())
        };
        let formulas: Shared<[Formula]> = layout.classes.iter().copied().map(formula).collect();
        PricesError::check(dimension, errors)?;
        let table = Self::of_formulas(root, dimension, formulas);
        let is_flat = |(class, cost): (&Option<_>, &i64)| {
            class.is_none() || Self::fits_unit(dimension, *cost)
        };
        let is_all_flat = layout.is_whole() && layout.classes.iter().zip(&*table.flat).all(is_flat);
        let model = Some(Shared::new(model.clone()));
        Ok(Self { links: layout.links, is_all_flat, model, ..table })
    }

    /// The table of an enum that holds no nodes, with a formula for each variant, and no model.
    #[inline]
    pub(super) fn of_formulas(
        root: HeldType,
        dimension: Dimension,
        formulas: Shared<[Formula]>,
    ) -> Self {
        let flat_cost = |formula: &Formula| formula.flat().and_then(Cost::number).unwrap_or(-1);
        let flat: Shared<[i64]> = formulas.iter().map(flat_cost).collect();
        Self {
            dimension,
            root,
            links: Vec::new(),
            is_all_flat: flat.iter().all(|cost| Self::fits_unit(dimension, *cost)),
            flat,
            fixed_point: formulas.iter().map(FixedPoint::of).collect(),
            formulas,
            model: None,
        }
    }

    /// Whether that is a flat cost which the dimension's unit, if it has one, can hold.
    #[inline]
    fn fits_unit(dimension: Dimension, cost: i64) -> bool {
        cost >= 0 && (cost <= Clamped::MAX.into() || dimension.built_in().is_none())
    }

    /// What these prices have to say of the class, as a model's entry would.
    pub(super) fn entry(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<Entry<'_>> {
        if let Some(model) = &self.model {
            return model.effective_entry(dimension, class);
        }
        let row = self.root.class.variants().position(|variant| variant == class)?;
        (dimension == self.dimension).then(|| (class, &self.formulas[row]))
    }

    /// The whole formula for the class, or else the one in force.
    fn formula(&self, class: &'static NodeClass) -> Formula {
        let entry = self.entry(self.dimension, class);
        let in_force =
            entry.map_or_else(|| class.formula_in(self.dimension), |(_, formula)| formula.clone());
        whole_formula(in_force.clone(), self.dimension, class).unwrap_or(in_force)
    }

    /// The classes that have rows, and if some nodes have none, the classes that have entries.
    fn classes(&self) -> BTreeSet<&'static NodeClass> {
        let layout = Layout::of(self.root);
        let mut classes: BTreeSet<_> = layout.classes.iter().flatten().copied().collect();
        if let Some(model) = self.model.as_ref().filter(|_| !layout.is_whole()) {
            let entries = model.entries().filter(|(dimension, ..)| *dimension == self.dimension);
            classes.extend(entries.flat_map(|(_, class, _)| class.variants().chain([class])));
        }
        classes
    }

    pub(super) fn to_model(&self, name: String) -> CostModel {
        let mut model = CostModel::closed(name, [self.dimension]);
        for class in self.classes().into_iter().filter(|class| !class.is_abstract()) {
            let whole = Some(self.formula(class))
                .filter(|formula| formula.base().known().is_some() && !formula.scales_declared());
            model.insert(self.dimension, class, whole.unwrap_or_else(|| NO_FORMULA.clone()));
        }
        model
    }

    /// What each class is charged, and what becomes of the nodes of any other.
    pub(super) fn meaning(&self) -> impl Eq + Hash + use<> {
        let meaning = |class| (class, Meaning::of(&self.formula(class)));
        let is_closed = self.model.as_ref().is_none_or(|model| model.is_closed(self.dimension));
        let prices_others = !is_closed && !Layout::of(self.root).is_whole();
        (self.dimension, self.classes().into_iter().map(meaning).collect::<Vec<_>>(), prices_others)
    }
}
