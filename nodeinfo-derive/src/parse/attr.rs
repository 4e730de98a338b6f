//! Reads `#[node_info(..)]` attributes into keys, and carries on past a bad one.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Meta, Path, Result, Token};

use super::cost::{BuiltInCost, DimensionCost};
use super::keys::{BUILT_INS, Key, Keys, Site};
use super::punctuation::{TypeList, assigned, enclosed, has_value};
use super::template::Template;
use super::value::{DimensionName, Fact};
use super::{cost, punctuation as marks, suggest, value};
use crate::errors::Errors;
use crate::syntax::{nesting, print, tokens};

pub const NAME: &str = "node_info";

/// The name under which the lone attribute hands keys to the derive. Under its own, it would expand
/// itself up to the recursion limit whenever the derive does not resolve.
pub const HIDDEN_NAME: &str = "__node_info";

pub fn is_ours(attribute: &Attribute) -> bool {
    let last = attribute.path().segments.last();
    last.is_some_and(|last| last.ident == NAME || last.ident == HIDDEN_NAME)
}

pub fn is_qualified(attribute: &Attribute) -> bool {
    attribute.path().segments.len() > 1 && is_ours(attribute)
}

impl Keys {
    /// `facts` are those of a variant's enum, whose names are keys too.
    pub fn read(attributes: &[Attribute], site: Site, facts: &[Fact], errors: &mut Errors) -> Self {
        let fact_values = facts.iter().map(|fact| (tokens::text(&fact.name), None)).collect();
        let mut keys = Self { fact_values, ..Self::default() };
        for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
            match &attribute.meta {
                Meta::Path(path) if site == Site::Field => {
                    let message =
                        "say what this field is: `input`, `successor`, `property` or `parent`";
                    errors.lose_key(Error::new_spanned(path, message));
                }
                Meta::Path(_) => {}
                Meta::List(list) => keys.read_list(list.tokens.clone(), site, errors),
                Meta::NameValue(pair) => {
                    let message = "keys go in parentheses: `#[node_info(..)]`";
                    errors.lose_key(Error::new_spanned(&pair.value, message));
                }
            }
        }
        keys
    }

    pub fn read_list(&mut self, list: TokenStream, site: Site, errors: &mut Errors) {
        let list = without_deep_entries(list, errors);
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
                        marks::skip_entry(input)?;
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = read_all.parse2(list) {
            errors.lose_key(error);
        }
    }

    fn read_entry(&mut self, input: ParseStream, site: Site, errors: &mut Errors) -> Result<()> {
        if marks::starts_path(input) {
            let key = input.call(Path::parse_mod_style)?;
            return self.read_dimension_cost(key, input, site, errors);
        }
        let name = input.call(Ident::parse_any).map_err(|error| {
            let example = if site == Site::Field { "input" } else { Key::Cycles.example() };
            Error::new(error.span(), format!("expected a key, as in `{example}`"))
        })?;
        let text = tokens::text(&name);
        if let Some((_, value)) = self.fact_values.iter_mut().find(|(fact, _)| *fact == text) {
            if value.replace(fact_value(&name, input)?).is_some() {
                errors.at(name.span(), format!("`{text}` is given twice; remove one"));
            }
            return end_entry(&text, input, errors);
        }
        let Some(key) = Key::named(&text, site) else {
            if value::is_dimension(&name.clone().into()) {
                return self.read_dimension_cost(name.into(), input, site, errors);
            }
            return Err(Error::new(name.span(), self.guess_key(&name, input, site)));
        };
        if !key.sites().contains(&site) {
            return Err(Error::new(name.span(), misplaced(key, site, input.peek(Token![=]))));
        }
        if self.has(key) && !key.may_repeat() {
            errors.at(name.span(), format!("`{key}` is given twice; remove one"));
            return Self::default().read_value(key, &name, input, errors);
        }
        self.given.push((key, name.span()));
        self.read_value(key, &name, input, errors)?;
        end_entry(key.name(), input, errors)
    }

    /// Reads `= value` after `GAS` or `costs::GAS`.
    fn read_dimension_cost(
        &mut self,
        key: Path,
        input: ParseStream,
        site: Site,
        errors: &mut Errors,
    ) -> Result<()> {
        let text = print::text(&key);
        let has_value =
            input.parse::<Token![=]>().is_ok() && !input.is_empty() && !input.peek(Token![,]);
        let message = if !value::is_dimension(&key) {
            format!(
                "unknown key `{text}`; a key that is a path names a `Dimension` constant, in capitals"
            )
        } else if site == Site::Field {
            format!("`{text}` is not a key for a field; move it to the struct or variant")
        } else if !has_value {
            format!("`{text}` is taken for a dimension, and is written as in `{text} = 3`")
        } else if self.cost_in(&key).is_some() {
            format!("`{text}` is given twice; remove one")
        } else {
            marks::refuse_rest(&text, input)?;
            let start = input.span();
            let unreadable =
                |error| Error::new(start, format!("cannot read the value of `{text}`: {error}"));
            let value = cost::in_dimension(value::bare(input.parse().map_err(unreadable)?), &key)?;
            self.dimension_costs.push(DimensionCost { key, value });
            return end_entry(&text, input, errors);
        };
        Err(Error::new_spanned(key, message))
    }

    /// The message for an unknown key. A key that shapes the impls is taken as the one that was
    /// probably meant, so that uses of the node still compile.
    fn guess_key(&mut self, name: &Ident, input: ParseStream, site: Site) -> String {
        let text = tokens::text(name);
        let known = || Key::ALL.iter().copied().filter(|key| key.sites().contains(&site));
        let meant = suggest::nearest(&text, known());
        if let Some(key) = meant.filter(|key| key.shapes_impls() && !self.has(*key)) {
            if self.read_value(key, name, input, &mut Errors::default()).is_ok() {
                self.given.push((key, name.span()));
            }
        }
        if self.facts.iter().any(|fact| fact.name == *name) {
            return format!("`{text}` is a fact, whose default goes in `facts({text}: Type = ..)`");
        }
        let mut names: Vec<&str> = known().map(Key::name).collect();
        names.extend(self.fact_values.iter().map(|(fact, _)| fact.as_str()));
        let mut all = format!("{site} takes `{}`", names.join("`, `"));
        if site != Site::Field {
            all += ", and a `Dimension` constant in capitals";
        }
        format!("unknown key `{text}`{}", suggest::or_else(&text, names, &all))
    }

    fn read_value(
        &mut self,
        key: Key,
        name: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<()> {
        let expression = || assigned(key, name, input).map(value::bare);
        let ty = || marks::assigned_type(key, name, input).map(Some);
        let built_in =
            || BUILT_INS.iter().find(|built_in| built_in.has_key(key)).unwrap_or(&BUILT_INS[0]);
        match key {
            Key::Cycles | Key::Size => {
                marks::refuse_rest(key.name(), input)?;
                let keys = &mut self.costs[built_in().index];
                match cost::built_in(expression()?, built_in())? {
                    BuiltInCost::Fixed(constant) => keys.fixed = Some(constant),
                    BuiltInCost::Formula(formula) => keys.formula = Some(formula),
                }
            }
            Key::CyclesRationale | Key::SizeRationale => {
                let text = value::text(expression()?, key)?;
                if self.costs[built_in().index].rationale.replace(text).is_some() {
                    errors.at(name.span(), format!("`{key}` is given twice; remove one"));
                }
            }
            Key::Dimensions => {
                let names = value::list(expression()?, key)?.into_iter().map(value::dimension);
                self.dimensions = Some(names.collect::<Result<_>>()?);
            }
            Key::Rationale | Key::ComputedQuantity | Key::ComputedProperty => {
                for (path, value) in enclosed(key, name, input, marks::named_values)? {
                    self.add_named_value(key, name, path, value)?;
                }
            }
            Key::DynamicCycles | Key::DynamicSize => {
                self.costs[built_in().index].dynamic = Some(expression()?.into());
            }
            Key::ShortName => self.short_name = Some(value::text(expression()?, key)?),
            Key::NameTemplate => {
                self.template = Some(Template::parse(value::literal_text(expression()?, key)?)?);
            }
            Key::AllowedUsageTypes => {
                let types = value::list(expression()?, key)?;
                let read = |ty| value::input_type(ty).map_err(|error| errors.push(error)).ok();
                self.usages = Some(types.into_iter().filter_map(read).collect());
            }
            Key::DynamicUsageTypes => self.dynamic_usages = Some(expression()?.into()),
            Key::Variant => {
                let (names, list) = enclosed(key, name, input, marks::variants)?;
                self.variants.push((names, list));
            }
            Key::Facts => {
                let list = enclosed(key, name, input, TokenStream::parse)?;
                for fact in Punctuated::<Fact, Token![,]>::parse_terminated.parse2(list)? {
                    if self.facts.iter().any(|other| other.name == fact.name) {
                        let message =
                            format!("the fact `{}` is declared twice; remove one", fact.name);
                        errors.at(fact.name.span(), message);
                    } else {
                        self.facts.push(fact);
                    }
                }
            }
            Key::Data | Key::Handles => {
                let list = if key == Key::Data { &mut self.data } else { &mut self.handles };
                let types = assigned::<TypeList>(key, name, input)?.0;
                list.get_or_insert_default().extend(types);
            }
            Key::FromType => self.mirrored = ty()?,
            Key::FromPattern => self.pattern = Some(Box::new(assigned(key, name, input)?)),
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

    /// One item of `rationale(..)`, `quantity(..)` or `property(..)`.
    fn add_named_value(
        &mut self,
        key: Key,
        name: &Ident,
        path: Path,
        value: Option<Expr>,
    ) -> Result<()> {
        match (key, path.get_ident().cloned(), value) {
            (Key::ComputedQuantity, Some(name), value) => {
                self.quantities.push((name, value.map(Into::into)));
            }
            (Key::ComputedProperty, Some(name), Some(value)) => {
                self.properties.push((name, value.into()));
            }
            (Key::Rationale, _, Some(value)) => {
                let (text, shown) = (value::text(value, key)?, print::text(&path));
                let twice = Error::new_spanned(
                    &path,
                    format!("the rationale of `{shown}` is given twice; remove one"),
                );
                let path = Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path });
                match value::dimension(path)? {
                    DimensionName::BuiltIn(built_in)
                        if self.costs[built_in.index].rationale.is_none() =>
                    {
                        self.costs[built_in.index].rationale = Some(text);
                    }
                    DimensionName::Constant(path)
                        if self.rationales.iter().all(|(other, _)| print::text(other) != shown) =>
                    {
                        self.rationales.push((path, text));
                    }
                    _ => return Err(twice),
                }
            }
            _ => return Err(marks::malformed(key, name.span())),
        }
        Ok(())
    }
}

/// What follows the name of a fact on a variant, where nothing means `true`.
fn fact_value(name: &Ident, input: ParseStream) -> Result<Expr> {
    if input.parse::<Option<Token![=]>>()?.is_none() {
        return Ok(syn::parse_quote_spanned!(name.span()=> true));
    }
    let unreadable =
        |error| Error::new(name.span(), format!("cannot read the value of `{name}`: {error}"));
    input.parse().map_err(unreadable)
}

fn end_entry(key: &str, input: ParseStream, errors: &mut Errors) -> Result<()> {
    if input.is_empty() || input.peek(Token![,]) {
        return Ok(());
    }
    let message = input.error(format!("expected `,` after `{key}`"));
    // With only the comma missing, the next key can still be read.
    if !marks::starts_entry(input) {
        return Err(message);
    }
    errors.push(message);
    Ok(())
}

/// The list without the entries that are nested past the limit, each of which is reported.
fn without_deep_entries(list: TokenStream, errors: &mut Errors) -> TokenStream {
    let Some(span) = nesting::too_deep(list.clone()) else { return list };
    errors.lose_key(Error::new(span, nesting::message()));
    let tokens: Vec<TokenTree> = list.into_iter().collect();
    let entries = tokens.split_inclusive(|token| tokens::is_punct(token, ','));
    let entries = entries.map(|entry| entry.iter().cloned().collect::<TokenStream>());
    let rest: TokenStream =
        entries.filter(|entry| nesting::too_deep(entry.clone()).is_none()).collect();
    // Type arguments have commas between them, so the error may be in no one entry.
    if nesting::too_deep(rest.clone()).is_none() { rest } else { TokenStream::new() }
}

fn misplaced(key: Key, site: Site, has_value: bool) -> String {
    let advice = match (key, site) {
        (Key::Parent, _) if has_value => "to name a parent that has no state, write `extends = ..`",
        (Key::Input, Site::Struct | Site::Enum) if has_value => "did you mean `inputs`?",
        (Key::Successor, Site::Struct | Site::Enum) if has_value => "did you mean `successors`?",
        (Key::Inputs, Site::Field) => "did you mean `input`?",
        (Key::Successors, Site::Field) => "did you mean `successor`?",
        _ if key.sites() == [Site::Field] => "move it to the field",
        (Key::FromType | Key::FromPattern, _) => {
            "it is for an enum that mirrors another type, and its variants"
        }
        (Key::Facts, Site::Struct) => "it is for an enum, so give a struct a method instead",
        (Key::Variant, Site::Struct) => "it is for the variants of an enum",
        (_, Site::Variant) => "move it to the enum",
        _ if key.sites().contains(&Site::Variant) => "move it to the struct or variant",
        _ => "move it to the type",
    };
    format!("`{key}` is not a key for {site}; {advice}")
}
