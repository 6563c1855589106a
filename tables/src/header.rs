//! The start of a table file.

use std::io::Read;
use std::path::Path;

use bincode::config::Config;
use serde::{Deserialize, Serialize};

use crate::{Damage, Error};

/// No text file starts this way, so none is ever taken for a table and removed or replaced.
pub(crate) const MAGIC: [u8; 12] = *b"\x89SETASIDE\r\n\x1a";
const VERSION: u32 = 1;

/// Bounds what a corrupt length can make us allocate.
const MAX_BODY_BYTES: usize = 1 << 20;

/// What a table file says about itself. The order of the fields is part of the format.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub rules: String,
    pub players: u32,
    /// The chips in play, in a game for chips.
    pub pot: Option<i32>,
    pub identity: Vec<u8>,
    pub value_count: u64,
    pub accuracy: f64,
    pub gain: f64,
    /// Makes the headers of two solves differ when their values do, so their blocks cannot mix.
    pub values_checksum: u32,
}

/// What the blocks need to know of the header before them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seal {
    pub length: u64,
    pub checksum: u32,
}

fn encoding() -> impl Config {
    bincode::config::legacy().with_limit::<MAX_BODY_BYTES>()
}

/// The bytes before the header's checksum. Every format version must keep this frame, which is
/// what tells a newer file from a damaged one.
fn frame(version: u32, body: &[u8]) -> Vec<u8> {
    let length = body.len() as u32;
    [&MAGIC[..], &version.to_le_bytes(), &length.to_le_bytes(), body].concat()
}

fn seal(frame: &[u8]) -> Seal {
    Seal { length: (frame.len() + size_of::<u32>()) as u64, checksum: crc32fast::hash(frame) }
}

fn read_u32(file: &mut impl Read, path: &Path) -> Result<u32, Error> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes).map_err(|cause| Error::reading(path, cause))?;
    Ok(u32::from_le_bytes(bytes))
}

impl Header {
    pub fn encode(&self) -> (Vec<u8>, Seal) {
        let body = bincode::serde::encode_to_vec(self, encoding())
            .expect("text and numbers always encode into memory");
        let mut bytes = frame(VERSION, &body);
        let seal = seal(&bytes);
        bytes.extend(seal.checksum.to_le_bytes());
        (bytes, seal)
    }

    /// Reads on from the end of the magic.
    pub fn read(file: &mut impl Read, path: &Path) -> Result<(Self, Seal), Error> {
        let corrupt = || Error::damaged(path, Damage::Header);
        let version = read_u32(file, path)?;
        let length = read_u32(file, path)? as usize;
        if length > MAX_BODY_BYTES {
            return Err(corrupt());
        }
        let mut body = vec![0; length];
        file.read_exact(&mut body).map_err(|cause| Error::reading(path, cause))?;
        let seal = seal(&frame(version, &body));
        if read_u32(file, path)? != seal.checksum {
            return Err(corrupt());
        }
        if version != VERSION {
            return Err(Error::OtherVersion(path.into(), version));
        }
        match bincode::serde::decode_from_slice::<Self, _>(&body, encoding()) {
            Ok((header, used))
                if used == length
                    && [header.accuracy, header.gain]
                        .iter()
                        .all(|bound| (0.0..=1.0).contains(bound)) =>
            {
                Ok((header, seal))
            }
            _ => Err(corrupt()),
        }
    }
}
