//! `--rules` and `--set`: from a preset's name or a file, and changes to it, to checked rules.

use std::env;
use std::path::{Path, PathBuf};

use setaside_coach::{files, rules};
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
        let name = rules::name(&source.to_string_lossy(), &self.changes);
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

    fn apply_changes(&self, draft: RuleDraft, source: Option<&Path>) -> Result<Rules, Failure> {
        let rules = files::change_rules(draft, &self.changes, source).map_err(Failure::Input)?;
        rules::notes(&rules, &self.changes).iter().for_each(|note| output::note(note));
        Ok(rules)
    }
}

fn change(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, as in target=5000")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn draft_from(source: &Path) -> Result<RuleDraft, Failure> {
    files::read_rules(source).map_err(Failure::Input)
}
