//! The fields of a form or a query.

/// Names and values, in order.
pub(super) type Fields = Vec<(String, String)>;

/// The first value of a field, or nothing.
pub(super) fn field<'a>(fields: &'a [(String, String)], name: &str) -> &'a str {
    fields.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
}

/// Whether a field has a value, as a ticked box does.
pub(super) fn is_filled(fields: &[(String, String)], name: &str) -> bool {
    !field(fields, name).is_empty()
}

/// Every value of a field, in order.
pub(super) fn values<'a>(
    fields: &'a [(String, String)],
    name: &str,
) -> impl Iterator<Item = &'a str> {
    fields.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
}
