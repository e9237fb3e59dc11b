//! The files of the page.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

/// The name and contents of each file in `web/`, listed by `build.rs`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

pub async fn respond(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    match media_type(name).and_then(|media_type| Some((media_type, contents(name)?))) {
        Some((media_type, contents)) => ([(CONTENT_TYPE, media_type)], contents).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

fn contents(name: &str) -> Option<Cow<'static, [u8]>> {
    let embedded = || EMBEDDED.iter().find(|file| file.0 == name).map(|file| Cow::Borrowed(file.1));
    being_edited(name).map(Cow::Owned).or_else(embedded)
}

/// Reads a file from the source folder in a development build, so that a change to the page needs only a reload.
fn being_edited(name: &str) -> Option<Vec<u8>> {
    let stays_inside = !name.contains(['\\', ':']) && !name.split('/').any(|part| part.starts_with('.'));
    if env!("GOL_PROFILE") != "debug" || !stays_inside {
        return None;
    }
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("web").join(name)).ok()
}

fn media_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_embedded_and_every_file_has_a_media_type() {
        assert!(EMBEDDED.iter().any(|file| file.0 == "index.html"));
        for (name, contents) in EMBEDDED {
            assert!(media_type(name).is_some() && !contents.is_empty(), "{name}");
        }
    }
}
