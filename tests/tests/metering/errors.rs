//! An invalid sheet lists every error, with its key and what to write.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, SheetErrors};

use crate::ir::{GAS, Op, SCORE};

fn errors(json: &str) -> SheetErrors {
    let sheet: CostSheet = serde_json::from_str(json).unwrap();
    sheet.to_model([Op::TYPE], [GAS, SCORE]).unwrap_err()
}

#[track_caller]
fn assert_one(json: &str, parts: &[&str]) {
    let errors = errors(json);
    let text = errors.to_string();
    assert!(errors.len() == 1 && parts.iter().all(|part| text.contains(part)), "{text}");
}

const ROWS: &[(&str, &str, &str)] = &[
    ("Op::Hsh", "1", "did you mean `Op::Hash`?"),
    ("op::fil", "1", "did you mean `Op::Fill`?"),
    ("Inst.Div", "1", "did you mean `Alu::Div`?"),
    ("iz::Alu::Div", "1", "did you mean `Alu::Div`?"),
    ("Teleport", "1", "no class that was given"),
    ("Add", "1", "write `Op::Add` or `Alu::Add`"),
    ("Base", "-1", "not a signed dimension"),
    ("Op", "9223372036854775808", "too large"),
    ("Alu", "1e30", "1e30, which is too large"),
    ("Op::Add", "20.000", "this is 20.0; write it with no point"),
    ("Alu::Add", "true", "this is `true`"),
    ("Alu::Div", "null", "this is empty"),
    ("Op::Host", "[1]", "this is a list"),
    ("Op::Call", r#"{"base": 4, "each": 7}"#, "this is a table"),
    ("Op::Fill", r#""3 + byte""#, "did you mean `bytes`?"),
    ("Op::Hash", "700", "write `+ ..` to keep the rest, or `+ 0 * words` to drop it"),
    ("Log", r#""1 + bytes""#, "would make `topics` free"),
];

fn with_rows(rows: &[(&str, &str, &str)]) -> String {
    let rows: Vec<_> = rows.iter().map(|(key, value, _)| format!("{key:?}: {value}")).collect();
    format!(r#"{{ "name": "v2", "costs": {{ "gas": {{ {} }} }} }}"#, rows.join(", "))
}

#[test]
fn a_table_under_an_enums_name_is_not_taken_for_a_formula() {
    assert_one(&with_rows(&[("Op", r#"{"Teleport": 4}"#, "")]), &["put the whole key in quotes"]);
}

#[test]
fn a_date_is_called_one() {
    let text = "name = 'v2'\n[costs.gas]\n'Op::Add' = 2020-01-01";
    let sheet: CostSheet = toml::from_str(text).unwrap();
    let errors = sheet.to_model([Op::TYPE], [GAS]).unwrap_err().to_string();
    assert!(errors.contains("this is a date"), "{errors}");
}

#[test]
fn each_faulty_row_is_named() {
    for row @ (key, _, advice) in ROWS {
        assert_one(&with_rows(&[*row]), &[&format!("[costs.gas] {key:?}: "), advice]);
    }
}

#[test]
fn no_error_hides_another() {
    let all = errors(&with_rows(ROWS));
    assert_eq!([all.len(), all.iter().count(), (&all).into_iter().count()], [ROWS.len(); 3]);
    assert!(!all.is_empty());
    assert_eq!(format!("{all:?}"), all.to_string());
    for (key, ..) in ROWS {
        assert!(
            all.iter().any(|error| error.key() == Some(key) && error.dimension() == Some("gas"))
        );
    }
    assert_eq!(errors(r#"{ "name": "", "costs": { "gaz": { "Op::Ad": "1 +" } } }"#).len(), 3);
}

#[test]
fn an_ambiguous_key_lists_four_of_its_classes_at_most() {
    seq_macro::seq!(N in 0..5 {
        #(#[node_info] enum Set~N { Add })*
        let classes = [#(Set~N::TYPE,)*];
    });
    let sheet: CostSheet = toml::from_str("name = ''\ncosts.size.Add = 1").unwrap();
    for (count, ending) in [(2, "`Set1::Add`"), (4, "`Set3::Add`"), (5, "`Set3::Add` or the like")]
    {
        let text = sheet.to_model(classes[..count].to_vec(), []).unwrap_err().to_string();
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn a_key_that_is_wrong_at_both_ends_is_matched_among_many() {
    seq_macro::seq!(N in 10..50 {
        #(#[node_info] struct Filler~N;)*
        #(#[node_info] struct Padding~N;)*
        #[node_info]
        struct Transposition;
        let classes = [#(Filler~N::TYPE, Padding~N::TYPE,)* Transposition::TYPE];
    });
    let sheet: CostSheet = toml::from_str("name = ''\ncosts.size.Aransposition0 = 1").unwrap();
    let text = sheet.to_model(classes, []).unwrap_err().to_string();
    assert!(text.ends_with("did you mean `Transposition`?"), "{text}");
}

#[test]
fn a_class_is_priced_once() {
    for second in ["Op::Add", "ir::Op::Add"] {
        assert_one(&with_rows(&[("Op::Add", "1", ""), (second, "1", "")]), &["priced twice"]);
    }
}

#[test]
fn the_frame_of_a_sheet_is_checked() {
    for (json, expected) in [
        (r#"{ "name": "", "cost": {} }"#, "did you mean `costs`?"),
        (r#"{ "name": "", "gas": {} }"#, "put costs under"),
        (r#"{ "name": "", "name": "" }"#, "given twice"),
        (r#"{ "name": [] }"#, "a name is text"),
        (r#"{ "name": "", "costs": "3" }"#, "a table for each dimension, and is \"3\""),
        (r#"{ "name": "", "costs": { "gas": 3 } }"#, "a table of classes, and this is 3"),
        (r#"{ "name": "", "costs": { "Gaz": {} } }"#, "did you mean `gas`?"),
        (r#"{ "name": "", "costs": { "electricity": {} } }"#, "`cycles`, `size`, `gas`, `score`"),
        (r#"{ "name": "", "closed": ["gas"] }"#, "needs `format = 2`"),
        (r#"{ "name": "", "format": 2, "closed": "gas" }"#, "a list of dimensions"),
        (r#"{ "name": "", "format": 2, "closed": [[]] }"#, "a list of dimensions"),
        (r#"{ "name": "", "format": 2, "closed": ["gaz"] }"#, "did you mean `gas`?"),
        ("{}", "has no `name`"),
    ] {
        let text = match serde_json::from_str::<CostSheet>(json) {
            Ok(_) => errors(json).to_string(),
            Err(error) => error.to_string(),
        };
        assert!(text.contains(expected), "{json}: {text}");
    }
    assert!(serde_json::from_str::<CostSheet>("[]").unwrap_err().to_string().contains("a list"));
}

#[test]
fn a_later_format_is_refused_before_any_other_error() {
    let error = serde_json::from_str::<CostSheet>(r#"{ "costs": 1, "new": [], "format": 4 }"#);
    assert!(error.unwrap_err().to_string().contains("`format` is 4"));
    let mut bytes = postcard::to_allocvec(&CostSheet::of(&CostModel::new("v"), [])).unwrap();
    assert!(postcard::from_bytes::<CostSheet>(&bytes[..bytes.len() - 1]).is_err());
    bytes[0] = 4;
    assert!(postcard::from_bytes::<CostSheet>(&bytes).is_err());
}

#[test]
fn a_sheet_with_a_row_that_is_there_twice_is_not_written() {
    let rows = with_rows(&[("Op::Add", "1", ""), ("Op::Add", "2", "")]);
    let sheet: CostSheet = serde_json::from_str(&rows).unwrap();
    assert!(serde_json::to_string(&sheet).unwrap_err().to_string().contains("priced twice"));
}

#[test]
fn a_quantity_may_be_dropped_only_in_so_many_words() {
    let load = |earlier: &CostModel, dimension: &str, key: &str, value: &str| {
        let text = format!("name = ''\ncosts.{dimension}.'{key}' = '{value}'");
        toml::from_str::<CostSheet>(&text).unwrap().apply(earlier.clone(), [Op::TYPE], [GAS])
    };
    let none = CostModel::new("");
    for value in ["7 + ..", "7 + 0 * words", "2 * declared", "unknown", "ignored"] {
        assert!(load(&none, "gas", "Hash", value).is_ok(), "{value}");
    }
    assert!(load(&none, "size", "Call", "4").unwrap_err().to_string().contains("0 * declared"));
    let doubled = load(&none, "gas", "Hash", "2 * declared").unwrap();
    assert!(load(&doubled, "gas", "Hash", "7").unwrap_err().to_string().contains("`words` free"));
    let flat = load(&none, "gas", "Hash", "7 + 0 * words").unwrap();
    assert!(load(&flat, "gas", "Hash", "8").is_ok());
}

#[test]
fn the_first_hundred_misspelt_keys_of_a_large_sheet_get_their_right_names() {
    seq_macro::seq!(N in 100..400 {
        #[node_info]
        enum Large { #(Opcode~N,)* }
    });
    let misspellings: [fn(usize) -> String; 2] =
        [|number| format!("Lrage::Opcode{number}"), |number| format!("Large::Opcode{number}x")];
    for misspelt in misspellings {
        let rows: Vec<_> = (100..400).map(|number| format!("'{}' = 1", misspelt(number))).collect();
        let text = format!("name = ''\n[costs.size]\n{}", rows.join("\n"));
        let errors =
            toml::from_str::<CostSheet>(&text).unwrap().to_model([Large::TYPE], []).unwrap_err();
        assert_eq!(errors.len(), 300);
        for (number, error) in (100..200).zip(&errors) {
            assert!(error.to_string().ends_with(&format!("`Large::Opcode{number}`?")), "{error}");
        }
    }
}

#[test]
fn a_table_in_place_of_a_cost_is_shown_what_to_write() {
    for (key, table, advice) in [
        ("Op", r#"{"Add": 4}"#, "put the whole key in quotes"),
        ("Log", r#"{"per_topics": 2, "const_term": 9}"#, "write a base and a rate as in"),
        // As `serde_json` passes numbers on under its `arbitrary_precision`.
        ("Fill", r#"{"$serde_json::private::Number": "0.5"}"#, "0.5; write it with no point"),
        ("Host", r#"{"$serde_json::private::Number": "18446744073709551616"}"#, "too large"),
    ] {
        assert_one(&with_rows(&[(key, table, "")]), &[advice]);
    }
    let sheet: CostSheet = toml::from_str("name = ''\ncosts.gas.Fill.base = 1").unwrap();
    assert!(toml::to_string(&sheet).unwrap_err().to_string().contains("this is a table"));
}

#[test]
fn a_name_of_over_1000_bytes_is_refused_when_read_and_when_written() {
    let read = |length: usize| {
        let json = with_rows(&[(&"x".repeat(length), "1", "")]);
        serde_json::from_str::<CostSheet>(&json).map_err(|error| error.to_string())
    };
    assert!(read(1000).is_ok());
    assert!(read(1001).unwrap_err().contains("may have 1000 bytes"));
    let long = CostSheet::of(&CostModel::new("x".repeat(1001)), [Op::TYPE]);
    assert!(serde_json::to_string(&long).unwrap_err().to_string().contains("1000 bytes"));
}

#[test]
fn without_takes_the_key_that_is_spelt_so_or_else_the_only_one_like_it() {
    let left = |keys: &[&str], name: &str| {
        let rows: Vec<_> = keys.iter().map(|key| (*key, "1", "")).collect();
        let sheet = serde_json::from_str::<CostSheet>(&with_rows(&rows)).unwrap().without(name);
        let json = serde_json::to_value(&sheet).ok()?;
        Some(json["costs"]["gas"].as_object()?.keys().cloned().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(left(&["Add", "Op::Add"], "Add").unwrap(), "Op::Add");
    assert_eq!(left(&["Op::Add", "Sub"], "Add").unwrap(), "Sub");
    assert_eq!(left(&["Add", "Sub"], "Op::Add").unwrap(), "Sub");
    assert_eq!(left(&["Alu::Add", "Op::Add"], "Add"), None);
}

#[test]
fn an_older_sheet_keeps_its_format_when_it_is_stored_without_its_keys() {
    let forms = [
        (r#"{"format":1,"name":"v","costs":{"gas":{"Div":1}}}"#, r#"[1,"v",[["gas","Div","1"]]]"#),
        (
            r#"{"format":2,"closed":["gas"],"name":"v","costs":{"gas":{"Div":1}}}"#,
            r#"[2,["gas"],"v",{"gas":{"Div":1}}]"#,
        ),
    ];
    for (keyed, bare) in forms {
        let [keyed, bare] =
            [keyed, bare].map(|json| serde_json::from_str::<CostSheet>(json).unwrap());
        assert_eq!(keyed, bare);
        let bytes = postcard::to_allocvec(&keyed).unwrap();
        assert_eq!(postcard::from_bytes::<CostSheet>(&bytes).unwrap(), keyed);
    }
}
