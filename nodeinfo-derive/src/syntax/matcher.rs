//! Whether two types are one, or one is inside the other, by the way that they are written.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Generics, Lit, Macro, Path, Type, TypePath};

use super::tokens::{self, is_word};
use super::{generics, print, types};

/// For `T::Value` and `<T as Ir>::Value`: the parameter `T`, and the trait if it is written.
type Projection = (String, Option<String>);

/// Compares the types of one declaration.
pub struct TypeMatcher<'a> {
    /// The name of the type that is being declared.
    pub name: &'a Ident,
    pub generics: &'a Generics,
    /// What `Self` stands for.
    pub self_type: &'a Type,
}

/// A name in a type, or a bracket, `&` or length.
struct Word {
    text: String,
    /// The segments before it in its path.
    modules: Vec<String>,
    projected_from: Option<Projection>,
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

impl TypeMatcher<'_> {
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
        let is_open = |ty| generics::is_bare_parameter(ty, self.generics);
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
        let mut reader = WordReader { matcher: self, words: Vec::new() };
        reader.visit_type(ty);
        reader.words
    }
}

/// Lists the words of a type in the order in which they are written. Lifetimes are none.
struct WordReader<'a> {
    matcher: &'a TypeMatcher<'a>,
    words: Vec<Word>,
}

impl WordReader<'_> {
    fn push(&mut self, text: String, is_name: bool) {
        self.words.push(Word { text, modules: Vec::new(), projected_from: None, is_name });
    }

    /// Pushes the last of the path's segments, with those from `start` on as its modules.
    fn push_path(&mut self, path: &Path, start: usize, projected_from: Option<Projection>) {
        let names = path.segments.iter().skip(start).map(|segment| tokens::text(&segment.ident));
        let mut modules: Vec<String> = names.collect();
        let Some(text) = modules.pop() else { return };
        self.words.push(Word { text, modules, projected_from, is_name: true });
        path.segments.iter().skip(start).for_each(|segment| self.visit_path_segment(segment));
    }

    fn parameter(&self, name: &Ident) -> Option<String> {
        generics::is_parameter(name, self.matcher.generics).then(|| tokens::text(name))
    }
}

impl Visit<'_> for WordReader<'_> {
    fn visit_type(&mut self, ty: &Type) {
        let sigil = match ty {
            Type::Reference(reference) if reference.mutability.is_some() => "&mut",
            Type::Reference(_) => "&",
            Type::Ptr(_) => "*",
            Type::Array(_) | Type::Slice(_) => "[",
            Type::Tuple(_) => "(",
            Type::FnPtr(_) => "fn",
            Type::TraitObject(_) => "dyn",
            _ => return visit::visit_type(self, ty),
        };
        self.push(sigil.into(), false);
        visit::visit_type(self, ty);
    }

    fn visit_type_path(&mut self, ty: &TypePath) {
        let TypePath { qself, path, .. } = ty;
        if let Some(qself) = qself {
            if let Some(root) = types::name(&qself.ty).and_then(|name| self.parameter(name)) {
                let via =
                    qself.position.checked_sub(1).map(|last| print::text(&path.segments[last]));
                return self.push_path(path, qself.position, Some((root, via)));
            }
        } else if path.is_ident("Self") {
            return self.visit_type(self.matcher.self_type);
        }
        visit::visit_type_path(self, ty);
    }

    fn visit_path(&mut self, path: &Path) {
        let first = path.segments.first().filter(|_| path.segments.len() > 1);
        match first.and_then(|first| self.parameter(&first.ident)) {
            Some(root) => self.push_path(path, 1, Some((root, None))),
            None => self.push_path(path, 0, None),
        }
    }

    fn visit_lit(&mut self, literal: &Lit) {
        self.push(literal.to_token_stream().to_string(), false);
    }

    /// What a macro makes of its tokens cannot be told, so each name among them may be a type's.
    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        tokens::for_each(call.tokens.clone(), &mut |place| match place.token {
            TokenTree::Ident(name) => self.push(tokens::text(name), true),
            TokenTree::Literal(literal) => self.push(literal.to_string(), false),
            TokenTree::Group(_) | TokenTree::Punct(_) => {}
        });
    }
}
