//! `--rules` and `--set`: from a preset's name or a file, and changes to it, to checked rules.

use std::collections::BTreeSet;
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use setaside_coach::rules::{MAX_FILE_BYTES, likely_slips, read_file};
use setaside_solver::{RuleDraft, Rules};

use crate::failure::Failure;
use crate::kit_args::KitArgs;
use crate::output;

const RULES_VARIABLE: &str = "SETASIDE_RULES";

/// The game that loaded dice and badges come from.
const KITS_PRESET: &str = "kcd";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// A preset (see `setaside rules`) or a rule file [default: $SETASIDE_RULES, else standard, or kcd with dice or badges]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<PathBuf>,
    /// Change one rule, as in target=5000; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = change)]
    changes: Vec<(String, String)>,
    #[command(flatten)]
    pub kits: KitArgs,
}

/// Rules, and what the user called them.
pub struct NamedRules {
    pub rules: Rules,
    pub name: String,
}

impl RuleArgs {
    pub fn load(&self) -> Result<NamedRules, Failure> {
        self.with_kits(self.load_without_kits()?, 1)
    }

    /// The same, for a command that is about dice and badges even if no flag names any.
    pub fn load_for_kits(&self) -> Result<NamedRules, Failure> {
        self.with_kits(self.load_over(KITS_PRESET)?, 1)
    }

    /// Adds the kits of the flags, where the mover is in `seat`.
    pub fn with_kits(
        &self,
        NamedRules { rules, name }: NamedRules,
        seat: usize,
    ) -> Result<NamedRules, Failure> {
        Ok(NamedRules { rules: self.kits.apply(rules, seat)?, name: name + &self.kits.text() })
    }

    pub fn load_without_kits(&self) -> Result<NamedRules, Failure> {
        self.load_over(if self.kits.is_empty() { Rules::DEFAULT_PRESET } else { KITS_PRESET })
    }

    fn load_over(&self, default: &str) -> Result<NamedRules, Failure> {
        let (source, draft) = match (&self.rules, env::var_os(RULES_VARIABLE)) {
            (Some(source), _) => (source.clone(), draft_from(source)?),
            (None, Some(source)) if !source.is_empty() => {
                let draft = draft_from(Path::new(&source))
                    .map_err(|failure| failure.within(RULES_VARIABLE))?;
                (source.into(), draft)
            }
            _ => (default.into(), RuleDraft::preset(default)?),
        };
        let mut name = source.display().to_string();
        for (index, (key, value)) in self.changes.iter().enumerate() {
            name += &format!("{} {key}={value}", if index == 0 { " with" } else { "," });
        }
        Ok(NamedRules { rules: self.apply_changes(draft, Some(&source))?, name })
    }

    /// The rules that the flags ask for when `base` is the default, and the mover is in `seat`.
    pub fn asked_over(&self, base: &Rules, seat: usize) -> Result<Rules, Failure> {
        let rules = match &self.rules {
            Some(source) => self.apply_changes(draft_from(source)?, Some(source))?,
            None if self.changes.is_empty() => base.clone(),
            None => self.apply_changes(RuleDraft::from(base), None)?,
        };
        self.kits.apply(rules, seat)
    }

    fn apply_changes(&self, mut draft: RuleDraft, source: Option<&Path>) -> Result<Rules, Failure> {
        for (key, value) in &self.changes {
            draft = draft.set(key, value)?;
        }
        let rules = draft.build().map_err(|error| match source.filter(|path| path.is_file()) {
            Some(file) if self.changes.is_empty() => Failure::from(error).within(file.display()),
            _ => error.into(),
        })?;
        for key in BTreeSet::from_iter(self.changes.iter().map(|(key, _)| key)) {
            if let Some(why) = rules.why_unused(key) {
                output::note(&format!("`{key}` has no effect {why}"));
            }
        }
        likely_slips(&rules).iter().for_each(|slip| output::note(slip));
        Ok(rules)
    }
}

fn change(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, as in target=5000")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

/// A preset wins over a file of the same name, so that a stray file cannot change the advice.
fn draft_from(source: &Path) -> Result<RuleDraft, Failure> {
    let looks_like_a_file = source.extension().is_some() || source.components().count() > 1;
    match RuleDraft::preset(&source.to_string_lossy()) {
        Ok(draft) => Ok(draft),
        Err(_) if looks_like_a_file || source.is_file() => {
            draft_from_file(source).map_err(|failure| failure.within(source.display()))
        }
        Err(unknown_preset) => Err(match source.with_extension("toml") {
            file if file.is_file() => Failure::Input(format!(
                "there is no preset {source:?}; for the rule file, give its whole name: {}",
                file.display()
            )),
            _ => unknown_preset.into(),
        }),
    }
}

fn draft_from_file(path: &Path) -> Result<RuleDraft, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::Input(format!("cannot read the rule file: {cause}")))?;
    Ok(read_file(&bytes)?)
}
