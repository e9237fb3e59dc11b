//! Keeps other sites away from the server, and the page away from other sites.

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const IMPLIED_PORT: u16 = 80;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    // Another version of gol may answer on this port tomorrow.
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn protect(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_local(request.headers(), port) {
        next.run(request).await
    } else {
        let refusal = format!("gol answers only its own page, at http://127.0.0.1:{port}/\n");
        (StatusCode::FORBIDDEN, refusal).into_response()
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Whether a request comes from gol's own page. `Host` exposes a foreign name that resolves to this machine, and
/// `Origin` a foreign page. Browsers always send `Origin` with a WebSocket, so one without it comes from a local
/// script.
fn is_local(headers: &HeaderMap, port: u16) -> bool {
    let all_ours = |name, scheme| {
        headers.get_all(name).iter().all(|value| {
            let authority = value.to_str().ok().and_then(|value| value.strip_prefix(scheme));
            authority.is_some_and(|authority| is_ours(authority, port))
        })
    };
    headers.contains_key(header::HOST) && all_ours(header::HOST, "") && all_ours(header::ORIGIN, "http://")
}

fn is_ours(authority: &str, port: u16) -> bool {
    let host = authority.strip_suffix(&format!(":{port}")).or((port == IMPLIED_PORT).then_some(authority));
    host.is_some_and(|host| LOOPBACK_NAMES.iter().any(|name| name.eq_ignore_ascii_case(host)))
}

#[cfg(test)]
mod tests {
    use super::is_ours;

    #[test]
    fn only_port_80_may_be_left_out() {
        assert!(is_ours("localhost", 80) && is_ours("localhost:80", 80));
        assert!(!is_ours("localhost", 8080) && !is_ours("localhost:8080", 80));
    }
}
