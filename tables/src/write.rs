//! Writing a table as bytes.

use setaside_solver::{Score, Table};

use crate::Error;
use crate::block::{self, VALUES_PER_BLOCK};
use crate::header::Header;

/// The bytes of the table's file, for [`decode`](crate::decode) to read.
pub fn encode(table: &Table) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    write_table(table, |piece, length| {
        // Growing by doubling could take twice the memory.
        bytes.reserve_exact(length as usize - bytes.len());
        bytes.extend(piece);
        Ok(())
    })?;
    Ok(bytes)
}

/// Hands the header and then each block to `write`, with the file's length, which it returns.
pub(crate) fn write_table(
    table: &Table,
    mut write: impl FnMut(&[u8], u64) -> Result<(), Error>,
) -> Result<u64, Error> {
    let ((header, seal), count) = (header_of(table)?.encode(), table.plan().value_count());
    let length = block::file_length(seal, count);
    write(&header, length)?;
    for index in 0..block::count(count) {
        let mut stored = payload_of(table, index)?;
        stored.extend(block::checksum(seal, index, &stored));
        write(&stored, length)?;
    }
    Ok(length)
}

fn header_of(table: &Table) -> Result<Header, Error> {
    let plan = table.plan();
    let mut hasher = crc32fast::Hasher::new();
    for index in 0..block::count(plan.value_count()) {
        hasher.update(&payload_of(table, index)?);
    }
    Ok(Header {
        rules: plan.rules().to_toml(),
        players: plan.players() as u32,
        pot: plan.pot().map(Score::get),
        identity: plan.identity(),
        value_count: plan.value_count(),
        accuracy: table.accuracy().gap(),
        gain: table.accuracy().gain(),
        values_checksum: hasher.finalize(),
    })
}

fn payload_of(table: &Table, index: u64) -> Result<Vec<u8>, Error> {
    let mut buffer = [0.0; VALUES_PER_BLOCK];
    let values = &mut buffer[..block::values_in(index, table.plan().value_count())];
    table
        .read(block::first_value(index), values)
        .map_err(|cause| Error::Values(Box::new(cause)))?;
    Ok(block::payload(values))
}
