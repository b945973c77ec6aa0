//! Parses the JSON, also in the valid forms that the gltf crate refuses.

use gltf::json::Root;
use serde::de::Error;
use serde_json::{Value, json};

pub fn root(text: &str) -> serde_json::Result<Root> {
    serde_json::from_str(text).or_else(|first| {
        let mut root: Value = serde_json::from_str(text)?;
        make_integers(&mut root);
        if let Some(Value::Array(scenes)) = root.get_mut("scenes") {
            for scene in scenes.iter_mut().filter_map(Value::as_object_mut) {
                scene.entry("nodes").or_insert(json!([]));
            }
        }
        // A channel need not have a node, and none is played.
        if let Some(Value::Array(animations)) = root.get_mut("animations") {
            animations.fill(json!({"channels": [], "samplers": []}));
        }
        // By way of text, since a second kind of parser would add a tenth to the download.
        serde_json::from_str(&root.to_string()).map_err(|second| {
            // Only the first error knows its line, but it may be one that has been repaired.
            let second = second.to_string();
            let cause = second.rsplit_once(" at line ").map_or(&*second, |(cause, _)| cause);
            if first.to_string().starts_with(cause) { first } else { Error::custom(cause) }
        })
    })
}

/// An integer may be written as `4.0` or `1e2`.
fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(fields) => fields.values_mut().for_each(make_integers),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&it| f64::from(it as u32) == it);
            *number = whole.map_or(number.clone(), |it| (it as u32).into());
        }
        _ => {}
    }
}
