//! Progress on standard error: a bar where one can be drawn, plain lines elsewhere, nothing for quick work.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use setaside_solver::Control;

use crate::output;

const QUIET_START: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(5);
const BAR_STEPS: u64 = 1000;

/// Runs `work` with a control that reports its progress under this label.
pub fn show<T, E>(
    label: &str,
    control: Control,
    work: impl FnOnce(&Control) -> Result<T, E>,
) -> Result<T, E> {
    let meter = Arc::new(Mutex::new(Meter::new(label, Instant::now())));
    let shared = Arc::clone(&meter);
    let result = work(&control.on_progress(move |fraction| {
        shared.lock().unwrap_or_else(PoisonError::into_inner).report(fraction);
    }));
    meter.lock().unwrap_or_else(PoisonError::into_inner).close(result.is_ok());
    result
}

/// Does `work` on each of `items`, and reports how many are done under this label.
pub fn for_each<T, E>(
    label: &str,
    items: &[T],
    mut work: impl FnMut(&T) -> Result<(), E>,
) -> Result<(), E> {
    let mut meter = Meter::new(label, Instant::now());
    let result = items.iter().enumerate().try_for_each(|(done, item)| {
        meter.report(done as f64 / items.len() as f64);
        work(item)
    });
    meter.close(result.is_ok());
    result
}

/// A control for many pieces of work, each of which is shown until it reports that it is done.
pub fn show_each(label: &'static str, control: Control) -> Control {
    let current: Mutex<Option<Meter>> = Mutex::new(None);
    control.on_progress(move |fraction| {
        let mut current = current.lock().unwrap_or_else(PoisonError::into_inner);
        if fraction < 1.0 {
            current.get_or_insert_with(|| Meter::new(label, Instant::now())).report(fraction);
        } else if let Some(meter) = current.take() {
            meter.close(true);
        }
    })
}

struct Meter {
    label: String,
    next_report: Instant,
    bar: Option<ProgressBar>,
    has_lines: bool,
}

impl Meter {
    fn new(label: &str, start: Instant) -> Self {
        Self {
            label: label.to_owned(),
            next_report: start + QUIET_START,
            bar: None,
            has_lines: false,
        }
    }

    fn report(&mut self, fraction: f64) {
        if let Some(bar) = &self.bar {
            bar.set_position((fraction * BAR_STEPS as f64) as u64);
        } else if Instant::now() >= self.next_report {
            // A file, a pipe and a dumb terminal all hide a bar.
            if !ProgressDrawTarget::stderr().is_hidden() {
                self.bar = Some(bar(&self.label, fraction));
            } else {
                output::aside(&self.line(fraction));
            }
        }
    }

    fn close(&self, is_done: bool) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        if let Some(line) = self.closing_line().filter(|_| is_done) {
            output::aside(&line);
        }
    }

    fn line(&mut self, fraction: f64) -> String {
        (self.next_report, self.has_lines) = (Instant::now() + BETWEEN_LINES, true);
        format!("{}: {:.0}%", self.label, (fraction * 100.0).floor())
    }

    /// Lines cannot be cleared as a bar is, so the last must not be left hanging.
    fn closing_line(&self) -> Option<String> {
        self.has_lines.then(|| format!("{}: done", self.label))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_that_was_reported_gets_a_closing_line() {
        let mut meter = Meter::new("Playing", Instant::now());
        assert_eq!(meter.closing_line(), None);
        assert_eq!(meter.line(0.209), "Playing: 20%");
        assert_eq!(meter.closing_line().unwrap(), "Playing: done");
    }
}
