//! Whether two types are one, or one is inside the other, by the way that they are written.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Generics, Type};

use super::tokens::{self, is_punct, is_word};
use super::{generics, types};

/// Compares the types of one declaration.
pub struct Speller<'a> {
    /// The name of the type that is being declared.
    pub name: &'a Ident,
    pub generics: &'a Generics,
    /// What `Self` stands for.
    pub self_type: &'a TokenStream,
}

/// A name in a type, or a bracket, `&` or length.
struct Word {
    text: String,
    /// The segments before it in its path.
    modules: Vec<String>,
    /// For `T::Value` and `<T as Ir>::Value`: `T`, and the trait if it is written.
    projected_from: Option<(String, Option<String>)>,
    is_name: bool,
}

impl Word {
    /// Paths count by their last segment, but `A::Value` is not `B::Value` where those are
    /// parameters.
    fn is_like(&self, other: &Self, roots_may_differ: bool) -> bool {
        self.text == other.text
            && match (&self.projected_from, &other.projected_from) {
                (Some((root, via)), Some((other_root, other_via))) => {
                    (root == other_root || roots_may_differ && other_via.is_none())
                        && (via.is_none() || other_via.is_none() || via == other_via)
                }
                (None, Some((_, via))) => via.is_none(),
                (_, None) => true,
            }
    }
}

impl Speller<'_> {
    /// Whether `ty` has `handle` in it.
    pub fn mentions(&self, ty: &Type, handle: &Type) -> bool {
        let names = |ty| self.words(ty).into_iter().filter(|word| word.is_name).collect::<Vec<_>>();
        let (words, wanted) = (names(ty), names(handle));
        !wanted.is_empty()
            && words.windows(wanted.len()).any(|window| self.are_like(window, &wanted))
    }

    /// Whether the two may be one type: they differ at most in lifetimes and in the modules of
    /// paths.
    pub fn is_like(&self, ty: &Type, other: &Type) -> bool {
        let (words, others) = (self.words(ty), self.words(other));
        words.len() == others.len() && self.are_like(&words, &others)
    }

    /// [`is_like`](Self::is_like), where of each two paths one is the end of the other.
    pub fn is_abbreviation(&self, ty: &Type, other: &Type) -> bool {
        let named = |word: &Word| -> Vec<String> {
            let is_relative =
                |name: &&String| ["crate", "$crate", "self", "super"].contains(&name.as_str());
            word.modules.iter().skip_while(is_relative).cloned().collect()
        };
        self.is_like(ty, other)
            && self
                .words(ty)
                .iter()
                .zip(&self.words(other))
                .all(|(a, b)| named(a).ends_with(&named(b)) || named(b).ends_with(&named(a)))
    }

    /// Whether the two differ at most in lifetimes.
    pub fn is_identical(&self, ty: &Type, other: &Type) -> bool {
        let parts = |ty| {
            self.words(ty).into_iter().map(|word| (word.text, word.modules, word.projected_from))
        };
        parts(ty).eq(parts(other))
    }

    /// Whether some arguments for the parameters could make the two one type.
    pub fn may_unify(&self, ty: &Type, other: &Type) -> bool {
        let is_open = |ty| {
            generics::is_open(types::bare(ty), self.generics)
                && types::arguments(ty).next().is_none()
        };
        let mut arguments = types::arguments(ty).zip(types::arguments(other));
        is_open(ty)
            || is_open(other)
            || types::name(ty) == types::name(other) && arguments.all(|(a, b)| self.may_unify(a, b))
    }

    fn are_like(&self, words: &[Word], wanted: &[Word]) -> bool {
        words.iter().zip(wanted).all(|(word, wanted)| {
            // A bound such as `B: Ir<Value = A::Value>` makes two projections one.
            let roots_may_differ = wanted.projected_from.is_some() && self.is_bound(&wanted.text);
            word.is_like(wanted, roots_may_differ)
        })
    }

    fn is_bound(&self, associated_type: &str) -> bool {
        let (generics, mut is_bound) = (self.generics, false);
        let mut all = generics.to_token_stream();
        generics.where_clause.to_tokens(&mut all);
        tokens::for_each(all, &mut |place| {
            is_bound |= is_word(place.token, associated_type) && place.precedes("=");
        });
        is_bound
    }

    fn words(&self, ty: &Type) -> Vec<Word> {
        let mut words = Vec::new();
        self.read(types::bare(ty).to_token_stream(), &mut words);
        words
    }

    fn read(&self, stream: TokenStream, words: &mut Vec<Word>) {
        let tokens = tokens::flatten(stream);
        let (mut modules, mut projected_from) = (Vec::new(), None);
        let mut rest = tokens.as_slice();
        while let [token, tail @ ..] = rest {
            let starts_path = matches!(tail, [a, b, next, ..] if is_punct(a, ':') && is_punct(b, ':') && !is_punct(next, '<'));
            let mut push = |text: String, is_name| {
                let (modules, projected_from) =
                    (std::mem::take(&mut modules), projected_from.take());
                words.push(Word { text, modules, projected_from, is_name });
            };
            rest = tail;
            match token {
                TokenTree::Punct(punct) => match punct.as_char() {
                    '\'' => rest = tail.get(1..).unwrap_or_default(),
                    '&' | '*' => push(punct.to_string(), false),
                    '<' => {
                        if let Some((from, after)) = self.qualified_self(tail) {
                            (projected_from, rest) = (Some(from), after);
                        }
                    }
                    _ => {}
                },
                TokenTree::Ident(name) if starts_path => {
                    if modules.is_empty() && generics::is_parameter(name, self.generics) {
                        projected_from = Some((tokens::text(name), None));
                    } else {
                        modules.push(tokens::text(name));
                    }
                }
                TokenTree::Ident(name) if name == "Self" && !self.self_type.is_empty() => {
                    self.read(self.self_type.clone(), words);
                }
                TokenTree::Ident(name) => push(tokens::text(name), true),
                TokenTree::Literal(literal) => push(literal.to_string(), false),
                TokenTree::Group(group) => {
                    push(
                        if group.delimiter() == Delimiter::Bracket { "[" } else { "(" }.into(),
                        false,
                    );
                    self.read(group.stream(), words);
                }
            }
        }
    }

    /// For what follows the `<` of `<T as Ir>::`, with `T` a parameter: `T` and `Ir`, and the rest.
    fn qualified_self<'t>(&self, tokens: &'t [TokenTree]) -> Option<(Root, &'t [TokenTree])> {
        let [TokenTree::Ident(root), inside @ ..] = tokens else { return None };
        let mut depth = 1;
        let end = inside.iter().position(|token| {
            depth += i32::from(is_punct(token, '<')) - i32::from(is_punct(token, '>'));
            depth == 0
        })?;
        let is_qualified = end == 0 || is_word(&inside[0], "as");
        let is_path = inside.get(end + 1).is_some_and(|next| is_punct(next, ':'));
        // Of the trait, its name and arguments, without its modules.
        let start =
            inside[..end].iter().take_while(|token| !is_punct(token, '<')).count().checked_sub(1);
        let via = start.map(|start| inside[start..end].iter().map(ToString::to_string).collect());
        (is_qualified && is_path && generics::is_parameter(root, self.generics))
            .then(|| ((tokens::text(root), via), &inside[end + 1..]))
    }
}

/// A parameter, and the trait through which it is projected if that is written.
type Root = (String, Option<String>);
