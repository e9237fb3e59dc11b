//! Checking that JSON has the expected fields, whatever else it has.

use serde_json::{Value, json};

/// In expected JSON, this stands for any number.
pub const NUMBER: &str = "<number>";
/// In expected JSON, this stands for any string.
pub const TEXT: &str = "<text>";

/// Returns whether `found` has all that is `expected`. It may have further fields, and further items anywhere in a
/// list.
fn includes(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| found.get(key).is_some_and(|found| includes(found, value)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            let mut rest = found.iter();
            expected.iter().all(|item| rest.any(|found| includes(found, item)))
        }
        _ if expected == NUMBER => found.is_number(),
        _ if expected == TEXT => found.is_string(),
        _ => found == expected,
    }
}

#[track_caller]
pub fn assert_includes(found: &Value, expected: Value) {
    assert!(includes(found, &expected), "{found}\nlacks some of\n{expected}");
}

#[test]
fn the_comparison_notices_what_is_missing_or_changed() {
    let expected = json!({"a": [1, 2], "b": NUMBER, "c": null});
    assert!(includes(&json!({"a": [0, 1, 2], "b": 0.5, "c": null, "d": 1}), &expected));
    for (key, value) in [("a", json!([2, 1])), ("b", json!("5")), ("c", json!(0))] {
        let mut found = json!({"a": [1, 2], "b": 5, "c": null});
        found[key] = value;
        assert!(!includes(&found, &expected), "{found}");
    }
    assert!(!includes(&json!({"a": [1, 2], "b": 5}), &expected));
}
