//! From a sheet to a model, or to all its errors.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ptr;

use super::contents::{Allowances, Contents, Format, Row};
use super::errors::{SHOWN, SheetError, SheetErrors};
use super::keys::{Keys, Miss, folded};
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, FormulaError, refuse};
use crate::cost::notation::Written;
use crate::cost::term::Term;
use crate::pricing::model::{CostModel, validate};
use crate::text::suggest;

/// A row whose dimension and class are known.
struct Resolved<'a> {
    row: &'a Row,
    dimension: Dimension,
    class: &'static NodeClass,
}

struct Loader<'a> {
    sheet: &'a Contents,
    allowances: Allowances,
    hierarchy: &'a Hierarchy,
    model: CostModel,
    /// The dimensions that the sheet itself closes.
    closed: Vec<Dimension>,
    errors: Vec<SheetError>,
}

/// The model that the sheet gives over `base`, or alone if there is none.
pub(super) fn apply(
    sheet: &Contents,
    base: Option<CostModel>,
    hierarchy: &Hierarchy,
    dimensions: &[Dimension],
) -> Result<CostModel, SheetErrors> {
    // The rows mean nothing over the wrong model, so their errors would only mislead.
    if let (Some(wanted), given) = (&sheet.base, base.as_ref().map(CostModel::name)) {
        let advice = match given {
            Some(given) if given == wanted => None,
            Some(given) => Some(format!("and not over {given:?}")),
            None => Some("so load that, and give it to `apply`".into()),
        };
        let error = |advice| format!("this sheet is a diff over {wanted:?}, {advice}");
        SheetErrors::check(Vec::from_iter(
            advice.map(|advice| SheetError::new(None, Some("base"), error(advice))),
        ))?;
    }
    let model = base.unwrap_or_else(|| CostModel::new(""));
    let load =
        |format: Format, model| load(sheet, format.allowances(), model, hierarchy, dimensions);
    if sheet.format != Format::Unstated {
        return load(sheet.format, model);
    }
    match (load(Format::One, model.clone()), load(Format::Two, model)) {
        (Ok(first), Ok(second)) if first == second => Ok(first),
        (Err(errors), Err(_)) => Err(errors),
        (first, _) => {
            let error = "the sheet has none, and formats 1 and 2 read it differently; add `format = 1` \
                         to keep its old prices, or `format = 3` if it is new";
            SheetErrors::check([SheetError::new(None, Some("format"), error)].into()).and(first)
        }
    }
}

fn load(
    sheet: &Contents,
    allowances: Allowances,
    model: CostModel,
    hierarchy: &Hierarchy,
    dimensions: &[Dimension],
) -> Result<CostModel, SheetErrors> {
    let (was_closed, errors) = (model.closed_dimensions().next().is_some(), sheet.errors.clone());
    let mut loader = Loader { sheet, allowances, hierarchy, model, closed: Vec::new(), errors };
    loader.close(dimensions);
    let keys = Keys::of(hierarchy, sheet.is_exact, allowances);
    let mut entries = loader.resolve(&keys, dimensions);
    if !allowances.is_lenient {
        loader.check_diff(&entries, was_closed);
        loader.close_new_dimensions(&entries);
    }
    // Ancestors go first, so that `..` in a subclass keeps what this sheet gives its parent.
    entries.sort_by_key(|entry| entry.class.depth());
    let replaced: Vec<Formula> = entries.iter().map(|entry| loader.underneath(entry)).collect();
    for (entry, old) in entries.iter().zip(&replaced) {
        let added = if loader.closed.contains(&entry.dimension) {
            loader.add_whole(entry)
        } else {
            loader.add_change(entry, old)
        };
        loader.errors.extend(added.err().map(|error| entry.row.error(error.to_string())));
    }
    if !allowances.is_lenient {
        loader.check_reach(&entries);
    }
    SheetErrors::check(loader.errors)?;
    loader.model.rename(sheet.name.clone());
    Ok(loader.model)
}

impl<'a> Loader<'a> {
    fn close(&mut self, dimensions: &[Dimension]) {
        for name in &self.sheet.closed {
            match dimension(name, dimensions) {
                Ok(dimension) => {
                    self.model.clear_and_close(dimension);
                    self.closed.push(dimension);
                }
                Err(message) => {
                    let message = format!("for {name:?}, {message}");
                    self.errors.push(SheetError::new(None, Some("closed"), message));
                }
            }
        }
    }

    fn resolve(&mut self, keys: &Keys, dimensions: &[Dimension]) -> Vec<Resolved<'a>> {
        let Self { sheet, model, errors, .. } = self;
        let table = |name: &str| {
            dimension(name, dimensions).map_err(|why| SheetError::new(Some(name), None, why))
        };
        errors.extend(sheet.empty_tables.iter().filter_map(|name| table(name).err()));
        let (mut entries, mut first_keys, mut misses) = (Vec::new(), BTreeMap::new(), 0);
        for rows in sheet.rows.chunk_by(|a, b| a.dimension == b.dimension) {
            let dimension = table(&rows[0].dimension).map_err(|error| errors.push(error));
            let is_released = dimension.is_ok_and(|dimension| model.is_closed(dimension));
            for row in rows {
                let class = keys.find(&row.key).map_err(|miss| {
                    let remedy = if is_released { remedy(&row.key, &miss) } else { String::new() };
                    misses += 1;
                    errors
                        .push(row.error(keys.explain(&row.key, &miss, misses <= SHOWN) + &remedy));
                });
                let (Ok(dimension), Ok(class)) = (dimension, class) else {
                    // Its value may be wrong as well, and should not wait for the next attempt.
                    errors.extend(Written::read(&row.value).err().map(|error| row.error(error.0)));
                    continue;
                };
                if let Some(first) = first_keys.insert((ptr::from_ref(class), dimension), &row.key)
                {
                    let message =
                        format!("`{class}` is priced twice, also as {first:?}; remove one");
                    errors.push(row.error(message));
                }
                entries.push(Resolved { row, dimension, class });
            }
        }
        entries
    }

    /// The formula that `..` keeps the rest of, and whose quantities an entry must not drop unseen.
    fn underneath(&self, &Resolved { dimension, class, .. }: &Resolved<'_>) -> Formula {
        match self.model.entry_for(dimension, class) {
            Some((_, entry)) if self.allowances.forgets_terms_that_are_off => entry.clone(),
            _ => self.model.underneath(dimension, class),
        }
    }

    /// A diff over a closed model must name it, and must not price a class in a dimension that it
    /// does not use.
    fn check_diff(&mut self, entries: &[Resolved<'_>], was_closed: bool) {
        let Self { sheet, hierarchy, model, closed, errors, .. } = self;
        let changes = || entries.iter().filter(|entry| !closed.contains(&entry.dimension));
        if sheet.base.is_some() {
            for &Resolved { row, dimension, class } in entries {
                let is_used = hierarchy.needs_cost(class, dimension)
                    || model.entry_for(dimension, class).is_some();
                errors.extend((!is_used).then(|| {
                    row.error(format!(
                        "`{class}` does not use {dimension}, so this would do nothing; move the row \
                         to a dimension that the class lists"
                    ))
                }));
            }
        } else if was_closed
            && (closed.is_empty() || changes().any(|entry| model.is_closed(entry.dimension)))
        {
            let error =
                format!("a diff over a closed model must name it; add `base = {:?}`", model.name());
            errors.push(SheetError::new(None, Some("base"), error));
        }
    }

    /// A dimension that a diff adds to a closed model is closed too. Left open, it would price every
    /// class that has no row from today's attributes.
    fn close_new_dimensions(&mut self, entries: &[Resolved<'_>]) {
        for &Resolved { dimension, .. } in entries.iter().filter(|_| self.sheet.base.is_some()) {
            if self.model.predates(dimension) {
                self.model.clear_and_close(dimension);
            }
        }
    }

    /// The row of an abstract class must reach a concrete one.
    fn check_reach(&mut self, entries: &[Resolved<'_>]) {
        let is_in_doubt = |entry: &&Resolved<'_>| {
            entry.class.is_abstract() && !self.model.is_closed(entry.dimension)
        };
        let dimensions: BTreeSet<_> =
            entries.iter().filter(is_in_doubt).map(|entry| entry.dimension).collect();
        let mut reached = BTreeSet::new();
        for dimension in dimensions {
            for class in self.hierarchy.classes().filter(|class| !class.is_abstract()) {
                let owner = self.model.entry_for(dimension, class).map(|(owner, _)| owner);
                for above in class.chain() {
                    reached.insert((dimension, ptr::from_ref(above)));
                    if Some(above) == owner || above.declares(dimension) {
                        break;
                    }
                }
            }
        }
        for &Resolved { row, dimension, class } in entries.iter().filter(is_in_doubt) {
            if !reached.contains(&(dimension, ptr::from_ref(class))) {
                self.errors.push(row.error(format!(
                    "this reaches no concrete class, since none that was given takes its {dimension} \
                     from `{class}`; give the subclasses rows of their own"
                )));
            }
        }
    }

    /// Adds an entry of an open sheet, in place of `old`.
    fn add_change(&mut self, entry: &Resolved<'_>, old: &Formula) -> Result<(), FormulaError> {
        let &Resolved { row, dimension, class } = entry;
        let written = validate::read(dimension, &row.value)?;
        let new = self.model.complete(dimension, written, &self.underneath(entry))?;
        let new = self.model.checked(dimension, class, new)?;
        self.model.insert(dimension, class, new.clone());
        let is_closed = self.model.is_closed(dimension);
        let own = if is_closed { Formula::new(0) } else { class.formula_in(dimension) };
        validate::check_dropped(&own, old, &new)
    }

    /// Adds an entry of a closed sheet. Its file may be a released one, so the advice needs no edit.
    fn add_whole(&mut self, entry: &Resolved<'_>) -> Result<(), FormulaError> {
        const REFREEZE: &str = "write the whole formula, or for a released file, load it open with \
                                the attributes of that release and `freeze` the model";

        let &Resolved { row, dimension, class } = entry;
        let without = format!("remove the line, or call `without({:?})` on the sheet", row.key);
        if class.is_abstract() {
            return refuse(format!(
                "`{class}` is abstract, and a closed sheet prices only concrete classes; {without}"
            ));
        }
        let written = validate::read(dimension, &row.value)?;
        if written.keeps_rest {
            return refuse(format!("a closed sheet has nothing for `..` to keep; {REFREEZE}"));
        }
        let formula = written.over(&Cost::UNSET.into())?;
        if formula.scales_declared() {
            return refuse(format!("a closed sheet has no `declared`; {REFREEZE}"));
        }
        if formula.base() == Cost::UNSET {
            return refuse(format!("a closed sheet has no entry to unset; {without}"));
        }
        // A quantity that was free may have been removed since.
        let has = |name: &str| name == "declared" || class.quantities().any(|known| known == name);
        let kept =
            formula.owned_terms().filter(|term| term.borrow().is_charged() || has(&term.quantity));
        let formula = Formula::of(formula.base(), kept.cloned())?;
        let lost = formula.terms().map(Term::quantity).find(|name| !has(name));
        let remedy = lost.map(|name| {
            format!(" (if it was renamed, keep the old name with `quantity({name} = new_name)`)")
        });
        let added = self.model.set(dimension, class, formula);
        added.or_else(|error| refuse(error.0 + &remedy.unwrap_or_default()))
    }
}

/// How to load a released file with that key, and leave the file as it is.
fn remedy(key: &str, miss: &Miss) -> String {
    let or_without = match miss {
        Miss::None => format!(", or `without({key:?})` if the class is gone"),
        Miss::Several(_) => String::new(),
    };
    format!(
        " (to leave a released file as it is, call `renamed({key:?}, ..)` on the sheet{or_without})"
    )
}

fn dimension(name: &str, known: &[Dimension]) -> Result<Dimension, String> {
    if let Some(dimension) = known.iter().find(|dimension| dimension.name() == name.trim()) {
        return Ok(*dimension);
    }
    let alike = || known.iter().filter(|dimension| folded(dimension.name()) == folded(name));
    if let Some(first) = alike().next().filter(|first| alike().all(|other| other == *first)) {
        return Ok(*first);
    }
    let names = || known.iter().map(|dimension| dimension.name());
    let advice = match suggest::nearest(name.trim(), names()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("there are `{}`", names().collect::<Vec<_>>().join("`, `")),
    };
    Err(format!("no dimension has this name; {advice}"))
}
