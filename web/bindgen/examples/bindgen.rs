//! `bindgen MODULE FOLDER`: wasm-bindgen, at the version that the lock file holds. It also writes
//! `page.wasm`, which lacks what only the JavaScript package calls.
//! It is an example so that `cargo install --git` finds only one binary in the repository.

use std::collections::{HashMap, VecDeque};
use std::{convert::Infallible, fs, path::PathBuf};

use anyhow::Context;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, Parser, Payload, TypeRef,
};

/// About how far back gzip finds a repeat, in bytes.
const WINDOW: usize = 24_000;
/// Bytes that more functions share say nothing of which are alike.
const MOST_SHARERS: usize = 200;

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let (module, folder) = paths.next().zip(paths.next()).context("expected MODULE FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(&folder)?;
    let whole = folder.join("engine_bg.wasm");
    fs::write(&whole, reordered(&fs::read(&whole)?)?)?;
    let mut page = walrus::Module::from_file(whole)?;
    let unused = page.exports.iter().filter(|export| export.name.contains("packageengine"));
    for export in Vec::from_iter(unused.map(walrus::Export::id)) {
        page.exports.delete(export);
    }
    walrus::passes::gc::run(&mut page);
    Ok(fs::write(folder.join("page.wasm"), reordered(&page.emit_wasm())?)?)
}

/// The module with like functions close together, which makes its download a twentieth smaller.
fn reordered(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = by_likeness(&bodies);
    let mut places = Vec::from_iter(0..imported + order.len() as u32);
    (imported..).zip(&order).for_each(|(place, own)| places[(imported + own) as usize] = place);
    let mut module = Module::new();
    Reordering { order, places }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Each next body is the one that shares the most with those in the window before it.
fn by_likeness(bodies: &[&[u8]]) -> Vec<u32> {
    let samples = Vec::from_iter(bodies.iter().map(|body| sample(body)));
    // For each run of bytes: the bodies that have it, and how many of those are in the window.
    let mut runs = HashMap::<u64, (Vec<usize>, i32)>::new();
    for (body, sample) in samples.iter().enumerate() {
        sample.iter().for_each(|&run| runs.entry(run).or_default().0.push(body));
    }
    runs.retain(|_, (sharers, _)| (2..MOST_SHARERS).contains(&sharers.len()));
    let sizes = Vec::from_iter(samples.iter().map(|sample| (sample.len() as f64 + 2.0).powf(0.75)));
    let mut count = |likeness: &mut [f64], body: usize, change: i32| {
        for run in &samples[body] {
            let Some((sharers, near)) = runs.get_mut(run) else { continue };
            if *near == 0 || *near + change == 0 {
                let weight = f64::from(change) / (sharers.len() as f64).sqrt();
                sharers.iter().for_each(|&other| likeness[other] += weight / sizes[other]);
            }
            *near += change;
        }
    };
    let mut likeness = vec![0.0_f64; bodies.len()];
    let (mut order, mut window, mut bytes) = (Vec::new(), VecDeque::new(), 0);
    for _ in bodies {
        let next = (0..bodies.len()).max_by(|&a, &b| likeness[a].total_cmp(&likeness[b]));
        let next = next.unwrap_or_default();
        likeness[next] = f64::NEG_INFINITY;
        count(&mut likeness, next, 1);
        order.push(next as u32);
        bytes += bodies[next].len();
        while let Some(oldest) = window.pop_front_if(|_| bytes > WINDOW) {
            count(&mut likeness, oldest, -1);
            bytes -= bodies[oldest].len();
        }
        window.push_back(next);
    }
    order
}

/// The hashes of a quarter of the runs of eight bytes, the same quarter in every body.
fn sample(body: &[u8]) -> Vec<u64> {
    let hash = |run: &[u8; 8]| u64::from_le_bytes(*run).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut runs = Vec::from_iter(body.array_windows().map(hash).filter(|hash| hash >> 62 == 0));
    runs.sort_unstable();
    runs.dedup();
    runs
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
