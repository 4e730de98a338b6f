//! Costs, totals and formulas against `i128` arithmetic, in which nothing here can overflow.

use std::cmp::Ordering;

use nodeinfo::{Cost, Formula, Total};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

const LOWEST: i64 = i64::MIN + 8;

fn number() -> impl Strategy<Value = i64> {
    prop_oneof![
        -9..9_i64,
        LOWEST..LOWEST + 9,
        i64::MAX - 9..=i64::MAX,
        (LOWEST..=i64::MAX, 0..63).prop_map(|(number, shift)| number >> shift),
    ]
}

/// A cost, and the number that it counts as.
fn cost() -> impl Strategy<Value = (Cost, Option<i128>)> {
    prop_oneof![
        20 => number().prop_map(|number| (Cost::new(number), Some(number.into()))),
        1 => Just((Cost::IGNORED, Some(0))),
        1 => Just((Cost::UNKNOWN, None)),
        1 => Just((Cost::UNSET, None)),
    ]
}

fn fitted(exact: Option<i128>) -> Cost {
    let number = exact.and_then(|exact| i64::try_from(exact).ok()).filter(|it| *it >= LOWEST);
    number.map_or(Cost::UNKNOWN, Cost::from)
}

fn charge(exact: Option<i128>) -> u64 {
    exact.map_or(u64::MAX, |exact| exact.max(0).try_into().unwrap())
}

/// The value and the unestimated count after one more step.
fn step((sum, unestimated): (i128, usize), next: Option<i128>) -> (i128, usize) {
    let exact = sum + next.unwrap_or(0);
    let clamped = exact.clamp(i64::MIN.into(), i64::MAX.into());
    (clamped, unestimated + usize::from(next.is_none() || clamped != exact))
}

fn parts(total: Total<i64>) -> (i128, usize) {
    (total.value().into(), total.unestimated())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cost_is_exact_or_unknown((a, x) in cost(), (b, y) in cost(), factor in number()) {
        let both = x.zip(y);
        prop_assert_eq!(a + b, fitted(both.map(|(x, y)| x + y)));
        prop_assert_eq!(a - b, fitted(both.map(|(x, y)| x - y)));
        prop_assert_eq!(a * factor, fitted(x.map(|x| x * i128::from(factor))));
        let mut assigned = [a; 3];
        assigned[0] += b;
        assigned[1] -= b;
        assigned[2] *= factor;
        prop_assert_eq!(assigned, [a + b, a - b, a * factor]);
        prop_assert_eq!((a.known().map(i128::from), i128::from(a.value())), (x, x.unwrap_or(0)));
        prop_assert_eq!(a.charge(), charge(x));

        let rank = |cost, exact: Option<i128>| Some(2 * exact? - i128::from(cost == Cost::IGNORED));
        let order = rank(a, x).zip(rank(b, y)).map(|(x, y)| x.cmp(&y));
        prop_assert_eq!(a.partial_cmp(&b), if a == b { Some(Ordering::Equal) } else { order });
    }

    #[test]
    fn a_total_counts_each_overflow(first in vec(cost(), 0..6), second in vec(cost(), 0..3)) {
        let [a, b] = [&first, &second].map(|costs| costs.iter().map(|it| it.0).sum::<Total<i64>>());
        let exact = first.iter().map(|it| it.1).fold((0, 0), step);
        prop_assert_eq!(parts(a), exact);
        prop_assert_eq!(a.charge(), charge((exact.1 == 0).then_some(exact.0)));

        let with_both = (exact.0, exact.1 + b.unestimated());
        prop_assert_eq!(parts(a + b), step(with_both, Some(parts(b).0)));
        prop_assert_eq!(parts(a - b), step(with_both, Some(-parts(b).0)));
        let mut assigned = [a; 2];
        assigned[0] += b;
        assigned[1] -= b;
        prop_assert_eq!(assigned, [a + b, a - b]);
    }

    #[test]
    fn a_formula_rounds_each_term_toward_zero(
        base in number(),
        terms in vec((number(), prop_oneof![1..5_u64, 1..=u64::MAX], any::<u64>(), 0..64), 0..3),
    ) {
        let (mut text, mut exact, mut counts) = (vec![base.to_string()], Some(i128::from(base)), Vec::new());
        let mut of_terms = Vec::new();
        for (index, (numerator, denominator, count, shift)) in terms.into_iter().enumerate() {
            let count = count >> shift;
            let cost = i128::from(numerator) * i128::from(count) / i128::from(denominator);
            text.push(format!("{numerator} * q{index} / {denominator}"));
            exact = exact.and_then(|sum| sum.checked_add(cost));
            of_terms.push(((numerator, denominator), fitted(Some(cost))));
            counts.push(count);
        }
        let formula: Formula = text.join(" + ").parse().unwrap();
        let count = |name: &str| counts[name[1..].parse::<usize>().unwrap()];
        prop_assert_eq!(formula.evaluate(|name| Some(count(name))), fitted(exact));
        let found = formula.terms().map(|term| (term.rate(), term.cost(count(term.quantity()))));
        prop_assert_eq!(found.collect::<Vec<_>>(), of_terms);
    }
}

#[test]
fn the_lowest_eight_numbers_are_unknown() {
    assert!((i64::MIN..LOWEST).all(|number| Cost::new(number) == Cost::UNKNOWN));
    assert_eq!((Cost::new(LOWEST).known(), Cost::default()), (Some(LOWEST), Cost::UNSET));
    let costs = [Cost::UNSET, Cost::UNKNOWN, Cost::IGNORED, Cost::new(-3)];
    assert_eq!(format!("{costs:?} {:>3}", costs[3]), "[unset, unknown, ignored, -3]  -3");
}

#[test]
fn a_weighted_total_is_charged_rounded_up() {
    let total = |costs: &[(f64, Cost)]| costs.iter().copied().sum::<Total<f64>>();
    let (seven, unknown) = (total(&[(0.5, 7.into())]), total(&[(0.0, Cost::UNKNOWN)]));
    assert_eq!([seven, seven + seven, seven - seven - seven].map(|it| it.charge()), [4, 7, 0]);
    assert_eq!((unknown.charge(), (unknown - unknown).unestimated()), (u64::MAX, 2));
    for frequency in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(total(&[(frequency, 1.into())]).known(), None);
    }
}
