//! However a table file is damaged, the damage is reported and no wrong value is ever read.

mod common;

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use setaside_solver::{Store, Table};
use setaside_tables::{Damage, Error, TableFile};

const BLOCK_BYTES: usize = 4100;
/// The magic, the version and the length of the header's body.
const FRAME_BYTES: usize = 20;

struct Sample {
    table: Table,
    values: Vec<f64>,
    bytes: Vec<u8>,
    header_bytes: usize,
}

/// Three full blocks and a short one.
static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let table = common::solved(2000);
    let values = common::values(&table).unwrap();
    let bytes = saved(&table);
    let body = u32::from_le_bytes(bytes[16..FRAME_BYTES].try_into().unwrap());
    Sample { table, values, bytes, header_bytes: FRAME_BYTES + body as usize + 4 }
});

fn saved(table: &Table) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample.table");
    setaside_tables::save(table, &path).unwrap();
    fs::read(path).unwrap()
}

fn with_file<T>(bytes: &[u8], look: impl FnOnce(Result<TableFile, Error>) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    look(TableFile::open(file.path()))
}

fn check(bytes: &[u8]) -> Result<(), Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    TableFile::open_checked(file.path()).map(drop)
}

fn damage(bytes: &[u8]) -> Damage {
    match check(bytes) {
        Err(Error::Damaged(_, damage)) => damage,
        other => panic!("expected damage, got {other:?}"),
    }
}

/// Every run that can still be read must hold the true values.
fn assert_never_misread(bytes: &[u8]) {
    with_file(bytes, |file| {
        let Ok(table) = file.and_then(TableFile::into_table) else {
            return;
        };
        for (index, expected) in SAMPLE.values.chunks(100).enumerate() {
            let mut run = vec![0.0; expected.len()];
            assert!(table.read(index as u64 * 100, &mut run).is_err() || run == expected);
        }
    });
}

/// Makes the header's checksum right again after an edit.
fn reseal(bytes: &mut [u8]) {
    let (frame, checksum) = bytes[..SAMPLE.header_bytes].split_at_mut(SAMPLE.header_bytes - 4);
    checksum.copy_from_slice(&crc32fast::hash(frame).to_le_bytes());
}

struct Constant(f64);

impl Store for Constant {
    fn read(
        &self,
        _: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        values.fill(self.0);
        Ok(())
    }
}

fn saved_with_every_value(value: f64) -> Vec<u8> {
    saved(&Table::from_store(SAMPLE.table.plan().clone(), SAMPLE.table.accuracy(), Constant(value)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_a_sound_file_reads_back(first: Index, length: Index) {
        let first = first.index(SAMPLE.values.len());
        let mut run = vec![0.0; length.index(SAMPLE.values.len() - first + 1)];
        with_file(&SAMPLE.bytes, |file| file.unwrap().into_table().unwrap().read(first as u64, &mut run)).unwrap();
        prop_assert_eq!(&run[..], &SAMPLE.values[first..first + run.len()]);
    }

    #[test]
    fn overwritten_bytes_are_caught(at: Index, noise in prop::collection::vec(1..=u8::MAX, 1..64)) {
        let mut bytes = SAMPLE.bytes.clone();
        let at = at.index(bytes.len());
        bytes[at..].iter_mut().zip(noise).for_each(|(byte, noise)| *byte ^= noise);
        prop_assert!(check(&bytes).is_err());
        assert_never_misread(&bytes);
    }

    #[test]
    fn a_truncated_file_does_not_open(length: Index) {
        let bytes = &SAMPLE.bytes[..length.index(SAMPLE.bytes.len())];
        prop_assert!(with_file(bytes, |file| file.is_err()));
    }

    #[test]
    fn inserted_bytes_are_caught(at: Index, extra in prop::collection::vec(any::<u8>(), 1..64)) {
        let (before, after) = SAMPLE.bytes.split_at(at.index(SAMPLE.bytes.len() + 1));
        let bytes = [before, &extra, after].concat();
        prop_assert!(with_file(&bytes, |file| file.is_err()));
    }

    #[test]
    fn a_changed_header_with_a_right_checksum_owns_no_blocks(at: Index, noise in 1..=u8::MAX) {
        let mut bytes = SAMPLE.bytes.clone();
        bytes[at.index(SAMPLE.header_bytes - 4)] ^= noise;
        reseal(&mut bytes);
        prop_assert!(check(&bytes).is_err());
        assert_never_misread(&bytes);
    }
}

#[test]
fn every_byte_is_under_a_checksum() {
    let sound = saved(&common::solved(500));
    assert!(check(&sound).is_ok());
    for at in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << (at % 8);
        assert!(check(&bytes).is_err(), "byte {at}");
    }
}

#[test]
fn swapped_blocks_are_caught() {
    let mut bytes = SAMPLE.bytes.clone();
    bytes[SAMPLE.header_bytes..][..2 * BLOCK_BYTES].rotate_left(BLOCK_BYTES);
    assert_eq!(damage(&bytes), Damage::Block(0));
}

#[test]
fn a_block_from_another_table_of_the_same_rules_is_caught() {
    let second_block = SAMPLE.header_bytes + BLOCK_BYTES..SAMPLE.header_bytes + 2 * BLOCK_BYTES;
    let mut bytes = SAMPLE.bytes.clone();
    bytes[second_block.clone()].copy_from_slice(&saved_with_every_value(0.5)[second_block]);
    assert_eq!(damage(&bytes), Damage::Block(1));
}

#[test]
fn values_that_are_not_numbers_are_damage() {
    assert_eq!(damage(&saved_with_every_value(f64::NAN)), Damage::Block(0));
}

#[test]
fn a_huge_length_in_the_header_is_not_allocated() {
    let mut bytes = SAMPLE.bytes.clone();
    bytes[FRAME_BYTES..][..8].copy_from_slice(&(1_u64 << 46).to_le_bytes());
    reseal(&mut bytes);
    assert_eq!(damage(&bytes), Damage::Header);
}

#[test]
fn a_newer_format_is_told_from_damage() {
    let mut bytes = SAMPLE.bytes.clone();
    bytes[12] = 2;
    assert_eq!(damage(&bytes), Damage::Header);
    reseal(&mut bytes);
    assert!(matches!(check(&bytes), Err(Error::OtherVersion(_, 2))));
}

#[test]
fn a_file_cut_short_after_opening_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), &SAMPLE.bytes).unwrap();
    let table = TableFile::open(file.path()).unwrap().into_table().unwrap();
    file.as_file().set_len(5000).unwrap();
    let Err(setaside_solver::Error::Store(cause)) = common::values(&table) else {
        panic!("the read should fail");
    };
    assert!(matches!(cause.downcast_ref(), Some(Error::Damaged(_, Damage::Truncated))));
}
