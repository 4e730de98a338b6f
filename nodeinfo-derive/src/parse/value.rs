//! The values of keys, such as texts, lists, paths and expressions, and the errors that people make
//! in them.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Expr, ExprField, ExprLit, ExprReturn, Lit, LitStr, Member, Path, Result,
    Stmt, Token, Type,
};

use super::keys::{BUILT_INS, BuiltIn, INPUT_TYPES, Key, Site};
use super::suggest;
use crate::syntax::tokens;

/// A value that a `static` holds.
pub enum Constant {
    /// A level or an input type, which the runtime crate has under that name.
    Builtin(Ident),
    /// A cost's number, and the name of its type.
    Number { unit: &'static str, number: u32 },
    /// Anything else: rustc will judge it.
    Expression(TokenStream),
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
    let message =
        Error::new_spanned(&value, format!("expected a path, as in `{}`", Key::Crate.example()));
    let path = match value {
        Expr::Path(path) if path.qself.is_none() => Some(path.path),
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => text.parse().ok(),
        _ => None,
    };
    let is_module =
        |segment: &syn::PathSegment| segment.arguments.is_none() && segment.ident != "Self";
    path.filter(|path: &Path| path.segments.iter().all(is_module)).ok_or(message)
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
            let message = format!(
                "Rust has `::` where Java has `.`, but the name alone will do: write `{name}`"
            );
            return Err(Error::new_spanned(&value, message));
        }
    }
    if let Expr::Path(path) = &value {
        let mut names = path.path.segments.iter().rev().map(|segment| &segment.ident);
        let (name, owner) = (names.next(), names.next());
        if let Some(name) = name.filter(|_| owner.is_none_or(is_owner)) {
            match judge(&name.to_string()) {
                Name::Ours if owner.is_none() => return Ok(Constant::Builtin(name.clone())),
                Name::Wrong(message) => return Err(Error::new(name.span(), message)),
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

pub struct Dynamic {
    pub expression: Expr,
    pub tokens: TokenStream,
    pub is_closure: bool,
}

impl From<Expr> for Dynamic {
    fn from(mut expression: Expr) -> Self {
        match &mut expression {
            Expr::Closure(closure) => remove_last_return(&mut closure.body),
            other => remove_last_return(other),
        }
        let is_closure = matches!(expression, Expr::Closure(_));
        Self { tokens: expression.to_token_stream(), expression, is_closure }
    }
}

/// Makes `{ ..; value }` of `{ ..; return value; }`, which would have no type.
fn remove_last_return(expression: &mut Expr) {
    match expression {
        Expr::Return(ExprReturn { expr: Some(value), .. }) => *expression = (**value).clone(),
        Expr::Block(block) => {
            if let Some(last) = block.block.stmts.last_mut() {
                if let Stmt::Expr(Expr::Return(ExprReturn { expr: Some(value), .. }), _) = last {
                    *last = Stmt::Expr((**value).clone(), None);
                }
            }
        }
        _ => {}
    }
}

/// A question that every variant of an enum answers, and that becomes a method.
pub struct Fact {
    pub attributes: Vec<Attribute>,
    pub constness: Option<Token![const]>,
    pub name: Ident,
    pub ty: Type,
    pub default: Option<Expr>,
}

impl Fact {
    /// Whether it has a `cfg`, which only rustc can resolve.
    pub fn is_conditional(&self) -> bool {
        self.attributes.iter().any(|attribute| attribute.path().is_ident("cfg"))
    }
}

impl Parse for Fact {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let constness = input.parse()?;
        let name = input.call(Ident::parse_any)?;
        let text = tokens::text(&name);
        let message = |advice: &str| Err(Error::new(name.span(), format!("`{text}` {advice}")));
        if Key::named(&text, Site::Variant).is_some() {
            return message(
                "is a key of `node_info`, so a fact cannot have that name; choose another",
            );
        } else if is_dimension(&name.clone().into()) {
            return message("would be taken for a dimension; name a fact in lower case");
        } else if syn::parse_str::<Ident>(&name.to_string()).is_err() {
            return message("is a keyword, so a method cannot have that name; choose another");
        } else if input.parse::<Token![:]>().is_err() {
            return message(&format!("needs a type, as in `{text}: bool`"));
        }
        let ty = input.parse()?;
        let has_default = input.parse::<Option<Token![=]>>()?.is_some();
        let default = has_default.then(|| input.parse()).transpose()?;
        Ok(Self { attributes, constness, name, ty, default })
    }
}
