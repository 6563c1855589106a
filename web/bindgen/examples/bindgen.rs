//! `bindgen MODULE FOLDER`: wasm-bindgen, at the version that the lock file holds.
//! It is an example so that `cargo install --git` finds only one binary in the repository.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) = paths.next().zip(paths.next()).context("expected MODULE FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
