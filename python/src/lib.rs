//! The native half of the Python package. It converts and delegates: results cross as the fields
//! of `--json`, and the package's Python gives them their types and their documentation.

mod actions;
mod advisor;
mod batch;
mod cache;
mod columns;
mod engine;
mod env;
mod export;
mod failure;
mod game;
mod grade;
mod input;
mod position;
mod reports;
mod rules;
mod work;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::advisor::{Advice, Advisor};
    #[pymodule_export]
    use crate::batch::ask_many;
    #[pymodule_export]
    use crate::env::Env;
    #[pymodule_export]
    use crate::export::{boundary, export};
    #[pymodule_export]
    use crate::game::{Game, review};
    #[pymodule_export]
    use crate::grade::grade;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::reports::{choose, simulate, solve};
    #[pymodule_export]
    use crate::rules::{Rules, catalogue, presets};

    /// NumPy's interface is loaded now, since a Ctrl-C during its first use would be a panic.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.py().import("numpy")?;
        numpy::PyArray1::<f64>::from_vec(module.py(), Vec::new());
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ACTIONS: usize = crate::actions::COUNT;
    #[pymodule_export]
    const DEFAULT_PRESET: &str = setaside_solver::Rules::DEFAULT_PRESET;
    #[pymodule_export]
    const DEFAULT_GAMES: u64 = setaside_solver::Simulation::DEFAULT_GAMES;
    #[pymodule_export]
    const DEFAULT_MAX_TURNS: u32 = setaside_solver::Simulation::DEFAULT_MAX_TURNS;
    #[pymodule_export]
    const DEFAULT_LISTED: usize = setaside_solver::Chooser::DEFAULT_LISTED;
}
