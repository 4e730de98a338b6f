//! A sheet inside a user's own message, in formats other than TOML, and files that are damaged.

use std::fmt::Debug;

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ir::{GAS, Op, SCORE, class};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Tagged {
    Field { sheet: CostSheet },
    Whole(CostSheet),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Path(String),
    Inline(CostSheet),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Field {
    sheet: CostSheet,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    height: u8,
    #[serde(flatten)]
    rest: T,
}

fn sheets() -> [CostSheet; 3] {
    let model = CostModel::new("v2").with(GAS, class("Add"), 800).with(SCORE, class("Add"), -64);
    let frozen = CostSheet::freeze(&model, [Op::TYPE], [GAS, SCORE]).unwrap();
    [CostSheet::of(&model, [Op::TYPE]), frozen, CostSheet::of(&CostModel::closed("", [GAS]), [])]
}

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    assert_eq!(&ciborium::from_reader::<T, _>(&cbor[..]).unwrap(), value);
    for packed in [rmp_serde::to_vec_named(value), rmp_serde::to_vec(value)] {
        assert_eq!(&rmp_serde::from_slice::<T>(&packed.unwrap()).unwrap(), value);
    }
}

#[test]
fn a_binary_sheet_is_read_back_from_inside_any_container() {
    for sheet in sheets() {
        let copy = || sheet.clone();
        assert_round_trips(&sheet);
        assert_round_trips(&Tagged::Field { sheet: copy() });
        assert_round_trips(&Tagged::Whole(copy()));
        assert_round_trips(&Untagged::Inline(copy()));
        assert_round_trips(&Flattened { height: 1, rest: Field { sheet: copy() } });
        assert_round_trips(&Flattened { height: 1, rest: copy() });
    }
}

#[test]
fn ron_is_read_back_with_or_without_the_names_of_structs() {
    for (sheet, has_names) in
        sheets().into_iter().flat_map(|sheet| [(sheet.clone(), true), (sheet, false)])
    {
        let style = ron::ser::PrettyConfig::new().struct_names(has_names);
        let text = ron::ser::to_string_pretty(&sheet, style).unwrap();
        assert_eq!(ron::from_str(&text), Ok(sheet), "{text}");
    }
}

#[test]
fn a_closed_file_that_is_cut_short_gives_its_own_price_or_none() {
    let [_, frozen, _] = sheets();
    let (file, whole) =
        (toml::to_string(&frozen).unwrap(), frozen.to_model([Op::TYPE], [GAS, SCORE]).unwrap());
    let load = |end| {
        toml::from_str::<CostSheet>(&file[..end]).ok()?.to_model([Op::TYPE], [GAS, SCORE]).ok()
    };
    let loaded: Vec<CostModel> = (0..file.len()).filter_map(load).collect();
    assert!(loaded.len() > 10);
    for (model, (dimension, class, formula)) in
        loaded.iter().flat_map(|model| whole.entries().map(move |entry| (model, entry)))
    {
        let cut = model.formula_in(dimension, class);
        assert!(cut == *formula || cut.base().known().is_none(), "{class}: {cut}");
    }
    let bytes = postcard::to_allocvec(&frozen).unwrap();
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<CostSheet>(&bytes[..end]).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    /// Whatever still loads must also survive being written again.
    #[test]
    fn a_damaged_file_never_panics_the_loader(which in 0..3_usize, edits in vec((any::<Index>(), any::<Index>()), 1..4)) {
        const LETTERS: &[u8] = b"[]{}\",:012#.-_ aO";

        let sheet = &sheets()[which];
        let json = serde_json::to_vec(sheet).unwrap();
        let packed = rmp_serde::to_vec(&Untagged::Inline(sheet.clone())).unwrap();
        let [json, packed] = [(json, LETTERS), (packed, &[0, 1, 2, 0x80, 0x90, 0x92, 0x93, 0xa0])].map(|(mut bytes, others)| {
            for (place, other) in &edits {
                *place.get_mut(&mut bytes) = *other.get(others);
            }
            bytes
        });
        let unpacked = match rmp_serde::from_slice(&packed) {
            Ok(Untagged::Inline(sheet)) => Some(sheet),
            _ => None,
        };
        for sheet in [serde_json::from_slice::<CostSheet>(&json).ok(), unpacked].into_iter().flatten() {
            if let Ok(model) = sheet.to_model([Op::TYPE], [GAS, SCORE]) {
                prop_assert_eq!(CostSheet::of(&model, [Op::TYPE]).to_model([Op::TYPE], [GAS, SCORE]), Ok(model));
            }
        }
    }
}
