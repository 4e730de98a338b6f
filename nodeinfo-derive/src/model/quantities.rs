//! Which quantities each class has, and where their values come from.

use proc_macro2::Ident;

use super::{Case, Field, Item};
use crate::parse::cost::DimensionValue;
use crate::parse::formula::Formula;
use crate::parse::keys::{Key, Keys};
use crate::syntax::tokens;

impl Case {
    /// The names of the case's own quantities, each once.
    pub fn quantity_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.quantity_fields().map(Field::variable).collect();
        for name in self.keys.quantities.iter().map(|(name, _)| tokens::text(name)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn quantity_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.keys.has(Key::Quantity))
    }

    /// Whether the value of any quantity comes from the case's nodes.
    pub fn gives_quantities(&self) -> bool {
        self.quantity_fields().next().is_some()
            || self.keys.quantities.iter().any(|(_, value)| value.is_some())
    }

    /// The names of those that it only declares.
    pub fn quantities_from_elsewhere(&self) -> Vec<String> {
        let is_field = |name: &str| self.quantity_fields().any(|field| field.variable() == name);
        let declared = self.keys.quantities.iter().map(|(name, _)| tokens::text(name));
        declared.filter(|name| !self.computes(name) && !is_field(name)).collect()
    }

    fn computes(&self, quantity: &str) -> bool {
        self.keys
            .quantities
            .iter()
            .any(|(name, value)| value.is_some() && tokens::text(name) == quantity)
    }

    /// Makes a quantity of each field that a formula for this case names.
    pub(super) fn mark_quantities(&mut self, of_enum: Option<&Case>) {
        let of_enum = of_enum.filter(|_| self.inherits_from_enum());
        let inherited =
            of_enum.map(|root| inherited_formulas(&root.keys, &self.keys)).unwrap_or_default();
        if inherited.is_empty()
            && self.keys.quantities.is_empty()
            && self.keys.formulas().next().is_none()
        {
            return;
        }
        let is_quantity = |name: &str| {
            let is_declared = self.keys.quantities.iter().any(|(own, _)| tokens::text(own) == name);
            let is_inherited = inherited.iter().any(|formula| formula.names(name))
                && !of_enum.is_some_and(|root| root.computes(name));
            !self.computes(name)
                && (is_declared
                    || is_inherited
                    || self.keys.formulas().any(|formula| formula.names(name)))
        };
        let marks: Vec<bool> =
            self.fields.iter().map(|field| is_quantity(&field.variable())).collect();
        for (field, _) in self.fields.iter_mut().zip(marks).filter(|(_, is_quantity)| *is_quantity)
        {
            if !field.keys.has(Key::Quantity) {
                field.keys.given.push((Key::Quantity, self.name.span()));
            }
        }
    }

    /// Gives an enum each quantity of its formulas that every variant which they price has.
    pub(super) fn adopt_quantities(&mut self, variants: &[Case]) {
        let mut adopted = Vec::new();
        for formula in self.keys.formulas() {
            let is_priced = |variant: &&Case| {
                variant.inherits_from_enum()
                    && inherited_formulas(&self.keys, &variant.keys)
                        .iter()
                        .any(|other| std::ptr::eq(*other, formula))
            };
            let priced: Vec<Vec<String>> =
                variants.iter().filter(is_priced).map(Case::quantity_names).collect();
            for name in formula.terms.iter().map(|term| &term.quantity) {
                let text = tokens::text(name);
                let is_new = !self.quantity_names().contains(&text) && !adopted.contains(name);
                if is_new && !priced.is_empty() && priced.iter().all(|names| names.contains(&text))
                {
                    adopted.push(name.clone());
                }
            }
        }
        self.keys.quantities.extend(adopted.into_iter().map(|name| (name, None)));
    }
}

/// The enum's formulas in the dimensions for which the variant has no key.
fn inherited_formulas<'a>(of_enum: &'a Keys, of_variant: &Keys) -> Vec<&'a Formula> {
    let mut formulas = Vec::new();
    for (theirs, own) in of_enum.costs.iter().zip(&of_variant.costs) {
        let is_replaced = own.fixed.is_some() || own.formula.is_some() || own.dynamic.is_some();
        formulas.extend(theirs.formula.as_ref().filter(|_| !is_replaced));
    }
    for cost in &of_enum.dimension_costs {
        if let (DimensionValue::Formula(formula), None) =
            (&cost.value, of_variant.cost_in(&cost.key))
        {
            formulas.push(formula);
        }
    }
    formulas
}

impl Item {
    /// Whether its nodes give any quantity or dynamic cost.
    pub fn has_quantities(&self) -> bool {
        self.variants_and_root().any(|case| {
            case.gives_quantities() || case.keys.costs.iter().any(|cost| cost.dynamic.is_some())
        })
    }

    /// The names in the case's formulas that no class of this type has as quantities.
    pub fn unresolved_quantities<'a>(&self, case: &'a Case) -> Vec<&'a Ident> {
        let mut unresolved: Vec<&Ident> = Vec::new();
        for name in
            case.keys.formulas().flat_map(|formula| &formula.terms).map(|term| &term.quantity)
        {
            if !self.visible_quantities(case).contains(&tokens::text(name))
                && !unresolved.contains(&name)
            {
                unresolved.push(name);
            }
        }
        unresolved
    }

    /// Each quantity that an enum computes, with each variant that has none of that name.
    pub fn default_quantities(&self) -> impl Iterator<Item = (&Ident, &Case)> {
        let computed = self.root.keys.quantities.iter().filter(|(_, value)| value.is_some());
        computed.flat_map(|(name, _)| {
            let text = tokens::text(name);
            let variants = self.variants.iter().flatten();
            let has_own = move |variant: &Case| {
                variant.computes(&text)
                    || variant.quantity_fields().any(|field| field.variable() == text)
            };
            variants.filter(move |variant| !has_own(variant)).map(move |variant| (name, variant))
        })
    }

    /// The quantities that the case has, or inherits from its enum.
    pub fn visible_quantities(&self, case: &Case) -> Vec<String> {
        let mut names = case.quantity_names();
        if case.inherits_from_enum() {
            names.extend(self.root.quantity_names());
        }
        names
    }

    /// Whether the case has ancestors in other types, which only the runtime crate can look in.
    pub fn has_outside_ancestors(&self, case: &Case) -> bool {
        case.parent_type().is_some()
            || case.inherits_from_enum() && self.root.parent_type().is_some()
    }
}
