//! Rules as keys and values, to show them as JSON and to name rules that came without a name.

use setaside_solver::Rules;

use crate::failure::Failure;

pub fn keys(rules: &Rules) -> Result<toml::Table, Failure> {
    toml::from_str(&rules.to_toml()).map_err(|cause| Failure::Other(cause.to_string()))
}

/// The nearest preset and the differences from it, as in `core with target=1000`.
pub fn describe(rules: &Rules) -> Result<String, Failure> {
    let own = keys(rules)?;
    let mut candidates = Vec::new();
    for preset in Rules::presets() {
        let base = Rules::preset(preset.name())?;
        if base.game() != rules.game() {
            continue;
        }
        let base = keys(&base)?;
        let changes: Vec<String> = own
            .iter()
            .filter(|(key, value)| base.get(*key) != Some(value))
            .map(|(key, value)| format!("{key}={}", value.to_string().replace([' ', '"'], "")))
            .collect();
        candidates.push((preset.name(), changes));
    }
    let (name, changes) =
        candidates.into_iter().min_by_key(|(_, changes)| changes.len()).unwrap_or_default();
    Ok(if changes.is_empty() {
        name.to_owned()
    } else {
        format!("{name} with {}", changes.join(", "))
    })
}
