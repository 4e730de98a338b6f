//! What a change of model does to one recorded run.

use std::cmp::Reverse;

use nodeinfo::__shared::{DistinctNames, Tally};
use nodeinfo::{CostModel, Dimension};

use super::page::Block;
use crate::text::{counted, one_line};

/// How many of the classes that move a total are listed.
const SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub(super) name: String,
    pub(super) tallies: Vec<Tally>,
}

impl Run {
    pub(super) fn blocks(&self, dimension: Dimension, models: &[CostModel; 2]) -> Vec<Block> {
        let cost = |tally: &Tally| {
            models.each_ref().map(|model| tally.cost(dimension, model).known().map(i128::from))
        };
        let costs: Vec<_> = self.tallies.iter().map(|tally| (tally, cost(tally))).collect();
        let names = DistinctNames::among(self.tallies.iter().map(|tally| tally.class));
        let [before, after] = models.each_ref().map(|model| one_line(model.name()));

        let mut priced: Vec<_> = costs
            .iter()
            .filter_map(|(tally, [old, new])| Some((*tally, (*old)?, (*new)?)))
            .collect();
        let (old, new) =
            priced.iter().fold((0, 0), |sums, (_, old, new)| (sums.0 + old, sums.1 + new));
        let mut summary = format!(
            "In the run {}, {dimension} goes from {old} to {new} ({})",
            one_line(&self.name),
            percent(new - old, old)
        );
        summary +=
            if priced.len() < costs.len() { ", for the classes that both price." } else { "." };
        for (index, (model, name)) in models.iter().zip([&before, &after]).enumerate() {
            let (mut unpriced, mut uncounted) = (Vec::new(), Vec::new());
            for (tally, _) in costs.iter().filter(|(_, costs)| costs[index].is_none()) {
                let has_price = tally.formula(dimension, model).base().known().is_some();
                if has_price { &mut uncounted } else { &mut unpriced }.push(names.of(tally.class));
            }
            for (classes, why) in [
                (unpriced, format!("which {name} cannot price")),
                (uncounted, format!("whose cost in {name} overflows or needs a missing quantity")),
            ] {
                if !classes.is_empty() {
                    summary.extend([" It uses ", &classes.join(", "), ", ", &why, "."]);
                }
            }
        }

        priced.retain(|(_, old, new)| old != new);
        priced.sort_by_key(|(_, old, new)| Reverse(old.abs_diff(*new)));
        let mut rows = vec![
            ["class", "count", &before, &after, "change", "of the total"]
                .map(String::from)
                .to_vec(),
        ];
        rows.extend(priced.iter().take(SHOWN).map(|(tally, was, is)| {
            let numbers = [tally.count.into(), *was, *is].map(|number: i128| number.to_string());
            let change = [format!("{:+}", is - was), percent(is - was, old)];
            [names.of(tally.class).into()].into_iter().chain(numbers).chain(change).collect()
        }));
        let mut blocks = vec![Block::Sentence(summary)];
        blocks.extend((rows.len() > 1).then_some(Block::Table(rows, 1..6)));
        if let Some(rest @ 1..) = priced.len().checked_sub(SHOWN) {
            let rest = counted(rest, "more class moves", "more classes move");
            blocks.push(Block::Sentence(format!("Beside those, {rest} it less.")));
        }
        blocks
    }
}

fn percent(change: i128, whole: i128) -> String {
    match whole {
        0 if change != 0 => "from nothing".into(),
        _ => format!("{:+.1}%", 100.0 * change as f64 / whole.abs().max(1) as f64),
    }
}
