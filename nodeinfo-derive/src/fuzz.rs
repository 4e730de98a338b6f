//! The macro never panics: whatever it is given, it answers with code that parses.
//!
//! `PROPTEST_CASES=200000 cargo test --release -p nodeinfo-derive` is a long round.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use quote::quote;

use crate::attribute;
use crate::expand;
use crate::parse::keys::Key;
use crate::parse::template::{self, Piece};
use crate::syntax::tokens;

const VALUES: &[&str] = &[
    "CYCLES_8",
    "SIZE_3",
    "CYCLES_UNKOWN",
    "NodeCycles.CYCLES_1",
    "NodeSize::SIZE_1",
    "Guard",
    "[Value, Gaurd]",
    "[]",
    "0",
    "-1",
    "1.5",
    "99999999999999999999999999999999999999999",
    "'x'",
    "b\"x\"",
    "\"\"",
    "\"{i#x} {p#_0/s}\"",
    "\"{p#é}{\"",
    "\"a::b\"",
    "\"{x}\"",
    "self.x.len()",
    "|cx| cx.f(_0, x)",
    "if x { 1 } else { 2 }",
    "x..",
    "return",
    "{ let a = 1; a }",
    "S { x }",
    "Self",
    "Self::N",
    "T",
    "N",
    "Box<Self>",
    "Base<T, 'a>",
    "&'a mut [T; N]",
    "dyn A + '_",
    "<T as A>::B",
    "()",
    "_",
    "!",
    "Cx<'_, &u8>",
    "for<'b> fn(&'b u8, &u8)",
    "impl A",
    "m!(a, b)",
    "::a::b",
    "r#type",
    "u32",
    "30 + 6 * x - y / N",
    "x * (N + 1) / 0",
    "x * y",
    "-x + -3 * _0",
    "UNKNOWN",
    "[GAS, size, a::B]",
    "[Base<T>, (u32, Self), &'a [u8]]",
    "A | B { x, .. } | C(_0)",
    "x @ (A | 1..=3) if x.f()",
    "&[ref x, ..]",
    "x? + { return 1 }",
    "|cx| cx.f()?",
];

const NOISE: &[&str] =
    &[",", "=", "::", "<", ">", "()", "[x]", "{}", "#", "'a", "r#fn", "self", "_", "|", "&", "."];

const ITEMS: &[&str] = &[
    "@ struct S;",
    "@ pub struct Node<'a, T: ?Sized = u8, const N: usize = 1> where T: 'static { @ x: &'a [u32; N], @ r#type: Base<T>, @ tail: T }",
    "@ @ struct S<T>(@ Box<Self>, @ Vec<T>);",
    "@ struct r#struct(@ u32);",
    "@ enum E {}",
    "#[allow(x)] @ enum E<'a, T> { @ A(@ &'a Self), @ r#fn { @ x: u32, @ y: T }, @ C = 3 }",
    "@ enum E { @ A(u32), @ B(@ Base) }",
    "@ enum E<'a> { @ A { @ x: &'a u32, @ y: Vec<(u32, Option<Base>)> }, @ B(@ Map<u32, [Self; 2]>) }",
    "@ union U { @ x: u32 }",
];

fn parse(text: &str) -> TokenStream {
    text.parse().unwrap()
}

/// Mostly well-formed, so that the later stages are reached.
fn entry() -> impl Strategy<Value = String> {
    let value = || select(VALUES);
    let key = || select(Key::ALL);
    let plain = prop_oneof![
        3 => key().prop_map(|key| key.example().to_string()),
        3 => select(&["parent", "transparent", "input", "successor", "each", "property", "quantity", "part", "container", "output", "inputs = u32"][..]).prop_map(String::from),
        6 => (key(), value()).prop_map(|(key, value)| format!("{key} = {value}")),
        2 => (select(&["GAS", "a::GAS"][..]), value()).prop_map(|(key, value)| format!("{key} = {value}")),
        3 => (select(&["property(x", "quantity(x", "quantity(y, z", "rationale(GAS"][..]), value())
            .prop_map(|(start, value)| format!("{start} = {value})")),
        1 => ("[a-z_]{1,12}", value()).prop_map(|(key, value)| format!("k{key} = {value}")),
    ];
    (plain, 0..20).prop_map(|(entry, roll)| match roll {
        0 => format!("variant(A, {entry})"),
        1 => format!("variant(A | B, {entry})"),
        _ => entry,
    })
}

/// Keys, now and then with a token dropped, added, or put in an invisible group.
fn key_list() -> impl Strategy<Value = TokenStream> {
    let edit = prop::option::weighted(0.2, (any::<Index>(), 0..3, select(NOISE)));
    (prop::collection::vec(entry(), 0..4), edit).prop_map(|(entries, edit)| {
        let mut list: Vec<TokenTree> = parse(&entries.join(", ")).into_iter().collect();
        if let Some((index, kind, noise)) = edit.filter(|_| !list.is_empty()) {
            let at = index.index(list.len());
            match kind {
                0 => drop(list.remove(at)),
                1 => drop(list.splice(at..at, parse(noise))),
                _ => {
                    let group = Group::new(Delimiter::None, list.drain(at..).collect());
                    list.push(group.into());
                }
            }
        }
        list.into_iter().collect()
    })
}

fn item() -> impl Strategy<Value = TokenStream> {
    (select(ITEMS), prop::collection::vec(prop::option::weighted(0.7, key_list()), 8)).prop_map(
        |(item, mut lists)| {
            tokens::rewrite(parse(item), &mut |place| {
                let attribute = |keys| quote!(#[node_info(#keys)]);
                tokens::is_punct(place.token, '@')
                    .then(|| lists.pop().flatten().map(attribute).unwrap_or_default())
            })
        },
    )
}

#[track_caller]
fn assert_parses(input: &TokenStream, output: &TokenStream) {
    if let Err(error) = syn::parse2::<syn::File>(output.clone()) {
        panic!("{error}\n\n{input}\n\n{output}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_derive_answers_any_keys(item in item()) {
        assert_parses(&item, &expand::derive(item.clone()));
    }

    #[test]
    fn the_attribute_answers_any_keys(keys in key_list(), item in item()) {
        assert_parses(&item, &attribute::expand(&keys, &item));
    }

    #[test]
    fn a_template_that_parses_means_the_same_when_written_back(text in "(\\{[ip]#[a-z0]{0,2}(/[smx])?\\}|[{}#/ié]|\\PC){0,8}") {
        if let Ok(pieces) = template::pieces(&text) {
            let write = |piece: &Piece| match piece {
                Piece::Text(text) => text.replace('{', "{{").replace('}', "}}"),
                Piece::Input(name) => format!("{{i#{name}}}"),
                Piece::Property(name) => format!("{{p#{name}}}"),
            };
            prop_assert_eq!(template::pieces(&pieces.iter().map(write).collect::<String>()), Ok(pieces));
        }
    }
}

#[test]
fn an_editor_gets_the_same_answer_in_any_order() {
    let [first, second] =
        ["#[node_info(cycles = 1)] struct A;", "#[node_info(inputs = u8)] enum B { X(u8) }"]
            .map(parse);
    let expand = |item: &TokenStream| expand::derive(item.clone()).to_string();
    let (before, _, after) = (expand(&first), expand(&second), expand(&first));
    assert_eq!(before, after);
    assert!(
        !expand(&second).contains("cfg"),
        "a `cfg` of ours would be read against the user's features"
    );
}

#[test]
fn what_long_rounds_have_found_stays_mended() {
    for item in
        ["#[node_info(crate = Self)] struct S;", "#[node_info(extends = dyn A +)] struct S;"]
            .map(parse)
    {
        assert_parses(&item, &expand::derive(item.clone()));
    }
}
