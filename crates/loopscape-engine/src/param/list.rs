//! Reading a list of tables, whose keys are parameters too.

use std::path::Path;

use super::{Param, Values};

/// Checks an array of up to `most` tables, or a string that spells one, or gives the remedy.
pub(super) fn parse(
    input: &toml::Value,
    fields: &[Param],
    most: usize,
    folder: &Path,
) -> Result<Option<Vec<Values>>, String> {
    let spelled = input.as_str().map(str::trim).filter(|text| text.starts_with('['));
    let spelled = (spelled.map(str::parse::<toml::Value>).transpose())
        .map_err(|error| format!("that is not TOML: {}", error.message()))?;
    let items = spelled.as_ref().unwrap_or(input).as_array();
    let tables: Option<Vec<_>> = items
        .filter(|items| items.len() <= most)
        .and_then(|items| items.iter().map(toml::Value::as_table).collect());
    let read = |(index, table)| {
        item(table, fields, folder).map_err(|remedy| format!("in table {}, {remedy}", index + 1))
    };
    tables.map(|tables| tables.into_iter().enumerate().map(read).collect()).transpose()
}

fn item(table: &toml::Table, fields: &[Param], folder: &Path) -> Result<Values, String> {
    let mut values = Values::new(fields.to_vec());
    for (key, input) in table {
        let (field, value) =
            values.entry(key).map_err(|remedy| format!("there is no key `{key}`; {remedy}"))?;
        *value = (field.parse(input, folder))
            .map_err(|remedy| format!("`{key}` cannot be {input}; {remedy}"))?;
    }
    Ok(values)
}
