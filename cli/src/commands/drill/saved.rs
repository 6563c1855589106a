//! The file of a drill's progress, beside the saved games.

use std::path::{Path, PathBuf};
use std::{fs, io};

use setaside_coach::drill::{Progress, key};
use setaside_solver::Rules;

use crate::commands::play::saved::folder;
use crate::failure::Failure;
use crate::output;

pub struct ProgressFile {
    /// None once it cannot be written.
    path: Option<PathBuf>,
    /// What this process last read or wrote there.
    known: Option<String>,
}

fn contents(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(_) if !path.exists() => Ok(None),
        read => read.map(Some),
    }
}

impl ProgressFile {
    /// A file that cannot be read is refused, so that it is not written over.
    pub fn open(rules: &Rules) -> Result<(Self, Option<Progress>), Failure> {
        let Some(path) = folder().map(|folder| folder.join(key(rules) + ".drill")) else {
            output::note("the drill's progress is not saved: there is no home folder");
            return Ok((Self { path: None, known: None }, None));
        };
        let refused = |why: String| {
            Failure::Input(format!("{why}. It is left as it is: move it away to start afresh"))
                .within(path.display())
        };
        let known = contents(&path)
            .map_err(|cause| refused(format!("cannot read the drill's progress: {cause}")))?;
        let progress = known.as_deref().map(|text| Progress::parse(text, rules)).transpose();
        let progress = progress.map_err(|cause| refused(cause.to_string()))?;
        Ok((Self { path: Some(path), known }, progress))
    }

    /// Without a file the drill can still go on, so a failure to write is only noted.
    pub fn store(&mut self, progress: &Progress) -> Result<(), Failure> {
        let (Some(path), text) = (&self.path, progress.to_string()) else { return Ok(()) };
        if contents(path).ok().as_ref() != Some(&self.known) {
            let why =
                "the progress was changed during the drill, perhaps by another: run `drill` again";
            return Err(Failure::Other(why.into()).within(path.display()));
        }
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        match made.and_then(|()| setaside_tables::write_whole(path, text.as_bytes())) {
            Ok(()) => self.known = Some(text),
            Err(cause) => {
                output::note(&format!("progress is not saved in {}: {cause}", path.display()));
                self.path = None;
            }
        }
        Ok(())
    }
}
