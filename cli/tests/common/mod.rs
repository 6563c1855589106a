//! Runs the binary as a user would, in a folder and with a cache of its own.

// Each test file uses its own share of this module.
#![allow(dead_code)]

pub mod play;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Rules that are solved in a moment.
pub const SHORT: &str = "--rules core --set target=1000";

pub struct Sandbox {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn add_fixture(&self, name: &str) {
        fs::copy(tests_folder().join("fixtures").join(name), self.path(name)).unwrap();
    }

    pub fn cached_tables(&self) -> Vec<PathBuf> {
        setaside_tables::Cache::new(self.path("cache")).paths().unwrap()
    }

    /// A command for any program, in the sandbox's folder and environment.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("SETASIDE_CACHE_DIR", self.path("cache"))
            .env("SETASIDE_GAMES_DIR", self.path("games"))
            .env_remove("SETASIDE_RULES");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_setaside"));
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    pub fn text(&self, line: &str) -> String {
        self.run(line).answer()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert!(
            run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(cause),
            "`{line}` should be refused for `{cause}`: {run:?}"
        );
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn answer(&self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout.clone()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

/// Flips a bit in the last block, which opening a table does not read.
pub fn flip_a_value(table: &Path) {
    let mut bytes = fs::read(table).unwrap();
    let at = bytes.len() - 100;
    bytes[at] ^= 0x10;
    fs::write(table, bytes).unwrap();
}
