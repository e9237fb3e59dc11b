//! The browser front: serves the page, and gives each tab a player behind a WebSocket.

mod assets;
mod guard;
mod socket;
mod tab;

use std::io;
use std::net::TcpListener;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};

pub use tab::Tabs;

/// Answers requests until the process ends.
pub fn serve(listener: TcpListener, tabs: Tabs) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let routes = Router::new()
        .route("/ws", get(socket::upgrade))
        .fallback(get(assets::respond))
        .layer(middleware::from_fn_with_state(port, guard::protect))
        .with_state(tabs);

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            // Without `TCP_NODELAY`, small frames wait for each other. They still arrive, so a failure is harmless.
            let _ = stream.set_nodelay(true);
        });
        axum::serve(listener, routes).await
    })
}
