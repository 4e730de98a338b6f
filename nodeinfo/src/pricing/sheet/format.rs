//! Format 1 of a sheet, in serde's terms. Every later release must read it, so it never changes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeStruct, Serializer};

use super::errors::{SheetError, SheetErrors};
use super::loose::Loose;
use super::{CostSheet, Row};
use crate::text::suggest;

const FORMAT: u32 = 1;
const TOP_KEYS: [&str; 3] = ["format", "name", "costs"];

impl Serialize for CostSheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.faults.is_empty() {
            // What could not be read would be lost.
            return Err(ser::Error::custom(SheetErrors { errors: self.faults.clone() }));
        }
        if !serializer.is_human_readable() {
            let rows: Vec<_> =
                self.rows.iter().map(|row| (&row.dimension, &row.key, &row.value)).collect();
            return (FORMAT, &self.name, rows).serialize(serializer);
        }
        let mut sheet = serializer.serialize_struct("CostSheet", TOP_KEYS.len())?;
        sheet.serialize_field("format", &FORMAT)?;
        sheet.serialize_field("name", &self.name)?;
        sheet.serialize_field("costs", &Tables(&self.rows))?;
        sheet.end()
    }
}

struct Tables<'a>(&'a [Row]);
struct Table<'a>(&'a [Row]);
struct Value<'a>(&'a str);

impl Serialize for Tables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables = self.0.chunk_by(|a, b| a.dimension == b.dimension);
        serializer.collect_map(tables.map(|rows| (&rows[0].dimension, Table(rows))))
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|row| (&row.key, Value(&row.value))))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<i64>() {
            Ok(number) => serializer.serialize_i64(number),
            Err(_) => serializer.serialize_str(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for CostSheet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut sheet = if deserializer.is_human_readable() {
            from_text(Loose::deserialize(deserializer)?).map_err(de::Error::custom)?
        } else {
            deserializer.deserialize_tuple(3, Binary)?
        };
        sheet.rows.sort_unstable();
        sheet.empty_tables.sort_unstable();
        sheet.faults.sort_unstable();
        Ok(sheet)
    }
}

fn other_format(format: &dyn fmt::Display) -> String {
    format!(
        "the sheet's `format` is {format}, but this version of nodeinfo reads only format {FORMAT}"
    )
}

fn from_text(file: Loose) -> Result<CostSheet, String> {
    let Loose::Table(pairs) = file else {
        return Err(format!("a cost sheet is a table with `name` and `costs`, and this is {file}"));
    };
    // A later format may mean anything by the rest, so nothing else is worth reporting.
    for (_, format) in pairs.iter().filter(|(key, _)| key.trim() == "format") {
        if format.text().is_none_or(|text| text.trim().parse() != Ok(FORMAT)) {
            return Err(other_format(format));
        }
    }
    let mut sheet = CostSheet {
        name: String::new(),
        rows: Vec::new(),
        empty_tables: Vec::new(),
        faults: Vec::new(),
    };
    let mut seen = [false; TOP_KEYS.len()];
    for (key, value) in pairs {
        let index = TOP_KEYS.iter().position(|known| *known == key.trim());
        let is_repeat = index.is_some_and(|index| core::mem::replace(&mut seen[index], true));
        let fault = match (key.trim(), value) {
            _ if is_repeat => "this key is given twice; remove one".into(),
            ("format", _) => continue,
            ("name", Loose::Text(name) | Loose::Number(name)) => {
                sheet.name = name;
                continue;
            }
            ("costs", Loose::Table(tables)) => {
                for (dimension, table) in tables {
                    sheet.add_table(dimension, table);
                }
                continue;
            }
            ("name", other) => format!("the name is text, and this is {other}"),
            ("costs", other) => format!("this holds a table for each dimension, and is {other}"),
            (unknown, _) => match suggest::nearest(unknown, TOP_KEYS) {
                Some(nearest) => format!("a sheet has no such key; did you mean `{nearest}`?"),
                None => "a sheet has only `format`, `name` and `costs`; \
                         put costs under `[costs.<dimension>]`"
                    .into(),
            },
        };
        sheet.faults.push(SheetError::new(None, Some(&key), fault));
    }
    if !seen[1] {
        // An empty or cut file must not pass for a sheet that changes nothing.
        sheet.faults.push(SheetError::new(None, Some("name"), "the sheet has no name; add one"));
    }
    Ok(sheet)
}

impl CostSheet {
    fn add_table(&mut self, dimension: String, table: Loose) {
        let pairs = match table {
            Loose::Table(pairs) if pairs.is_empty() => return self.empty_tables.push(dimension),
            Loose::Table(pairs) => pairs,
            other => {
                let fault = format!("a dimension is a table of classes, and this is {other}");
                return self.faults.push(SheetError::new(Some(&dimension), None, fault));
            }
        };
        for (key, value) in pairs {
            if let Loose::Text(value) | Loose::Number(value) = value {
                self.rows.push(Row { dimension: dimension.clone(), key, value });
                continue;
            }
            let advice = match value {
                Loose::Fraction(_) => {
                    "; write it with no point or exponent, and a rate as in \"bytes / 2\""
                }
                Loose::Table(_) => "; write the key with `::`, in quotes",
                _ => "",
            };
            let fault =
                format!("a cost is a whole number or a formula, and this is {value}{advice}");
            self.faults.push(SheetError::new(Some(&dimension), Some(&key), fault));
        }
    }
}

/// Reads a format that does not describe itself.
struct Binary;

impl<'de> Visitor<'de> for Binary {
    type Value = CostSheet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cost sheet: its format, its name and its rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<CostSheet, A::Error> {
        let missing = |index| de::Error::invalid_length(index, &self);
        let format: u32 = parts.next_element()?.ok_or_else(|| missing(0))?;
        if format != FORMAT {
            return Err(de::Error::custom(other_format(&format)));
        }
        let name = parts.next_element()?.ok_or_else(|| missing(1))?;
        let rows: Vec<(String, String, String)> =
            parts.next_element()?.ok_or_else(|| missing(2))?;
        let rows = rows.into_iter().map(|(dimension, key, value)| Row { dimension, key, value });
        Ok(CostSheet { name, rows: rows.collect(), empty_tables: Vec::new(), faults: Vec::new() })
    }
}
