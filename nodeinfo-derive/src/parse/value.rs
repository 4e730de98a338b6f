//! The values of keys: input types, texts, lists and paths, and the slips that people make in them.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Error, Expr, ExprField, ExprLit, Lit, LitStr, Member, Path, Result};

use crate::parse::keys::{BUILT_INS, BuiltIn, INPUT_TYPES, Key};
use crate::parse::suggest;
use crate::syntax::tokens;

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

/// The items of a list in brackets.
pub fn list(value: Expr, key: Key) -> Result<Vec<Expr>> {
    let Expr::Array(array) = value else {
        let example = key.example();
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
pub enum Name {
    Ours,
    Theirs,
    Wrong(String),
}

/// Judges a value that is a name, alone or after one of its `owners`.
pub fn named(value: Expr, owners: &[&str], judge: impl Fn(&str) -> Name) -> Result<Constant> {
    let is_owner = |name: &Ident| owners.iter().any(|owner| name == owner);
    if let Expr::Field(ExprField { base, member: Member::Named(name), .. }) = &value {
        if matches!(&**base, Expr::Path(base) if base.path.get_ident().is_some_and(is_owner)) {
            let fault = format!(
                "Rust has `::` where Java has `.`, but the name alone will do: write `{name}`"
            );
            return Err(Error::new_spanned(&value, fault));
        }
    }
    if let Expr::Path(path) = &value {
        let mut names = path.path.segments.iter().rev().map(|segment| &segment.ident);
        let (name, owner) = (names.next(), names.next());
        if let Some(name) = name.filter(|_| owner.is_none_or(is_owner)) {
            match judge(&name.to_string()) {
                Name::Ours if owner.is_none() => return Ok(Constant::Builtin(name.clone())),
                Name::Wrong(fault) => return Err(Error::new(name.span(), fault)),
                Name::Ours | Name::Theirs => {}
            }
        }
    }
    Ok(Constant::Expression(value.into_token_stream()))
}

/// An item of `dimensions = [..]`, or a key of `rationale(..)`.
pub enum DimensionName {
    BuiltIn(&'static BuiltIn),
    Constant(Path),
}

pub fn dimension(value: Expr) -> Result<DimensionName> {
    let path = match value {
        Expr::Path(path) if path.qself.is_none() => path.path,
        _ => {
            return Err(Error::new_spanned(
                value,
                "expected `cycles`, `size`, or a `Dimension` constant such as `GAS`",
            ));
        }
    };
    if let Some(built_in) = BUILT_INS.iter().find(|built_in| path.is_ident(built_in.key.name())) {
        return Ok(DimensionName::BuiltIn(built_in));
    }
    match path.get_ident().filter(|_| !is_dimension(&path)) {
        None => Ok(DimensionName::Constant(path)),
        Some(name) => {
            let otherwise = "a dimension of your own goes by its constant, in capitals";
            let advice = suggest::or_else(&name.to_string(), ["cycles", "size"], otherwise);
            Err(Error::new(name.span(), format!("`{name}` is no dimension{advice}")))
        }
    }
}

/// Whether the path names a dimension: its last segment is in capitals.
pub fn is_dimension(path: &Path) -> bool {
    let last = path.segments.last().map(|last| tokens::text(&last.ident)).unwrap_or_default();
    last.contains(char::is_uppercase) && !last.contains(char::is_lowercase)
}
