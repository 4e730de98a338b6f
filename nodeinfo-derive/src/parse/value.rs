//! The values of keys: costs, input types, texts and paths, and the slips that people make in them.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Error, Expr, ExprLit, Lit, LitStr, Member, Path, Result};

use crate::parse::keys::{INPUT_TYPES, Key, LEVELS, METRICS, Metric};
use crate::parse::suggest;

/// A value that a `static` holds.
pub enum Constant {
    /// A level or an input type, which the runtime crate has under that name.
    Builtin(Ident),
    /// A cost's figure, and the name of its type.
    Figure { unit: &'static str, figure: u32 },
    /// Anything else: rustc will judge it.
    Expression(TokenStream),
}

impl Constant {
    /// Whether the cost is seen to be set, without evaluating it.
    pub fn is_surely_set(&self) -> bool {
        match self {
            Self::Builtin(name) => !name.to_string().ends_with("UNSET"),
            Self::Figure { .. } => true,
            Self::Expression(_) => false,
        }
    }
}

/// The expression, out of any parentheses and invisible groups.
pub fn bare(expression: Expr) -> Expr {
    match expression {
        Expr::Group(group) => bare(*group.expr),
        Expr::Paren(paren) => bare(*paren.expr),
        _ => expression,
    }
}

pub fn cost(value: Expr, metric: &Metric) -> Result<Constant> {
    let Metric { key, unit, dynamic_key, .. } = metric;
    let fault = match &value {
        Expr::Lit(ExprLit { lit: Lit::Int(figure), .. }) => match figure.base10_parse() {
            Ok(figure) => return Ok(Constant::Figure { unit, figure }),
            Err(_) => format!("`{key}` must be from 0 to {unit}::MAX, which is 2^30 - 1"),
        },
        Expr::Lit(_) => format!("expected a level or a whole number, as in `{}`", key.example()),
        Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Neg(_)) => {
            format!(
                "a cost cannot be negative; write `{}UNKNOWN` if it is not known",
                metric.prefix
            )
        }
        Expr::Closure(_) => format!("`{key}` is a constant; a closure goes in `{dynamic_key}`"),
        _ if names_self(&value) => {
            format!("`{key}` is a constant; a cost that reads the node goes in `{dynamic_key}`")
        }
        Expr::Binary(_) | Expr::Cast(_) => {
            format!(
                "`{key}` takes a `{unit}`; wrap arithmetic in `{unit}::exact(..)`, with `.value()` on any level"
            )
        }
        _ => {
            return named(value, &["NodeCycles", "NodeSize", "nodeinfo"], |name| {
                level(name, metric)
            });
        }
    };
    Err(Error::new_spanned(value, fault))
}

pub fn input_type(value: Expr) -> Result<Constant> {
    if let Expr::Lit(_) = value {
        return Err(Error::new_spanned(value, "expected an input type, such as `Guard`"));
    }
    named(value, &["InputType"], |name| {
        if INPUT_TYPES.contains(&name) {
            return Name::Ours;
        }
        // A name in capitals is the user's constant, unless it is one of ours in the wrong case.
        let is_constant = !name.contains(char::is_lowercase);
        if is_constant && !INPUT_TYPES.iter().any(|ty| ty.eq_ignore_ascii_case(name)) {
            return Name::Theirs;
        }
        let all = format!("expected one of `{}`", INPUT_TYPES.join("`, `"));
        Name::Wrong(format!(
            "`{name}` is no input type{}",
            suggest::or_else(name, INPUT_TYPES, &all)
        ))
    })
}

pub fn input_types(value: Expr) -> Result<Vec<Expr>> {
    let Expr::Array(array) = value else {
        let example = Key::AllowedUsageTypes.example();
        return Err(Error::new_spanned(
            value,
            format!("expected a list in brackets, as in `{example}`"),
        ));
    };
    Ok(array.elems.into_iter().map(bare).collect())
}

/// Any const `&str` expression.
pub fn text(value: Expr, key: Key) -> Result<TokenStream> {
    match value {
        Expr::Lit(_) => literal_text(value, key).map(ToTokens::into_token_stream),
        _ => Ok(value.into_token_stream()),
    }
}

pub fn literal_text(value: Expr, key: Key) -> Result<LitStr> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Ok(text),
        _ => Err(Error::new_spanned(
            value,
            format!("expected a string literal, as in `{}`", key.example()),
        )),
    }
}

/// A path, or one in quotes, as other derives take it.
pub fn crate_path(value: Expr) -> Result<Path> {
    let fault =
        Error::new_spanned(&value, format!("expected a path, as in `{}`", Key::Crate.example()));
    let path = match value {
        Expr::Path(path) if path.qself.is_none() => Some(path.path),
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => text.parse().ok(),
        _ => None,
    };
    let is_module =
        |segment: &syn::PathSegment| segment.arguments.is_none() && segment.ident != "Self";
    path.filter(|path: &Path| path.segments.iter().all(is_module)).ok_or(fault)
}

/// Whose a name in a value is.
enum Name {
    Ours,
    Theirs,
    Wrong(String),
}

/// Judges a value that is a name, alone or after one of its `owners`.
fn named(value: Expr, owners: &[&str], judge: impl Fn(&str) -> Name) -> Result<Constant> {
    let is_owner = |name: &Ident| owners.iter().any(|owner| name == owner);
    if let Expr::Field(field) = &value
        && let (Expr::Path(base), Member::Named(name)) = (&*field.base, &field.member)
        && base.path.get_ident().is_some_and(is_owner)
    {
        let fault =
            format!("Rust has `::` where Java has `.`, but the name alone will do: write `{name}`");
        return Err(Error::new_spanned(&value, fault));
    }
    if let Expr::Path(path) = &value {
        let mut names = path.path.segments.iter().rev().map(|segment| &segment.ident);
        if let (Some(name), owner) = (names.next(), names.next())
            && owner.is_none_or(is_owner)
        {
            match judge(&name.to_string()) {
                Name::Ours if owner.is_none() => return Ok(Constant::Builtin(name.clone())),
                Name::Wrong(fault) => return Err(Error::new(name.span(), fault)),
                Name::Ours | Name::Theirs => {}
            }
        }
    }
    Ok(Constant::Expression(value.into_token_stream()))
}

fn level(name: &str, metric: &Metric) -> Name {
    let Metric { key, prefix, .. } = metric;
    if metric.has_constant(name) {
        return Name::Ours;
    }
    let other = &METRICS[1 - metric.index];
    if other.has_constant(name) {
        let right = name.replacen(other.prefix, prefix, 1);
        return Name::Wrong(format!(
            "`{name}` is for `{}`, not `{key}`; write `{right}`",
            other.key
        ));
    }
    let capitals = name.to_uppercase();
    if let Some(Ok(figure)) = capitals.strip_prefix(prefix).map(str::parse::<u32>)
        && !metric.has_constant(&capitals)
    {
        let levels = LEVELS.iter().rev().filter_map(|level| level.parse::<u32>().ok());
        let nearest = levels.min_by_key(|level| level.abs_diff(figure)).unwrap_or_default();
        return Name::Wrong(format!(
            "`{name}` is no level; write the nearest, `{prefix}{nearest}`, or `{figure}` for that exact \
             figure (a constant of your own needs a path, as `self::{name}`)"
        ));
    }
    // Only a slip of one key is taken for a level: `CYCLES_DIV` or `SIZE_X` may be the user's constant.
    let is_meant = |level: &&str| {
        let right = format!("{prefix}{level}");
        let is_slip = suggest::distance(capitals.as_bytes(), right.as_bytes()) <= 1;
        let is_word = level.starts_with(char::is_alphabetic);
        let digits = &capitals[capitals.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        if is_word { is_slip || capitals == *level } else { is_slip && digits == *level }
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
    crate::syntax::tokens::for_each(value.to_token_stream(), &mut |place| {
        found |= place.free_name().is_some_and(|name| name == "self") && !place.precedes("::");
    });
    found
}
