//! Reads `#[node_info(..)]` attributes into keys, and carries on past a bad one.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Expr, Meta, Path, Result, Token, Type};

use super::punctuation::{
    assigned, assigned_type, enclosed, has_value, properties, skip_entry, starts_entry, variant,
};
use crate::errors::Errors;
use crate::parse::keys::{Key, METRICS, Site};
use crate::parse::suggest;
use crate::parse::template::Template;
use crate::parse::value::{self, Constant};
use crate::syntax::tokens;

pub const NAME: &str = "node_info";

/// The name under which the lone attribute hands keys to the derive. Under its own, it would expand
/// itself up to the recursion limit whenever the derive does not resolve.
pub const HIDDEN_NAME: &str = "__node_info";

/// All the keys on one type, variant or field.
#[derive(Default)]
pub struct Keys {
    /// Each key and where it is written. A key stays here even if its value could not be read.
    pub given: Vec<(Key, Span)>,
    pub costs: [CostKeys; 2],
    pub short_name: Option<TokenStream>,
    pub template: Option<Template>,
    pub usages: Option<Vec<Constant>>,
    pub dynamic_usages: Option<Dynamic>,
    pub properties: Vec<(Ident, Dynamic)>,
    pub extends: Option<Box<Type>>,
    pub context: Option<Box<Type>>,
    pub inputs: Option<Box<Type>>,
    pub successors: Option<Box<Type>>,
    pub crate_path: Option<Path>,
    /// The keys of each `variant(Name, ..)`, not yet read.
    pub variants: Vec<(Ident, TokenStream)>,
    pub input_type: Option<Constant>,
}

#[derive(Default)]
pub struct CostKeys {
    pub fixed: Option<Constant>,
    pub rationale: Option<TokenStream>,
    pub dynamic: Option<Dynamic>,
}

/// An expression that is evaluated for each node.
pub struct Dynamic {
    pub tokens: TokenStream,
    pub is_closure: bool,
}

impl From<Expr> for Dynamic {
    fn from(expression: Expr) -> Self {
        Self {
            is_closure: matches!(expression, Expr::Closure(_)),
            tokens: expression.into_token_stream(),
        }
    }
}

pub fn is_ours(attribute: &Attribute) -> bool {
    let last = attribute.path().segments.last();
    last.is_some_and(|last| last.ident == NAME || last.ident == HIDDEN_NAME)
}

pub fn is_qualified(attribute: &Attribute) -> bool {
    attribute.path().segments.len() > 1 && is_ours(attribute)
}

impl Keys {
    pub fn read(attributes: &[Attribute], site: Site, errors: &mut Errors) -> Self {
        let mut keys = Self::default();
        for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
            match &attribute.meta {
                Meta::Path(path) if site == Site::Field => {
                    let fault =
                        "say what this field is: `input`, `successor`, `property` or `parent`";
                    errors.lose_key(Error::new_spanned(path, fault));
                }
                Meta::Path(_) => {}
                Meta::List(list) => keys.read_list(list.tokens.clone(), site, errors),
                Meta::NameValue(pair) => {
                    let fault = "keys go in parentheses: `#[node_info(..)]`";
                    errors.lose_key(Error::new_spanned(&pair.value, fault));
                }
            }
        }
        keys
    }

    pub fn read_list(&mut self, list: TokenStream, site: Site, errors: &mut Errors) {
        let read_all = |input: ParseStream| {
            while !input.is_empty() {
                if input.parse::<Option<Token![,]>>()?.is_some() {
                    continue;
                }
                let attempt = input.fork();
                match self.read_entry(&attempt, site, errors) {
                    Ok(()) => input.advance_to(&attempt),
                    Err(error) => {
                        errors.lose_key(error);
                        skip_entry(input)?;
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = read_all.parse2(list) {
            errors.lose_key(error);
        }
    }

    pub fn span_of(&self, key: Key) -> Option<Span> {
        // A plain loop: macros are built without optimization, and this is the commonest call.
        for &(given, span) in self.given.as_slice() {
            if given as u8 == key as u8 {
                return Some(span);
            }
        }
        None
    }

    /// The type of `inputs =` for the mark `input`, and of `successors =` for `successor`.
    pub fn handle(&self, mark: Key) -> Option<&Type> {
        if mark == Key::Input { self.inputs.as_deref() } else { self.successors.as_deref() }
    }

    pub fn has(&self, key: Key) -> bool {
        self.span_of(key).is_some()
    }

    fn read_entry(&mut self, input: ParseStream, site: Site, errors: &mut Errors) -> Result<()> {
        let name = input.call(Ident::parse_any).map_err(|error| {
            let example = if site == Site::Field { "input" } else { Key::Cycles.example() };
            Error::new(error.span(), format!("expected a key, as in `{example}`"))
        })?;
        let text = tokens::text(&name);
        let Some(key) = Key::named(&text, site) else {
            return Err(Error::new(name.span(), self.guess_key(&name, input, site)));
        };
        if !key.sites().contains(&site) {
            return Err(Error::new(name.span(), misplaced(key, site, input.peek(Token![=]))));
        }
        if self.has(key) && !matches!(key, Key::ComputedProperty | Key::Variant) {
            errors.at(name.span(), format!("`{key}` is given twice; remove one"));
            return Self::default().read_value(key, &name, input, errors);
        }
        self.given.push((key, name.span()));
        self.read_value(key, &name, input, errors)?;
        if input.is_empty() || input.peek(Token![,]) {
            return Ok(());
        }
        let fault = input.error(format!("expected `,` after `{key}`"));
        // With only the comma missing, the next key can still be read.
        if !starts_entry(input) {
            return Err(fault);
        }
        errors.push(fault);
        Ok(())
    }

    /// The message for an unknown key. A key that shapes the impls is taken as the one that was
    /// probably meant, so that uses of the node still compile.
    fn guess_key(&mut self, name: &Ident, input: ParseStream, site: Site) -> String {
        let text = tokens::text(name);
        let known = || Key::ALL.iter().copied().filter(|key| key.sites().contains(&site));
        if let Some(key) = suggest::nearest(&text, known())
            && key.shapes_impls()
            && !self.has(key)
            && self.read_value(key, name, input, &mut Errors::default()).is_ok()
        {
            self.given.push((key, name.span()));
        }
        let all =
            format!("{site} takes `{}`", known().map(Key::name).collect::<Vec<_>>().join("`, `"));
        format!("unknown key `{text}`{}", suggest::or_else(&text, known(), &all))
    }

    fn read_value(
        &mut self,
        key: Key,
        name: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<()> {
        let expression = || assigned(key, name, input).map(value::bare);
        let ty = || assigned_type(key, name, input).map(Some);
        let metric = || METRICS.iter().find(|metric| metric.has_key(key)).unwrap_or(&METRICS[0]);
        match key {
            Key::Cycles | Key::Size => {
                self.costs[metric().index].fixed = Some(value::cost(expression()?, metric())?);
            }
            Key::CyclesRationale | Key::SizeRationale => {
                self.costs[metric().index].rationale = Some(value::text(expression()?, key)?);
            }
            Key::DynamicCycles | Key::DynamicSize => {
                self.costs[metric().index].dynamic = Some(expression()?.into());
            }
            Key::ShortName => self.short_name = Some(value::text(expression()?, key)?),
            Key::NameTemplate => {
                self.template = Some(Template::parse(value::literal_text(expression()?, key)?)?);
            }
            Key::AllowedUsageTypes => {
                let types = value::input_types(expression()?)?;
                let read = |ty| value::input_type(ty).map_err(|error| errors.push(error)).ok();
                self.usages = Some(types.into_iter().filter_map(read).collect());
            }
            Key::DynamicUsageTypes => self.dynamic_usages = Some(expression()?.into()),
            Key::ComputedProperty => {
                let given = enclosed(key, name, input, properties)?;
                self.properties.extend(given.into_iter().map(|(name, value)| (name, value.into())));
            }
            Key::Variant => self.variants.push(enclosed(key, name, input, variant)?),
            Key::Extends => self.extends = ty()?,
            Key::Context => self.context = ty()?,
            Key::Inputs => self.inputs = ty()?,
            Key::Successors => self.successors = ty()?,
            Key::Crate => self.crate_path = Some(value::crate_path(expression()?)?),
            Key::Input if has_value(input) => {
                self.input_type = Some(value::input_type(expression()?)?);
            }
            _ if has_value(input) => {
                return Err(Error::new(
                    name.span(),
                    format!("`{key}` takes no value here; write it alone"),
                ));
            }
            _ => {}
        }
        Ok(())
    }
}

fn misplaced(key: Key, site: Site, has_value: bool) -> String {
    let advice = match (key, site) {
        (Key::Parent, _) if has_value => "to name a parent that has no state, write `extends = ..`",
        (Key::Input, Site::Struct | Site::Enum) if has_value => "did you mean `inputs`?",
        (Key::Successor, Site::Struct | Site::Enum) if has_value => "did you mean `successors`?",
        (Key::Inputs, Site::Field) => "did you mean `input`?",
        (Key::Successors, Site::Field) => "did you mean `successor`?",
        _ if key.sites() == [Site::Field] => "move it to the field",
        (Key::Variant, Site::Struct) => "it is for the variants of an enum",
        (_, Site::Variant) => "move it to the enum",
        _ if key.sites().contains(&Site::Variant) => "move it to the struct or variant",
        _ => "move it to the type",
    };
    format!("`{key}` is not a key for {site}; {advice}")
}
