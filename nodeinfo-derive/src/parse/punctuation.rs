//! The punctuation of one entry in a list of keys, and finding the next after a bad one.

use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::buffer::Cursor;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Path, Result, Token, Type, bracketed, parenthesized, token};

use crate::parse::keys::{Key, Site};
use crate::parse::value;
use crate::syntax::tokens;

pub fn has_value(input: ParseStream) -> bool {
    input.peek(Token![=]) || input.peek(token::Paren)
}

/// Whether a key comes next, and not the tail of a value that has commas in it.
pub fn starts_entry(input: ParseStream) -> bool {
    let ahead = input.fork();
    if starts_path(input) {
        return ahead.call(Path::parse_mod_style).is_ok() && ahead.peek(Token![=]);
    }
    ahead.call(Ident::parse_any).is_ok()
        && (ahead.is_empty() || ahead.peek(Token![,]) || has_value(&ahead))
}

/// Whether a path of several segments comes next, as the key `costs::GAS` is.
pub fn starts_path(input: ParseStream) -> bool {
    let is_colon = |cursor: Cursor| {
        cursor
            .punct()
            .is_some_and(|(punct, _)| punct.as_char() == ':' && punct.spacing() == Spacing::Joint)
    };
    let cursor = input.cursor();
    is_colon(cursor) || cursor.ident().is_some_and(|(_, rest)| is_colon(rest))
}

/// Passes an entry that could not be read.
pub fn skip_entry(input: ParseStream) -> Result<()> {
    let mut open_angles = 0;
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        open_angles +=
            i32::from(tokens::is_punct(&token, '<')) - i32::from(tokens::is_punct(&token, '>'));
        // `B` in `Map<A, B, C>` is no key, but a lone `<` may be a comparison.
        let is_surely_key = || {
            input
                .cursor()
                .ident()
                .is_some_and(|(name, _)| Key::named(&name.to_string(), Site::Field).is_some())
        };
        if tokens::is_punct(&token, ',')
            && (is_surely_key() || open_angles <= 0 && starts_entry(input))
        {
            break;
        }
    }
    Ok(())
}

/// Refuses the value that comes next if `..` is one of its addends, as it may be in a sheet.
pub fn refuse_rest(key: &str, input: ParseStream) -> Result<()> {
    let (mut cursor, mut value) = (input.cursor(), Vec::new());
    while let Some((token, rest)) =
        cursor.token_tree().filter(|(token, _)| !tokens::is_punct(token, ','))
    {
        value.push(token);
        cursor = rest;
    }
    let is_rest = |addend: &&[TokenTree]| {
        addend.len() == 2 && addend.iter().all(|token| tokens::is_punct(token, '.'))
    };
    let Some(dots) = value
        .split(|token| tokens::is_punct(token, '+') || tokens::is_punct(token, '='))
        .find(is_rest)
    else {
        return Ok(());
    };
    Err(Error::new_spanned(
        dots.iter().cloned().collect::<TokenStream>(),
        format!(
            "`..` is only for a model or a sheet; write the terms out, as in `{key} = 6 + 2 * words`"
        ),
    ))
}

pub fn malformed(key: Key, span: Span) -> Error {
    Error::new(span, format!("`{key}` is written as in `{}`", key.example()))
}

/// The `= value` after a key.
pub fn assigned<T: Parse>(key: Key, name: &Ident, input: ParseStream) -> Result<T> {
    if input.parse::<Token![=]>().is_err() || input.is_empty() || input.peek(Token![,]) {
        return Err(malformed(key, name.span()));
    }
    let start = input.span();
    input.parse().map_err(|error| {
        if matches!(key, Key::AllowedUsageTypes | Key::Dimensions | Key::Data | Key::Handles) {
            return malformed(key, start);
        }
        Error::new(start, format!("cannot read the value of `{key}`: {error}"))
    })
}

pub fn assigned_type(key: Key, name: &Ident, input: ParseStream) -> Result<Box<Type>> {
    if input.peek2(syn::Lit) {
        return Err(Error::new(
            name.span(),
            format!("`{key}` takes a type, with no quotes: `{}`", key.example()),
        ));
    }
    if matches!(key, Key::Inputs | Key::Successors) {
        let ahead = input.fork();
        if assigned::<TypeList>(key, name, &ahead).is_ok_and(|list| list.0.len() != 1) {
            let message = format!(
                "`{key}` takes one type, as in `{}`; list any other kinds of handle in `handles = [..]`",
                key.example()
            );
            return Err(Error::new(name.span(), message));
        }
    }
    let ty: Box<Type> = assigned(key, name, input)?;
    // `dyn Trait +` is a type, but not where more must follow it.
    match &tokens::flatten(ty.to_token_stream())[..] {
        [rest @ .., last] if tokens::is_punct(last, '+') => {
            syn::parse2(rest.iter().cloned().collect())
        }
        _ => Ok(ty),
    }
}

/// The `(contents)` after a key.
pub fn enclosed<T>(
    key: Key,
    name: &Ident,
    input: ParseStream,
    read: fn(ParseStream) -> Result<T>,
) -> Result<T> {
    let contents = |input: ParseStream| {
        let contents;
        parenthesized!(contents in input);
        read.parse2(contents.parse()?)
    };
    contents(input).map_err(|_| malformed(key, name.span()))
}

/// `[Type, ..]`.
pub struct TypeList(pub Vec<Type>);

impl Parse for TypeList {
    fn parse(input: ParseStream) -> Result<Self> {
        let contents;
        bracketed!(contents in input);
        Ok(Self(Punctuated::<Type, Token![,]>::parse_terminated(&contents)?.into_iter().collect()))
    }
}

/// One or more of `name` and `name = value`, with commas between.
pub fn named_values(input: ParseStream) -> Result<Vec<(Path, Option<Expr>)>> {
    let mut all = Vec::new();
    while all.is_empty() || !input.is_empty() {
        let name = if starts_path(input) {
            input.call(Path::parse_mod_style)?
        } else {
            input.call(Ident::parse_any)?.into()
        };
        let has_value = input.parse::<Option<Token![=]>>()?.is_some();
        all.push((name, if has_value { Some(value::bare(input.parse()?)) } else { None }));
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(all)
}

/// `A | B, keys..`.
pub fn variants(input: ParseStream) -> Result<(Vec<Ident>, TokenStream)> {
    input.parse::<Option<Token![|]>>()?;
    let mut names = vec![input.parse()?];
    while input.parse::<Option<Token![|]>>()?.is_some() {
        names.push(input.parse()?);
    }
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    Ok((names, input.parse()?))
}
