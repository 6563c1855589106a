//! How the solver is to run: its threads and its vector instructions.

use std::env;

use setaside_solver::{Control, Vectors};

use crate::commands::Options;
use crate::failure::Failure;

const VECTORS_VARIABLE: &str = "SETASIDE_VECTORS";

pub fn from_options(options: &Options) -> Result<Control, Failure> {
    let control = Control::new().vectors(vectors()?);
    Ok(match options.threads {
        Some(threads) => control.threads(threads),
        None => control,
    })
}

fn vectors() -> Result<Vectors, Failure> {
    let setting = env::var_os(VECTORS_VARIABLE).unwrap_or_default();
    match &*setting.to_string_lossy() {
        "" | "widest" => Ok(Vectors::Widest),
        "avx2" => Ok(Vectors::Avx2),
        "portable" => Ok(Vectors::Portable),
        other => Err(Failure::Input(format!(
            "{VECTORS_VARIABLE} is `{other}`, but must be widest, avx2 or portable"
        ))),
    }
}
