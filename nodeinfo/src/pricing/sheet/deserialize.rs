//! Reading a sheet of any format, in serde's terms.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::contents::{Contents, Format, Row, check_length};
use super::errors::SheetError;
use crate::text::suggest;

const TOP_KEYS: [&str; 6] = ["format", "closed", "exact", "base", "name", "costs"];

pub(super) fn sheet<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Contents, D::Error> {
    let sheet = if deserializer.is_human_readable() {
        from_text(Loose::deserialize(deserializer)?).map_err(Error::custom)?
    } else {
        deserializer.deserialize_tuple(3, Binary)?
    };
    sheet.check_lengths().map_err(Error::custom)?;
    Ok(sheet.sorted())
}

/// Only the binary form has a number for a format that is not stated.
fn format_of(number: &Loose, is_binary: bool) -> Result<Format, String> {
    let format = number.text().and_then(|text| Format::from_number(text.trim().parse().ok()?));
    format.filter(|format| is_binary || *format != Format::Unstated).ok_or_else(|| {
        format!("the sheet's `format` is {number}, but this version of nodeinfo reads only formats 1 to 3")
    })
}

fn from_text(file: Loose) -> Result<Contents, String> {
    let refusal = format!("a cost sheet is a table with `name` and `costs`, and this is {file}");
    let mut sheet = Contents { format: Format::Unstated, ..Contents::default() };
    let pairs = match file {
        Loose::Table(pairs) => pairs,
        Loose::List(items) if matches!(items.first(), Some(Loose::Number(_))) => {
            sheet.format = format_of(&items[0], true)?;
            name_the_parts(sheet.format, items).ok_or(refusal)?
        }
        _ => return Err(refusal),
    };
    // A later format may mean anything by the rest, so nothing else is worth reporting.
    for (_, number) in pairs.iter().filter(|(key, _)| key.trim() == "format") {
        sheet.format = format_of(number, false)?;
    }
    let mut seen = Vec::new();
    for (key, value) in pairs {
        check_length(&key)?;
        let key = key.trim().to_string();
        let added = if seen.contains(&key) {
            Err("it is given twice".into())
        } else {
            sheet.add(&key, value)
        };
        added.map_err(|error| format!("the sheet's key {key:?}: {error}"))?;
        seen.push(key);
    }
    // An empty or cut file must not pass for a sheet that changes nothing.
    if !seen.iter().any(|key| key == "name") {
        return Err("the sheet has no `name`; add one".into());
    }
    Ok(sheet)
}

/// The keys and values of a sheet that was written with no keys.
///
/// Inside a flattened, tagged or untagged value, serde says that any format is meant for people
/// (serde#2172). So a binary sheet comes this way too, and so does a struct without its field names.
fn name_the_parts(format: Format, mut items: Vec<Loose>) -> Option<Vec<(String, Loose)>> {
    let keys: &[&str] = match (format, items.pop()?) {
        (Format::Unstated | Format::One, costs) => {
            items.push(costs);
            &["name", "costs"]
        }
        (Format::Two, costs @ Loose::Table(_)) => {
            items.push(costs);
            &["closed", "name", "costs"]
        }
        (_, Loose::List(parts)) => {
            items.extend(parts);
            &["name", "closed", "costs", "exact", "base"]
                [..if format == Format::Two { 3 } else { 5 }]
        }
        _ => return None,
    };
    let values =
        Some(items.split_off(1.min(items.len()))).filter(|values| values.len() == keys.len())?;
    let pair = |(key, value): (&&str, Loose)| match (*key, value) {
        ("costs", Loose::List(rows)) => Some(("costs".into(), tables_of(rows)?)),
        (key, value) => Some((key.into(), value)),
    };
    keys.iter().zip(values).map(pair).collect()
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

        match (Format::introducing(key), suggest::nearest(key, TOP_KEYS)) {
            (Some(first), _) if first > self.format => {
                return Err(format!("it needs `format = {}` or later", first as u32));
            }
            // A table can only have been meant for the costs.
            (None, Some(nearest)) if nearest == "costs" || !matches!(value, Loose::Table(_)) => {
                return Err(format!("a sheet has no such key; did you mean `{nearest}`?"));
            }
            (None, _) => {
                return Err("a sheet has no such key; put costs under `[costs.<dimension>]`".into());
            }
            (Some(_), _) => {}
        }
        match (key, value) {
            ("format", _) | ("base", Loose::Empty) => {}
            ("closed", Loose::List(names)) => {
                let names = names.iter().map(|name| name.text().map(String::from));
                self.closed = names.collect::<Option<_>>().ok_or(LIST)?;
            }
            ("exact", Loose::Truth(is_exact)) => self.is_exact = is_exact,
            ("base", Loose::Text(name) | Loose::Number(name)) => self.base = Some(name),
            ("name", Loose::Text(name) | Loose::Number(name)) => self.name = name,
            ("costs", Loose::Table(tables)) => {
                for (dimension, table) in tables {
                    self.add_table(dimension, table)?;
                }
            }
            ("closed", _) => return Err(LIST.into()),
            ("exact", other) => return Err(format!("this is `true` or `false`, and not {other}")),
            ("costs", other) => {
                return Err(format!("this holds a table for each dimension, and is {other}"));
            }
            (_, other) => return Err(format!("a name is text, and this is {other}")),
        }
        Ok(())
    }

    /// A row that cannot be read is kept as an error, so that loading can list it with the others.
    fn add_table(&mut self, dimension: String, table: Loose) -> Result<(), String> {
        check_length(&dimension)?;
        let Loose::Table(pairs) = table else {
            let error = format!("a dimension is a table of classes, and this is {table}");
            self.errors.push(SheetError::new(Some(&dimension), None, error));
            return Ok(());
        };
        if pairs.is_empty() {
            self.empty_tables.push(dimension);
            return Ok(());
        }
        for (key, value) in pairs {
            check_length(&key)?;
            let advice = match value {
                Loose::Text(value) | Loose::Number(value) => {
                    self.rows.push(Row { dimension: dimension.clone(), key, value });
                    continue;
                }
                Loose::Table(_) => {
                    "; put the whole key in quotes, and write a base and a rate as in \"4 + 7 * bytes\""
                }
                Loose::Fraction(_) => {
                    "; write it with no point or exponent, and a rate as in \"bytes / 2\""
                }
                _ => "",
            };
            let error =
                format!("a cost is a whole number or a formula, and this is {value}{advice}");
            self.errors.push(SheetError::new(Some(&dimension), Some(&key), error));
        }
        Ok(())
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
        let format = format_of(&Loose::Number(number.to_string()), true).map_err(Error::custom)?;
        let name = parts.next_element()?.ok_or_else(|| missing(1))?;
        let rest = match format {
            Format::Unstated | Format::One => {
                parts.next_element()?.map(|rows| (Vec::new(), rows, false, None))
            }
            Format::Two => parts.next_element()?.map(|(closed, rows)| (closed, rows, false, None)),
            Format::Three => parts.next_element()?,
        };
        let (closed, rows, is_exact, base): (_, Vec<(String, String, String)>, _, _) =
            rest.ok_or_else(|| missing(2))?;
        let rows = rows.into_iter().map(|(dimension, key, value)| Row { dimension, key, value });
        Ok(Contents {
            format,
            closed,
            is_exact,
            base,
            name,
            rows: rows.collect(),
            ..Contents::default()
        })
    }
}

/// A file's contents, whatever their shape. Reading a sheet through this lets it list every error,
/// where serde would stop at the first.
enum Loose {
    /// A whole number, as text.
    Number(String),
    Text(String),
    /// In the order of the file, with any key that is given twice.
    Table(Vec<(String, Loose)>),
    List(Vec<Loose>),
    /// A number with a point or an exponent. It is refused even where it is whole: `20.000` may
    /// mean twenty thousand.
    Fraction(f64),
    Truth(bool),
    Empty,
    Date,
}

impl Loose {
    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Number(text) | Self::Text(text) = self { Some(text) } else { None }
    }

    /// A table, or the number or date that `serde_json` and `toml` pass on as one.
    fn from_pairs(pairs: Vec<(String, Self)>) -> Self {
        match &pairs[..] {
            [(key, Self::Text(number))] if key == "$serde_json::private::Number" => {
                let fraction = number.parse().ok().filter(|_| number.contains(['.', 'e', 'E']));
                fraction.map_or_else(|| Self::Number(number.clone()), Self::Fraction)
            }
            [(key, _)] if key == "$__toml_private_datetime" => Self::Date,
            _ => Self::Table(pairs),
        }
    }
}

impl fmt::Display for Loose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(number),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Table(_) => f.write_str("a table"),
            Self::List(_) => f.write_str("a list"),
            Self::Fraction(number) if number.abs() >= i64::MAX as f64 => {
                write!(f, "{number:?}, which is too large")
            }
            Self::Fraction(number) => write!(f, "{number:?}"),
            Self::Truth(truth) => write!(f, "`{truth}`"),
            Self::Empty => f.write_str("empty"),
            Self::Date => f.write_str("a date"),
        }
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Anything)
    }
}

struct Anything;

macro_rules! scalars {
    ($($method:ident($($value:ident: $ty:ty)?) => $loose:expr;)*) => {$(
        fn $method<E: Error>(self $(, $value: $ty)?) -> Result<Loose, E> {
            Ok($loose)
        }
    )*};
}

impl<'de> Visitor<'de> for Anything {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a cost sheet")
    }

    scalars! {
        visit_i64(number: i64) => Loose::Number(number.to_string());
        visit_u64(number: u64) => Loose::Number(number.to_string());
        visit_i128(number: i128) => Loose::Number(number.to_string());
        visit_u128(number: u128) => Loose::Number(number.to_string());
        visit_f64(number: f64) => Loose::Fraction(number);
        visit_str(text: &str) => Loose::Text(text.into());
        visit_bool(truth: bool) => Loose::Truth(truth);
        visit_unit() => Loose::Empty;
        visit_none() => Loose::Empty;
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Loose, D::Error> {
        Loose::deserialize(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Loose, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Loose::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Loose, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry()? {
            pairs.push(pair);
        }
        Ok(Loose::from_pairs(pairs))
    }
}
