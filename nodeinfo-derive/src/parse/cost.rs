//! The values of cost keys, and the errors that people make in them.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Error, Expr, ExprLit, Lit, Path, Result};

use super::formula::{self, Formula};
use super::keys::{BUILT_INS, BuiltIn, LEVELS};
use super::value::{self, Constant, Name};
use crate::syntax::{print, tokens};

/// The value of `cycles =` or `size =`.
pub enum BuiltInCost {
    Fixed(Constant),
    Formula(Formula),
}

/// `GAS = ..`.
pub struct DimensionCost {
    pub key: Path,
    pub value: DimensionValue,
}

pub enum DimensionValue {
    /// `UNKNOWN`, `IGNORED` or `UNSET`.
    Word(Ident),
    /// A literal that every dimension can hold.
    Number(i64),
    /// Any other constant: rustc will judge it.
    Expression(TokenStream),
    Formula(Formula),
}

pub fn in_dimension(value: Expr, key: &Path) -> Result<DimensionValue> {
    const WORDS: [&str; 3] = ["UNKNOWN", "IGNORED", "UNSET"];

    let key = print::text(key);
    let name = if let Expr::Path(path) = &value { path.path.get_ident() } else { None };
    let word = name.and_then(|name| {
        WORDS.into_iter().find(|word| name.to_string().eq_ignore_ascii_case(word))
    });
    let message = match (&value, name.zip(word)) {
        (_, Some((name, word))) if name == word => return Ok(DimensionValue::Word(name.clone())),
        (_, Some((_, word))) => format!("write `{word}`, in capitals"),
        (Expr::Lit(ExprLit { lit: Lit::Int(number), .. }), _) => match number.base10_parse() {
            Ok(number @ 0..) => return Ok(DimensionValue::Number(number)),
            Ok(_) => return Ok(DimensionValue::Expression(value.into_token_stream())),
            Err(_) => "this number is too large: a cost must fit in an `i64`".into(),
        },
        (Expr::Lit(_), _) => format!(
            "expected a whole number or a formula, with no quotes, as in `{key} = 30 + 6 * words`"
        ),
        _ if matches!(value, Expr::Closure(_)) || names_self(&value) => {
            format!(
                "`{key}` takes a constant or a formula; write `{key} = n, quantity(n = ..)`, and put this there"
            )
        }
        _ if formula::has_quantity(&value) => {
            return formula::read(&value).map(DimensionValue::Formula);
        }
        _ => return Ok(DimensionValue::Expression(value.into_token_stream())),
    };
    Err(Error::new_spanned(value, message))
}

pub fn built_in(value: Expr, built_in: &BuiltIn) -> Result<BuiltInCost> {
    let BuiltIn { key, unit, dynamic_key, prefix, .. } = built_in;
    let message = match &value {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => match number.base10_parse() {
            Ok(number) if number < 1 << 30 => {
                return Ok(BuiltInCost::Fixed(Constant::Number { unit, number }));
            }
            _ => format!("`{key}` must be from 0 to {unit}::MAX, which is 2^30 - 1"),
        },
        Expr::Lit(_) => format!("expected a level or a whole number, as in `{}`", key.example()),
        Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Neg(_)) => {
            format!("a cost cannot be negative; write `{prefix}UNKNOWN` if it is not known")
        }
        Expr::Closure(_) => format!("`{key}` is a constant; a closure goes in `{dynamic_key}`"),
        _ if names_self(&value) => {
            format!("`{key}` is a constant; a cost that reads the node goes in `{dynamic_key}`")
        }
        Expr::Binary(_) if has_level_operand(&value, built_in) => {
            "a level is no integer, so it has no arithmetic; write its number, or add `.value()`"
                .into()
        }
        Expr::Binary(_) if formula::has_quantity(&value) => {
            return formula::read(&value).map(BuiltInCost::Formula);
        }
        _ => {
            let owners = ["NodeCycles", "NodeSize", "nodeinfo"];
            return value::named(value, &owners, |name| level(name, built_in))
                .map(BuiltInCost::Fixed);
        }
    };
    Err(Error::new_spanned(value, message))
}

fn has_level_operand(value: &Expr, built_in: &BuiltIn) -> bool {
    match formula::unwrapped(value) {
        Expr::Binary(binary) => {
            [&binary.left, &binary.right].iter().any(|operand| has_level_operand(operand, built_in))
        }
        Expr::Path(path) => {
            path.path.get_ident().is_some_and(|name| built_in.has_constant(&name.to_string()))
        }
        _ => false,
    }
}

fn level(name: &str, built_in: &BuiltIn) -> Name {
    let BuiltIn { key, prefix, .. } = built_in;
    if built_in.has_constant(name) {
        return Name::Ours;
    }
    let other = &BUILT_INS[1 - built_in.index];
    if other.has_constant(name) {
        let right = name.replacen(other.prefix, prefix, 1);
        return Name::Wrong(format!(
            "`{name}` is for `{}`, not `{key}`; write `{right}`",
            other.key
        ));
    }
    let capitals = name.to_uppercase();
    let number = capitals.strip_prefix(prefix).and_then(|number| number.parse::<u32>().ok());
    if let Some(number) = number.filter(|_| !built_in.has_constant(&capitals)) {
        let levels = LEVELS.iter().rev().filter_map(|level| level.parse::<u32>().ok());
        let nearest = levels.min_by_key(|level| level.abs_diff(number)).unwrap_or_default();
        return Name::Wrong(format!(
            "`{name}` is no level; write the nearest, `{prefix}{nearest}`, or `{number}` for that exact \
             number (a constant of your own needs a path, as `self::{name}`)"
        ));
    }
    // Only a typo of one letter is taken for a level: `CYCLES_DIV` or `SIZE_X` may be the user's
    // constant.
    let is_meant = |level: &&str| {
        let right = format!("{prefix}{level}");
        let is_typo = strsim::osa_distance(&capitals, &right) <= 1;
        let is_word = level.starts_with(char::is_alphabetic);
        let digits = &capitals[capitals.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        if is_word { is_typo || capitals == *level } else { is_typo && digits == *level }
    };
    match LEVELS.into_iter().find(is_meant) {
        Some(level) => {
            Name::Wrong(format!("`{name}` is no level; did you mean `{prefix}{level}`?"))
        }
        None => Name::Theirs,
    }
}

fn names_self(value: &Expr) -> bool {
    let mut found = false;
    tokens::for_each(value.to_token_stream(), &mut |place| {
        found |= place.free_name().is_some_and(|name| name == "self") && !place.precedes("::");
    });
    found
}
