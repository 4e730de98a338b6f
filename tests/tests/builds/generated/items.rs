//! Random items with fragments in them, each declared with and without the attribute.

use std::fmt::Write;

use fastrand::Rng;

pub const COUNT: usize = 40;

const NUMBERS: [&str; 7] = ["2", "1 + 1", "7 - 4", "1 << 1", "6 / 2", "3 & 2", "1 | 2"];
const SUMS: [&str; 6] = ["$n", "$n * 3", "12 - $n", "12 / $n", "$n * $n", "(2 * $n)"];
const TYPES: [&str; 3] = ["dyn Send + Sync", "[u16]", "u32"];

/// Each is written with the attribute, and then without.
const MARKS: [[&str; 2]; 5] = [
    ["", ""],
    ["#[cfg_attr(all(), allow(unused))]"; 2],
    ["#[node_info(KEY)]", ""],
    ["#[nodeinfo::node_info(KEY)]", ""],
    ["#[cfg_attr(all(), allow(unused), nodeinfo::node_info(KEY))]", "#[allow(unused)]"],
];

/// A program that prints, for each item, the sizes and discriminants of both its forms.
pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut source = "#![allow(warnings)] use nodeinfo::prelude::*; struct Bytes<const N: usize>([u8; N]); fn main() {".to_string();
    for _ in 0..COUNT {
        let item_seed = rng.u64(..);
        let [annotated, plain] = [0, 1].map(|form| items(&mut Rng::with_seed(item_seed), form));
        let (number, ty) = (rng.choice(NUMBERS).unwrap(), rng.choice(TYPES).unwrap());
        writeln!(
            source,
            "{{ macro_rules! both {{ ($n:expr, $t:ty) => {{ println!(\"{{:?}} and {{:?}}\", {{ {plain} }}, {{ {annotated} }}) }} }} both!({number}, {ty}); }}"
        )
        .unwrap();
    }
    source + "}"
}

fn items(rng: &mut Rng, form: usize) -> String {
    let mark = |rng: &mut Rng, key: &str| rng.choice(MARKS).unwrap()[form].replace("KEY", key);
    let sum = |rng: &mut Rng| rng.choice(SUMS).unwrap();
    let head = ["#[node_info(size = 1)]", ""][form];
    let (mut variants, mut fields) = (String::new(), String::new());
    for index in 1..4 {
        write!(variants, "{} V{index} = {index}00 + {},", mark(rng, "cycles = 1"), sum(rng))
            .unwrap();
        let ty = match rng.u8(..4) {
            0 => "&'static $t".into(),
            1 => format!("Bytes<{{ {} }}>", sum(rng)),
            _ => format!("[u8; {}]", sum(rng)),
        };
        write!(fields, "{} f{index}: {ty},", mark(rng, "skip")).unwrap();
    }
    let [a, b, c] = [(); 3].map(|()| mark(rng, "cycles = 2"));
    format!(
        "{head} {a} enum Codes {{ {variants} }}
         {head} {b} struct Fields<T = &'static $t> {{ {fields} last: T }}
         {head} {c} enum Cases {{ A {{ {fields} }}, B }}
         (Codes::V1 as u32, Codes::V2 as u32, Codes::V3 as u32, size_of::<Fields>(), size_of::<Cases>())"
    )
}
