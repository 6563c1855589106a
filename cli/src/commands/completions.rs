//! `setaside completions`: a script that completes commands and flags in a shell.

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  source <(setaside completions bash)
  setaside completions zsh > ~/.zfunc/_setaside
  setaside completions fish > ~/.config/fish/completions/setaside.fish
  eval (setaside completions elvish | slurp)
  setaside completions powershell | Out-String | Invoke-Expression";

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<(), Failure> {
    // Into memory first, since the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "setaside", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if args.shell == Shell::Zsh {
        // To zsh, `*::name` takes every later word, flags too, and `*:name` leaves flags alone.
        // The `*:::` that hands the words on to a subcommand is in double quotes, and stays.
        script = script.replace("\n'*::", "\n'*:");
    }
    output::text(&script)
}
