//! Laying a value out as the built-in content files are: one line where it fits, else one for each part.

use toml::{Table, Value};

const WIDTH: usize = 110;

/// Lists whose tables read best under a header of their own.
const SECTIONS: [&str; 4] = ["casting", "actions", "triggers", "features"];

/// Writes `table` under `[[header]]`.
pub(super) fn section(out: &mut String, header: &str, table: &Table) {
    if !out.is_empty() {
        out.push('\n');
    }
    out.push_str(&format!("[[{header}]]\n"));
    let mut later = Vec::new();
    for (name, value) in table {
        match value.as_array().filter(|_| SECTIONS.contains(&name.as_str())) {
            Some(list) if !list.is_empty() && list.iter().all(Value::is_table) => {
                later.extend(list.iter().filter_map(Value::as_table).map(|table| (name, table)));
            }
            _ => {
                pair(out, name, value, 0);
                out.push('\n');
            }
        }
    }
    for (name, table) in later {
        section(out, &format!("{header}.{name}"), table);
    }
}

fn pair(out: &mut String, name: &str, value: &Value, depth: usize) {
    out.push_str(&format!("{} = ", key(name)));
    spread(out, value, depth);
}

fn spread(out: &mut String, value: &Value, depth: usize) {
    let line = one_line(value);
    let column = out.len() - out.rfind('\n').map_or(0, |end| end + 1);
    let indent = |out: &mut String, depth| out.push_str(&"  ".repeat(depth));
    match value {
        _ if column + line.len() <= WIDTH => out.push_str(&line),
        Value::Array(list) => {
            out.push_str("[\n");
            for value in list {
                indent(out, depth + 1);
                spread(out, value, depth + 1);
                out.push_str(",\n");
            }
            indent(out, depth);
            out.push(']');
        }
        // A step is a table of one key: its details open on the same line.
        Value::Table(table) if table.len() == 1 => {
            out.push_str("{ ");
            table.iter().for_each(|(name, value)| pair(out, name, value, depth));
            out.push_str(" }");
        }
        Value::Table(table) => {
            out.push_str("{\n");
            for (name, value) in table {
                indent(out, depth + 1);
                pair(out, name, value, depth + 1);
                out.push_str(",\n");
            }
            indent(out, depth);
            out.push('}');
        }
        _ => out.push_str(&line),
    }
}

fn one_line(value: &Value) -> String {
    match value {
        Value::Array(list) => {
            format!("[{}]", list.iter().map(one_line).collect::<Vec<_>>().join(", "))
        }
        Value::Table(table) if table.is_empty() => "{}".to_owned(),
        Value::Table(table) => {
            let pairs =
                table.iter().map(|(name, value)| format!("{} = {}", key(name), one_line(value)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}

fn key(name: &str) -> String {
    let bare = !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    if bare { name.to_owned() } else { Value::from(name).to_string() }
}
