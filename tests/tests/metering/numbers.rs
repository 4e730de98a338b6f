//! Formulas and entries that are made from numbers, and totals of many nodes.

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, Formula, Prices};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::ir::{self, GAS, Machine, Op, SCORE, class};

fn number() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..64_u32, 0..8).prop_map(|(number, shift, kind)| match number >> shift {
        number if kind == 0 => number.max(i64::MIN + 8),
        number => number & i64::MAX,
    })
}

fn denominator() -> impl Strategy<Value = u64> {
    prop_oneof![
        (0..64_u32).prop_map(|shift| 1_u64 << shift),
        ir::count().prop_map(|count| count.max(1))
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn totals_and_charges_are_exact_whatever_the_products_need(
        base in number(),
        rates in vec((number(), denominator()), 0..3),
        times in ir::count(),
        units in ir::count(),
    ) {
        let add = |formula: Formula, &(top, bottom)| formula.with_term("bytes", top, bottom).unwrap();
        let formula = rates.iter().fold(Formula::new(base), add);
        prop_assert_eq!(&formula.to_string().parse::<Formula>().unwrap(), &formula);
        let plain = |times: u64| {
            let mut terms = rates.iter().map(|&(top, bottom)| i128::from(top) * i128::from(units) / i128::from(bottom));
            let sum = terms.try_fold(i128::from(base) * i128::from(times), i128::checked_add);
            sum.and_then(|sum| sum.try_into().ok()).map_or(Cost::UNKNOWN, Cost::new)
        };
        let mut asked = 0;
        let total = formula.total(times, |_| { asked += 1; Some(units) });
        prop_assert_eq!((total, asked), (plain(times), rates.iter().filter(|rate| rate.0 != 0).count()));

        let mut model = CostModel::new("");
        model.set(SCORE, class("Fill"), formula).unwrap();
        let prices = Prices::<Op>::new(SCORE, &model).unwrap();
        prop_assert_eq!(prices.cost_with(&Machine { top: Some(units) }, &Op::Fill), plain(1));
    }
}

#[test]
fn a_total_rounds_once_and_keeps_a_cost_that_is_no_number() {
    let formula = Formula::new(42).with_term("bytes", 16, 128).unwrap();
    let totals = [0, 1, 1000].map(|times| formula.total(times, |_| Some(7000)).charge());
    assert_eq!(totals, [875, 917, 42_875].map(Ok));
    assert_eq!(formula.total(0, |_| None), Cost::UNKNOWN);
    for word in [Cost::UNKNOWN, Cost::UNSET, Cost::IGNORED] {
        assert_eq!([0, 5].map(|times| Formula::new(word).total(times, |_| None)), [word; 2]);
    }
}

#[test]
fn a_term_is_refused_where_its_text_would_be() {
    let error = |formula: Formula, name, bottom| {
        formula.with_term(name, 1, bottom).unwrap_err().to_string()
    };
    assert!(error(Formula::new(1), "bytes", 0).contains("divided by 0"));
    assert!(error(Formula::new(Cost::IGNORED), "bytes", 1).contains("give a number"));
    for name in ["", "Bytes", "byTes", "two words", "8bit", "a+b", " bytes", "unknown", "unset"] {
        assert!(error(Formula::new(1), name, 1).contains("no quantity"), "{name}");
    }
    for name in ["_0", "größe", "size_1", "declared"] {
        let formula = Formula::new(1).with_term(name, 2, 3).unwrap();
        assert_eq!(formula, format!("1 + 2 * {name} / 3").parse().unwrap());
    }
    let full =
        (0..16).fold(Formula::new(0), |formula, _| formula.with_term("bytes", 1, 1).unwrap());
    assert!(error(full, "bytes", 1).contains("16 terms"));
}

#[test]
fn bad_numbers_leave_the_model_as_it_was() {
    let mut model = CostModel::new("").with_formula(GAS, class("Fill"), "9 + ..").unwrap();
    let (before, term) =
        (model.clone(), |name, top| Formula::new(1).with_term(name, top, 1).unwrap());
    for (dimension, formula, expected) in [
        (GAS, Formula::new(1), "would make `bytes` free"),
        (GAS, Formula::new(-1), "negative"),
        (GAS, term("bytes", -1), "negative"),
        (GAS, term("byte", 1), "did you mean `bytes`?"),
        (Dimension::SIZE, Formula::new(1 << 30), "too large"),
    ] {
        let error = model.set(dimension, class("Fill"), formula).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(model, before);
    }
    model.set(GAS, class("Fill"), term("bytes", 2)).unwrap();
    assert_eq!(model.over(Machine { top: Some(4) }).cost_in(GAS, &Op::Fill), Cost::new(9));
    model.set(GAS, class("Fill"), Formula::new(Cost::UNSET)).unwrap();
    assert_eq!(model, CostModel::new(""));
}
