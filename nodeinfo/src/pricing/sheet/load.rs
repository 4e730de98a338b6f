//! From a sheet to a model, or to all its faults.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ptr;

use super::errors::{SheetError, SheetErrors};
use super::keys::Keys;
use super::{CostSheet, Row, quantities};
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::notation::Written;
use crate::pricing::model::CostModel;
use crate::text::suggest;

pub(super) fn apply(
    sheet: &CostSheet,
    mut model: CostModel,
    classes: &[&'static NodeClass],
    dimensions: &[Dimension],
) -> Result<CostModel, SheetErrors> {
    let mut errors = sheet.faults.clone();
    let mut entries = resolve(sheet, classes, dimensions, &mut errors);
    // Ancestors go first, so that `..` in a subclass keeps what this sheet gives its parent.
    entries.sort_by_key(|(_, _, class)| class.depth());
    let replaced: Vec<Formula> =
        entries.iter().map(|(_, dimension, class)| model.formula_in(*dimension, class)).collect();
    for ((row, dimension, class), old) in entries.into_iter().zip(replaced) {
        match model.read_formula(dimension, class, &row.value) {
            Ok(new) => {
                let dropped = quantities::dropped(dimension, class, &old, &new);
                errors.extend((!dropped.is_empty()).then(|| row.fault(advice(&old, &dropped))));
                model.insert(dimension, class, new);
            }
            Err(error) => errors.push(row.fault(error.to_string())),
        }
    }
    if errors.is_empty() {
        model.rename(sheet.name.clone());
        return Ok(model);
    }
    errors.sort();
    Err(SheetErrors { errors })
}

/// The rows whose dimension and class are known.
fn resolve<'a>(
    sheet: &'a CostSheet,
    classes: &[&'static NodeClass],
    dimensions: &[Dimension],
    errors: &mut Vec<SheetError>,
) -> Vec<(&'a Row, Dimension, &'static NodeClass)> {
    let keys = Keys::of(&Hierarchy::of(classes.iter().copied()));
    let (mut entries, mut first_keys) = (Vec::new(), BTreeMap::new());
    errors.extend(sheet.empty_tables.iter().filter_map(|name| dimension(name, dimensions).err()));
    for table in sheet.rows.chunk_by(|a, b| a.dimension == b.dimension) {
        let dimension =
            dimension(&table[0].dimension, dimensions).map_err(|error| errors.push(error));
        for row in table {
            let class = keys.find(&row.key).map_err(|message| errors.push(row.fault(message)));
            let (Ok(dimension), Ok(class)) = (dimension, class) else {
                // Its value may be wrong as well, and should not wait for the next attempt.
                errors.extend(
                    Written::read(&row.value).err().map(|error| row.fault(error.to_string())),
                );
                continue;
            };
            if let Some(first) = first_keys.insert((ptr::from_ref(class), dimension), &row.key) {
                errors.push(
                    row.fault(format!("`{class}` is priced twice, also as {first:?}; remove one")),
                );
            }
            entries.push((row, dimension, class));
        }
    }
    entries
}

fn dimension(name: &str, known: &[Dimension]) -> Result<Dimension, SheetError> {
    known.iter().copied().find(|dimension| dimension.name() == name.trim()).ok_or_else(|| {
        let names = || known.iter().map(|dimension| dimension.name());
        let advice = match suggest::nearest(name.trim(), names()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("there are `{}`", names().collect::<Vec<_>>().join("`, `")),
        };
        SheetError::new(Some(name), None, format!("no dimension has this name; {advice}"))
    })
}

fn advice(old: &Formula, dropped: &[&str]) -> String {
    format!(
        "this replaces `{old}` and would make `{}` free; write `+ ..` to keep the rest, or `+ 0 * {}` to drop it",
        dropped.join("` and `"),
        dropped.join(" + 0 * "),
    )
}

impl Row {
    fn fault(&self, message: String) -> SheetError {
        SheetError::new(Some(&self.dimension), Some(&self.key), message)
    }
}
