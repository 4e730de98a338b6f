//! A file's contents, whatever their shape. Reading a sheet through this lets it list every fault,
//! where serde would stop at the first.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub(super) enum Loose {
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
