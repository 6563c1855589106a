//! `bindgen MODULE FOLDER`: wasm-bindgen, at the version that the lock file holds.
//! It is an example so that `cargo install --git` finds only one binary in the repository.

use std::{collections::BTreeMap, convert::Infallible, fs, path::Path};

use anyhow::Context;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) = paths.next().zip(paths.next()).context("expected MODULE FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(&folder)?;
    let written = Path::new(&folder).join("engine_bg.wasm");
    Ok(fs::write(&written, in_order_of_names(&fs::read(&written)?)?)?)
}

/// The module with its functions in the order of their names, which it then drops. Functions that
/// are alike then lie close together, and the download is a thirtieth smaller.
fn in_order_of_names(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let (mut names, mut imported, mut count) = (BTreeMap::new(), 0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => count = functions.count(),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(kinds) = section.as_known() else { continue };
                for kind in kinds {
                    let Name::Function(functions) = kind? else { continue };
                    for function in functions {
                        names.extend([function.map(|it| (it.index, it.name))?]);
                    }
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|own| names.get(&(imported + own)));
    let mut places = Vec::from_iter(0..imported + count);
    (imported..).zip(&order).for_each(|(place, own)| places[(imported + own) as usize] = place);
    let mut module = Module::new();
    Reordering { order, places }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Reordering {
    /// The module's own functions, in their new order.
    order: Vec<u32>,
    /// The new number of each function, with those that are imported.
    places: Vec<u32>,
}

type Outcome<T = ()> = Result<T, reencode::Error>;

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Outcome<u32> {
        Ok(self.places[function as usize])
    }

    fn parse_function_section(
        &mut self,
        to: &mut FunctionSection,
        from: FunctionSectionReader<'_>,
    ) -> Outcome {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&own| _ = to.function(types[own as usize]));
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader<'_>) -> Outcome {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|own| self.parse_function_body(to, bodies[own as usize].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Outcome {
        Ok(())
    }
}
