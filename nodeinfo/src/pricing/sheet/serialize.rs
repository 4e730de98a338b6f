//! Writing a sheet, in serde's terms.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::contents::{Contents, Format, Row};
use super::errors::SheetErrors;
use super::keys::tidy;
use crate::cost::notation::Written;

/// A sheet that was read in an older format keeps that, since its rows would mean something else in
/// format 3.
pub(super) fn sheet<S: Serializer>(sheet: &Contents, serializer: S) -> Result<S::Ok, S::Error> {
    check(sheet).map_err(Error::custom)?;
    sheet.check_lengths().map_err(Error::custom)?;
    let Contents { format, closed, is_exact, base, name, rows, .. } = sheet;
    let number = *format as u32;
    if !serializer.is_human_readable() {
        // A reader must ask for the tuple's length before it knows the format, so all have three.
        let rows: Vec<_> = rows.iter().map(|row| (&row.dimension, &row.key, &row.value)).collect();
        return match format {
            Format::Unstated | Format::One => (number, name, rows).serialize(serializer),
            Format::Two => (number, name, (closed, rows)).serialize(serializer),
            Format::Three => (number, name, (closed, rows, is_exact, base)).serialize(serializer),
        };
    }
    let [has_format, has_closed] = [*format != Format::Unstated, !closed.is_empty()];
    let optional = [has_format, has_closed, *is_exact, base.is_some()];
    let mut map = serializer
        .serialize_map(Some(2 + optional.iter().filter(|is_written| **is_written).count()))?;
    if has_format {
        map.serialize_entry("format", &number)?;
    }
    if has_closed {
        map.serialize_entry("closed", closed)?;
    }
    if *is_exact {
        map.serialize_entry("exact", is_exact)?;
    }
    if let Some(base) = base {
        map.serialize_entry("base", base)?;
    }
    map.serialize_entry("costs", &Tables(rows))?;
    // The name is required, and comes last, so that a YAML file which is cut short does not load.
    // TOML puts it above the tables, and there the quotes around each value do the same.
    map.serialize_entry("name", name)?;
    map.end()
}

/// Finds the errors that need no classes to be seen. What could not be read would be lost, and so
/// would one of two rows with the same key.
fn check(sheet: &Contents) -> Result<(), SheetErrors> {
    let (mut errors, mut seen) = (sheet.errors.clone(), BTreeSet::new());
    for row in &sheet.rows {
        errors.extend(Written::read(&row.value).err().map(|error| row.error(error.0)));
        if !seen.insert((row.dimension.trim(), tidy(&row.key))) {
            errors.push(row.error("this key is priced twice; remove one"));
        }
    }
    SheetErrors::check(errors)
}

struct Tables<'a>(&'a [Row]);
struct Table<'a>(&'a [Row]);

impl Serialize for Tables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables: Vec<_> = self.0.chunk_by(|a, b| a.dimension == b.dimension).collect();
        serializer.collect_map(tables.iter().map(|rows| (&rows[0].dimension, Table(rows))))
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|row| (&row.key, &row.value)))
    }
}
