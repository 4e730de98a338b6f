//! Reading a sheet of any format, in serde's terms.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::{fmt, mem};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::contents::{Contents, Format, NestedRow, Row};
use super::errors::SheetError;
use super::loose::Loose;
use crate::text::suggest;

const TOP_KEYS: [&str; 4] = ["format", "closed", "name", "costs"];

pub(super) fn sheet<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Contents, D::Error> {
    let sheet = if deserializer.is_human_readable() {
        from_text(Loose::deserialize(deserializer)?).map_err(Error::custom)?
    } else {
        deserializer.deserialize_tuple(3, Binary)?
    };
    Ok(sheet.sorted())
}

fn format_of(number: &Loose) -> Result<Format, String> {
    match number.text().map(|text| text.trim().parse::<u32>()) {
        Some(Ok(1)) => Ok(Format::One),
        Some(Ok(2)) => Ok(Format::Two),
        _ => Err(format!(
            "the sheet's `format` is {number}, but this version of nodeinfo reads only formats 1 and 2"
        )),
    }
}

fn from_text(file: Loose) -> Result<Contents, String> {
    let refusal = format!("a cost sheet is a table with `name` and `costs`, and this is {file}");
    let pairs = match file {
        Loose::Table(pairs) => pairs,
        Loose::List(items) => {
            items.first().filter(|it| matches!(it, Loose::Number(_))).map(format_of).transpose()?;
            name_the_parts(items).ok_or(refusal)?
        }
        _ => return Err(refusal),
    };
    let mut sheet = Contents::default();
    // A later format may mean anything by the rest, so nothing else is worth reporting.
    for (_, number) in pairs.iter().filter(|(key, _)| key.trim() == "format") {
        sheet.format = format_of(number)?;
    }
    // An empty or cut file must not pass for a sheet that changes nothing.
    if !pairs.iter().any(|(key, _)| key.trim() == "name") {
        sheet.faults.push(SheetError::new(None, Some("name"), "the sheet has no name; add one"));
    }
    let mut seen = [false; TOP_KEYS.len()];
    for (key, value) in pairs {
        let index = TOP_KEYS.iter().position(|known| *known == key.trim());
        let added = if index.is_some_and(|index| mem::replace(&mut seen[index], true)) {
            Err("this key is given twice; remove one".into())
        } else {
            sheet.add(key.trim(), value)
        };
        sheet.faults.extend(added.err().map(|fault| SheetError::new(None, Some(&key), fault)));
    }
    Ok(sheet)
}

/// The keys and values of a sheet that was written with no keys.
///
/// Inside a flattened, tagged or untagged value, serde says that any format is meant for people
/// (serde#2172). So a binary sheet comes this way too.
fn name_the_parts(mut items: Vec<Loose>) -> Option<Vec<(String, Loose)>> {
    let is_first_format = format_of(items.first()?) == Ok(Format::One);
    let costs = match items.pop()? {
        tables @ Loose::Table(_) => tables,
        Loose::List(rows) if is_first_format => tables_of(rows)?,
        Loose::List(parts) => {
            let Ok([closed, Loose::List(rows)]) = <[Loose; 2]>::try_from(parts) else {
                return None;
            };
            items.insert(items.len().min(1), closed);
            tables_of(rows)?
        }
        _ => return None,
    };
    items.push(costs);
    let keys = TOP_KEYS.into_iter().filter(|key| !is_first_format || *key != "closed");
    (keys.clone().count() == items.len()).then(|| keys.map(String::from).zip(items).collect())
}

/// A table of its own for each binary row.
fn tables_of(rows: Vec<Loose>) -> Option<Loose> {
    let table = |row: Loose| {
        let Loose::List(cells) = row else { return None };
        let Ok([Loose::Text(dimension), Loose::Text(key), value]) = <[Loose; 3]>::try_from(cells)
        else {
            return None;
        };
        Some((dimension, Loose::Table(vec![(key, value)])))
    };
    rows.into_iter().map(table).collect::<Option<_>>().map(Loose::Table)
}

impl Contents {
    fn add(&mut self, key: &str, value: Loose) -> Result<(), String> {
        const LIST: &str = "this is a list of dimensions, as in `closed = [\"gas\"]`";

        match (key, value) {
            ("format", _) => {}
            ("closed", _) if self.format == Format::One => {
                return Err("format 1 has no such key; write `format = 2`".into());
            }
            ("closed", Loose::List(names)) => {
                let names = names.iter().map(|name| name.text().map(String::from));
                self.closed = names.collect::<Option<_>>().ok_or(LIST)?;
            }
            ("name", Loose::Text(name) | Loose::Number(name)) => self.name = name,
            ("costs", Loose::Table(tables)) => {
                for (dimension, table) in tables {
                    self.add_table(dimension, table);
                }
            }
            ("closed", _) => return Err(LIST.into()),
            ("name", other) => return Err(format!("the name is text, and this is {other}")),
            ("costs", other) => {
                return Err(format!("this holds a table for each dimension, and is {other}"));
            }
            (unknown, _) => {
                return Err(match suggest::nearest(unknown, TOP_KEYS) {
                    Some(nearest) => format!("a sheet has no such key; did you mean `{nearest}`?"),
                    None => "a sheet has only `format`, `closed`, `name` and `costs`; \
                             put costs under `[costs.<dimension>]`"
                        .into(),
                });
            }
        }
        Ok(())
    }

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
            let dimension = dimension.clone();
            let advice = match value {
                Loose::Text(value) | Loose::Number(value) => {
                    self.rows.push(Row { dimension, key, value });
                    continue;
                }
                Loose::Table(_) => {
                    self.nested.push(NestedRow { dimension, key, leaves: value.leaves() });
                    continue;
                }
                Loose::Fraction(_) => {
                    "; write it with no point or exponent, and a rate as in \"bytes / 2\""
                }
                Loose::List(_) | Loose::Other(_) => "",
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
    type Value = Contents;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cost sheet: its format, its name and its rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Contents, A::Error> {
        let missing = |index| Error::invalid_length(index, &self);
        let number: u32 = parts.next_element()?.ok_or_else(|| missing(0))?;
        let format = format_of(&Loose::Number(number.to_string())).map_err(Error::custom)?;
        let name = parts.next_element()?.ok_or_else(|| missing(1))?;
        let rest = match format {
            Format::One => parts.next_element()?.map(|rows| (Vec::new(), rows)),
            Format::Two => parts.next_element()?,
        };
        let (closed, rows): (_, Vec<(String, String, String)>) = rest.ok_or_else(|| missing(2))?;
        let rows = rows.into_iter().map(|(dimension, key, value)| Row { dimension, key, value });
        Ok(Contents { format, closed, name, rows: rows.collect(), ..Contents::default() })
    }
}
