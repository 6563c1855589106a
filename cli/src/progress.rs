//! Progress on standard error: a bar on a terminal, plain lines elsewhere, nothing for quick work.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use setaside_solver::Control;

use crate::output;

const QUIET_START: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(5);
const BAR_STEPS: u64 = 1000;

/// Runs `work` with a control that reports its progress under this label.
pub fn show<T>(label: &str, control: Control, work: impl FnOnce(&Control) -> T) -> T {
    let meter = Arc::new(Mutex::new(Meter {
        label: label.to_owned(),
        next_report: Instant::now() + QUIET_START,
        bar: None,
    }));
    let shared = Arc::clone(&meter);
    let result = work(&control.on_progress(move |fraction| {
        shared.lock().unwrap_or_else(PoisonError::into_inner).report(fraction);
    }));
    if let Some(bar) = &meter.lock().unwrap_or_else(PoisonError::into_inner).bar {
        bar.finish_and_clear();
    }
    result
}

struct Meter {
    label: String,
    next_report: Instant,
    bar: Option<ProgressBar>,
}

impl Meter {
    fn report(&mut self, fraction: f64) {
        if let Some(bar) = &self.bar {
            bar.set_position((fraction * BAR_STEPS as f64) as u64);
        } else if Instant::now() >= self.next_report {
            if io::stderr().is_terminal() {
                self.bar = Some(bar(&self.label, fraction));
            } else {
                output::aside(&format!("{}: {:.0}%", self.label, (fraction * 100.0).floor()));
                self.next_report = Instant::now() + BETWEEN_LINES;
            }
        }
    }
}

fn bar(label: &str, fraction: f64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%")
        .expect("the template is well formed")
        .progress_chars("=> ");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_message(label.to_owned());
    bar.set_position((fraction * BAR_STEPS as f64) as u64);
    bar
}
