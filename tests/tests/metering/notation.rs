//! Formulas as text.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, Formula};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::ir::{GAS, Log, SCORE, class};

fn reprinted(text: &str) -> String {
    text.parse::<Formula>().map_or_else(|error| error.to_string(), |formula| formula.to_string())
}

#[test]
fn the_attribute_and_the_parser_agree() {
    macro_rules! agree {
        ($([$($formula:tt)*] $printed:literal)*) => {$({
            #[node_info(SCORE = $($formula)*, quantity(a = 7), quantity(b = 100))]
            struct Node;
            let (declared, parsed) = (Node::TYPE.formula_in(SCORE), stringify!($($formula)*).parse::<Formula>().unwrap());
            assert_eq!(declared, parsed);
            assert_eq!([declared.to_string(), parsed.to_string()], [$printed; 2]);
            assert_eq!(Node.estimated_in(SCORE), parsed.evaluate(|name| Some(if name == "a" { 7 } else { 100 })));
        })*};
    }
    agree! {
        [30 + 6 * a] "30 + 6 * a"
        [a * 6 + 30] "30 + 6 * a"
        [a] "a"
        [-a] "-a"
        [1 + b / 64] "1 + b / 64"
        [b * 6 / 4 + 2 * a / 2] "6 * b / 4 + 2 * a / 2"
        [100 + 3 * b / 128 - 50 * a] "100 + 3 * b / 128 - 50 * a"
        [-5 - a / 2 + 1] "-4 - a / 2"
        [a * -3 + -2 * b - -1] "1 - 3 * a - 2 * b"
        [a + a + 0 * b] "a + a + 0 * b"
        [1_000 + 0x10 * a + 0b11 * b / 0o10] "1000 + 16 * a + 3 * b / 8"
        [1 + 2] "3"
        [UNKNOWN] "unknown"
    }
}

#[test]
fn a_coefficient_in_an_attribute_may_be_a_constant() {
    const WORD: usize = 32;
    const BASE: i8 = 5;
    #[node_info(GAS = BASE + (2 * WORD + 1) * bytes / WORD)]
    struct Node {
        bytes: u8,
    }
    assert_eq!(Node::TYPE.formula_in(GAS).to_string(), "5 + 65 * bytes / 32");
}

#[test]
fn text_is_read_as_people_type_it() {
    for text in ["30+6*words", "\t30 +\n words*6 ", "+30 + 6\u{a0}* words", "3_0 + 6 * words / 1"] {
        assert_eq!(reprinted(text), "30 + 6 * words");
    }
    let words = [" Unknown", "IGNORED", "CYCLES_8", "Size_Unknown", "size_1", "0 * a"];
    assert_eq!(words.map(reprinted), ["unknown", "ignored", "8", "unknown", "size_1", "0 + 0 * a"]);
}

#[test]
fn each_mistake_says_what_to_write() {
    for (text, advice) in [
        ("", "a number or a term is missing"),
        ("3 +", "a formula is a sum"),
        ("0.5 * bytes", "write `bytes / 2`"),
        ("1.25*b + 1", "write `5 * b / 4`"),
        ("0.2", "write `quantity / 5`"),
        ("1e3", "`1e3` is no whole number; a formula"),
        ("1,000", "has a comma"),
        ("1 000", "has a space"),
        ("6 words", "write `6 * words`"),
        ("6 * (q + 1)", "multiply the parentheses out"),
        ("a * b", "no product of two"),
        ("3 / 128 * b", "write `3 * b / 128`"),
        ("b / 128 * 3", "write `3 * b / 128`"),
        ("b / 0", "divided by 0"),
        ("6 × b", "'×' has no meaning"),
        ("2 * Words", "no capitals"),
        ("1 + unknown", "can only stand alone"),
        ("700 + ..", "only for a model"),
        ("99999999999999999999", "too large"),
        ("9223372036854775807 + 1", "the base is too large"),
        ("9223372036854775808 * b", "the rate of `b` is too large"),
    ] {
        assert!(
            text.parse::<Formula>().is_err() && reprinted(text).contains(advice),
            "{text}: {}",
            reprinted(text)
        );
    }
    assert!(!reprinted("2 * 3 * b").contains("product") && !reprinted("1 - ..").contains("model"));
}

#[test]
fn the_limits_are_sixteen_terms_and_a_thousand_bytes() {
    assert_eq!(["a"; 16].join("+").parse::<Formula>().unwrap().terms().len(), 16);
    assert!(reprinted(&["a"; 17].join("+")).contains("16 terms, and this has 17"));
    assert_eq!(reprinted(&format!("{:1000}", 7)), "7");
    assert!(reprinted(&format!("{:1001}", 7)).contains("1000 bytes, and this has 1001"));
}

#[test]
fn a_rate_of_zero_does_not_count_in_equality() {
    let texts = ["1 + a", "1 + 0 * b + a", "1 + 2 * a / 2", "2 + a"];
    let formulas = texts.map(|text| text.parse::<Formula>().unwrap());
    let state = RandomState::new();
    let is_like_first = |other: &Formula| {
        (*other == formulas[0], state.hash_one(other) == state.hash_one(&formulas[0]))
    };
    assert_eq!(
        formulas.each_ref().map(is_like_first),
        [true, true, false, false].map(|same| (same, same))
    );
}

fn entry(dimension: Dimension, class: &'static nodeinfo::NodeClass, texts: &[&str]) -> String {
    let with = |model: CostModel, text: &&str| model.with_formula(dimension, class, text);
    match texts.iter().try_fold(CostModel::new(""), with) {
        Ok(model) => model.formula_in(dimension, class).to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn two_dots_keep_the_rest_of_the_formula_in_force() {
    let log = |texts: &[&str]| entry(GAS, Log::TYPE, texts);
    assert_eq!(log(&["700 + .."]), "700 + 8 * bytes + 375 * topics");
    assert_eq!(log(&[".. + bytes / 2"]), "375 + bytes / 2 + 375 * topics");
    assert_eq!(log(&["1 + topics + 0 * bytes", "2 * bytes + .."]), "1 + topics + 2 * bytes");
    assert_eq!(log(&["unknown", "700 + .."]), "700 + 8 * bytes + 375 * topics");
    for texts in [&["400 + topics"][..], &["unknown", "400 + topics"]] {
        assert!(log(texts).contains("would make `bytes` free"), "{texts:?}");
    }
    assert!(entry(GAS, class("Host"), &["declared + .."]).contains("no base to keep"));
    assert_eq!(entry(GAS, class("Host"), &["5 + .."]), "5");
}

#[test]
fn an_entry_must_fit_its_class_and_dimension() {
    for (dimension, variant, text, error) in [
        (GAS, "Hash", "word", "has no quantity `word`; did you mean `words`?"),
        (GAS, "Hash", "0 * length", "it has `words`"),
        (GAS, "Add", "bytes", "it has none"),
        (GAS, "Add", "-1", "not a signed dimension"),
        (GAS, "Hash", "9 - words", "not a signed dimension"),
        (GAS, "Add", "CYCLES_8", "a level of cycles, not of gas"),
        (Dimension::SIZE, "Add", "4294967296", "too large"),
    ] {
        let found = entry(dimension, class(variant), &[text]);
        assert!(found.contains(error), "{found}");
    }
    let most = NodeSize::MAX.value().to_string();
    assert_eq!(entry(Dimension::SIZE, class("Add"), &[&most]), most);
    assert_eq!(entry(Dimension::SIZE, class("Add"), &["SIZE_4"]), "4");
}

const PIECES: &[&str] = &[
    "+",
    "-",
    "*",
    "/",
    " ",
    " + ",
    " * ",
    "..",
    ".",
    ",",
    "_",
    "(",
    "0",
    "1",
    "7",
    "0x",
    "a",
    "b",
    "é",
    "SIZE_1",
    "size_1",
    "unknown",
    "declared",
    "9223372036854775807",
    "9223372036854775808",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_formula_survives_printing(
        base in prop_oneof![-2..3_i64, i64::MIN + 8..],
        terms in vec((prop_oneof![-2..3_i64, any::<i64>()], "[a-z_]{1,3}[0-9]?", prop_oneof![1..3_u64, 1_u64..]), 0..16),
    ) {
        let addends = terms.iter().map(|(top, name, bottom)| format!("{name}*{top}/{bottom}"));
        let formula: Formula = addends.chain([base.to_string()]).collect::<Vec<_>>().join("+").parse().unwrap();
        let again: Formula = formula.to_string().parse().unwrap();
        prop_assert_eq!(again.base().known(), Some(base));
        prop_assert!(again.terms().map(|term| (term.rate().0, term.quantity().into(), term.rate().1)).eq(terms));
    }

    #[test]
    fn any_text_is_refused_or_survives_printing(
        text in prop_oneof![4 => vec(select(PIECES), 0..7).prop_map(|pieces| pieces.concat()), 1 => "\\PC{0,12}"],
    ) {
        match text.parse::<Formula>() {
            Ok(formula) => prop_assert_eq!(formula.to_string().parse(), Ok(formula)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn a_formula_and_its_error_debug_as_their_text() {
    let parse = |text: &str| format!("{:?}", text.parse::<nodeinfo::Formula>());
    assert_eq!(parse("6*words + 30"), "Ok(30 + 6 * words)");
    let formula: nodeinfo::Formula = "words / 8".parse().unwrap();
    assert!(format!("{:?}", formula.terms().next()).contains("denominator: 8"));
    assert!(parse("words / 0").contains("cannot be divided by 0"));
}
