//! Keeping the cache within its bound. This is housekeeping, so failures are ignored.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use setaside_solver::Plan;

use super::{cache::Cache, read::TableFile};

/// Empty files beside a table's lock: one is dated when the table was last used, and the other
/// says that it is slow to solve.
const USED: &str = "used";
const SLOW: &str = "slow";

impl Cache {
    /// Marks the plan's table as one that is never dropped to make room.
    pub fn keep(&self, plan: &Plan) {
        self.mark(&self.path(plan), SLOW);
    }

    pub(super) fn mark_used(&self, plan: &Plan) {
        self.mark(&self.path(plan), if plan.is_short() { USED } else { SLOW });
    }

    /// Drops the quick tables that were used longest ago, but not `newest`, until the rest fit.
    pub(super) fn make_room(&self, newest: &Path) {
        let mut tables = self.paths().unwrap_or_default();
        tables.retain(|table| self.is_short(table));
        let date = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        tables.sort_by_cached_key(|table| {
            Reverse((table == newest, date(&self.mark_path(table, USED)).max(date(table))))
        });
        let mut bytes = 0;
        for table in tables {
            bytes += table.metadata().map_or(0, |file| file.len());
            if bytes > self.most_bytes && table != newest {
                let _ = fs::remove_file(&table);
                let _ = fs::remove_file(self.mark_path(&table, USED));
            }
        }
    }

    /// A file that does not open may be another version's long solve, so it is not quick.
    fn is_short(&self, table: &Path) -> bool {
        let by_its_rules = || {
            let opened = TableFile::open(table).and_then(TableFile::into_table);
            opened.is_ok_and(|table| table.plan().is_short())
        };
        !self.mark_path(table, SLOW).exists()
            && (self.mark_path(table, USED).exists() || by_its_rules())
    }

    fn mark_path(&self, table: &Path, kind: &str) -> PathBuf {
        self.lock_folder().join(table.file_name().unwrap_or_default()).with_extension(kind)
    }

    fn mark(&self, table: &Path, kind: &str) {
        let _ = fs::create_dir_all(self.lock_folder())
            .and_then(|()| File::create(self.mark_path(table, kind)))
            .and_then(|file| file.set_modified(SystemTime::now()));
    }
}
