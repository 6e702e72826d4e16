//! The fields of a form or a query.

/// Names and values, in order.
pub(super) type Fields = Vec<(String, String)>;

/// The first value of a field, or nothing.
pub(super) fn field<'a>(fields: &'a [(String, String)], name: &str) -> &'a str {
    fields.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
}
