//! The caller's function that hears how long work goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use js_sys::Function;
use setaside_solver::Control;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(done: number) => void")]
    pub type OnProgress;
}

impl OnProgress {
    /// Reports the share that is done. If the function throws, the work is cancelled.
    pub fn control(self) -> Control {
        let report: Function = self.unchecked_into();
        let has_thrown = Arc::new(AtomicBool::new(false));
        let is_cancelled = Arc::clone(&has_thrown);
        Control::new().cancel_when(move || is_cancelled.load(Relaxed)).on_progress(move |done| {
            has_thrown.fetch_or(report.call1(&JsValue::NULL, &done.into()).is_err(), Relaxed);
        })
    }
}
