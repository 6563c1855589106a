//! The format without a file.

mod common;

use setaside_solver::{Control, Plan, Rules};
use setaside_tables::{Damage, Error, decode, encode};

#[test]
fn the_bytes_are_those_of_the_file_and_give_the_table_back() {
    let (table, folder) = (common::solved(1000), tempfile::tempdir().unwrap());
    let (bytes, path) = (encode(&table).unwrap(), folder.path().join("short.table"));
    setaside_tables::save(&table, &path).unwrap();
    assert_eq!(bytes, std::fs::read(path).unwrap());

    let decoded = decode(bytes, "short").unwrap();
    assert_eq!(decoded.plan().identity(), table.plan().identity());
    assert_eq!(decoded.accuracy(), table.accuracy());
    assert_eq!(common::values(&decoded).unwrap(), common::values(&table).unwrap());
}

#[test]
fn any_damage_is_refused_at_once() {
    let sound = encode(&common::solved(500)).unwrap();
    for index in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[index] ^= 1;
        assert!(decode(flipped, "short").is_err(), "byte {index} flipped");
        let cut = decode(sound[..index].to_vec(), "short");
        assert!(matches!(cut, Err(Error::NotATable(_) | Error::Damaged(_, Damage::Truncated))));
    }
    let longer = decode([sound, vec![0]].concat(), "short").unwrap_err();
    assert_eq!(longer.to_string(), "short is damaged: it has extra bytes at the end");
}

#[test]
fn a_quick_table_reads_back_as_one() {
    for (keys, players) in [
        ("", 2),
        ("ending = 'rounds'\nrounds = 2", 2),
        ("high_stakes = 'piggyback'\ntarget = 2000", 2),
        ("extends = 'boxed'\ntarget = 1000", 3),
    ] {
        let plan = Plan::quick(&Rules::from_toml(keys).unwrap(), players).unwrap();
        let table = plan.solve(&Control::new()).unwrap();
        let read = decode(encode(&table).unwrap(), "quick").unwrap();
        assert!(!read.plan().is_exact() && read.plan().identity() == plan.identity(), "{keys}");
        assert_eq!(read.start_values().unwrap(), table.start_values().unwrap());
    }
}
