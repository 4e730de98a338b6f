//! Writing a sheet, in serde's terms.

use alloc::vec::Vec;

use serde::ser::{Error, Serialize, SerializeStruct, Serializer};

use super::contents::{Contents, Format, Row};
use super::errors::SheetErrors;

pub(super) fn sheet<S: Serializer>(sheet: &Contents, serializer: S) -> Result<S::Ok, S::Error> {
    let Contents { format, closed, name, rows, nested, faults, .. } = sheet;
    if !faults.is_empty() || !nested.is_empty() {
        // What could not be read would be lost.
        let errors = faults.iter().cloned().chain(nested.iter().map(|row| row.fault("")));
        return Err(Error::custom(SheetErrors::new(errors.collect())));
    }
    let number = *format as u32;
    if !serializer.is_human_readable() {
        // A reader must ask for the tuple's length before it knows the format, so all have three.
        let rows: Vec<_> = rows.iter().map(|row| (&row.dimension, &row.key, &row.value)).collect();
        return match format {
            Format::One => (number, name, rows).serialize(serializer),
            Format::Two => (number, name, (closed, rows)).serialize(serializer),
        };
    }
    let can_close = *format == Format::Two;
    let mut fields = serializer.serialize_struct("CostSheet", 3 + usize::from(can_close))?;
    fields.serialize_field("format", &number)?;
    if can_close {
        // Before the name, which is required, so that no file which is cut short loads as open.
        fields.serialize_field("closed", closed)?;
    }
    fields.serialize_field("name", name)?;
    fields.serialize_field("costs", &Tables(*format, rows))?;
    fields.end()
}

struct Tables<'a>(Format, &'a [Row]);
struct Table<'a>(Format, &'a [Row]);
struct Value<'a>(Format, &'a str);

impl Serialize for Tables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables: Vec<_> = self.1.chunk_by(|a, b| a.dimension == b.dimension).collect();
        serializer.collect_map(tables.iter().map(|rows| (&rows[0].dimension, Table(self.0, rows))))
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.1.iter().map(|row| (&row.key, Value(self.0, &row.value))))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0, self.1.parse::<i64>()) {
            (Format::One, Ok(number)) => serializer.serialize_i64(number),
            // A bare figure that is cut short would still parse.
            _ => serializer.serialize_str(self.1),
        }
    }
}
