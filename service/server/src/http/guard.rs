//! Who may ask what: keys where there are any, and otherwise no foreign web page.

use std::net::{IpAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::extract::Request;
use axum::http::header::{ETAG, HOST, LOCATION, ORIGIN, RETRY_AFTER};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method};
use percent_encoding::percent_decode_str;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use super::around::Hook;
use super::keys::{Access, Keys, bearer, require_write};
use super::observe::REQUEST_ID;
use super::shortcut::route_of;
use super::{reply, routes};
use crate::config::Config;
use crate::operations::{Code, Result};

pub struct Guard {
    keys: Keys,
    origins: Vec<String>,
    /// The names, besides localhost, that are the server's own.
    hosts: Vec<String>,
    on_loopback: bool,
}

impl Hook for Arc<Guard> {
    type Note = ();

    fn before(&self, request: &mut Request) -> Result<()> {
        let access = self.judge(request)?;
        if routes::may_stream(request.uri()) {
            request.extensions_mut().insert(access);
        }
        Ok(())
    }
}

impl Guard {
    pub fn new(config: &Config) -> Self {
        let advertised = config.advertise.iter().filter_map(|url| url.host());
        let hosts = config.allowed_hosts.iter().map(String::as_str).chain(advertised);
        Self {
            keys: Keys::new(&config.api_keys, &config.read_keys),
            origins: config.cors_origins.iter().filter(|origin| !origin.is_empty()).cloned().collect(),
            hosts: hosts.filter_map(|host| host_name(host.trim())).collect(),
            on_loopback: config.listen.ip().to_canonical().is_loopback(),
        }
    }

    pub fn cors(self: &Arc<Self>) -> Option<CorsLayer> {
        let guard = Arc::clone(self);
        let layer = CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| guard.lists(origin)))
            .allow_methods(AllowMethods::mirror_request())
            .allow_headers(AllowHeaders::mirror_request())
            .allow_private_network(true)
            .expose_headers([ETAG, LOCATION, RETRY_AFTER, REQUEST_ID, reply::SERVER_TIMING])
            .max_age(Duration::from_secs(3600));
        (!self.origins.is_empty()).then_some(layer)
    }

    fn judge(&self, request: &Request) -> Result<Access> {
        let path = request.uri().path();
        if matches!(path, "/healthz" | "/readyz") {
            return Ok(Access::Read);
        }
        if self.keys.is_empty() {
            return self.check_site(request.headers()).map(|()| Access::Write);
        }
        // What is left is the same on every server: the playground and the API's documents.
        if !(path.starts_with("/v1/") || path == "/metrics") {
            return Ok(Access::Read);
        }
        let route = route_of(request).unwrap_or_default();
        let access = self.identify(request, route)?;
        let reads = request.method().is_safe() || (request.method() == Method::POST && routes::only_asks(route));
        if !reads {
            require_write(access)?;
        }
        Ok(access)
    }

    fn identify(&self, request: &Request, route: &str) -> Result<Access> {
        if let Some(key) = bearer(request.headers()) {
            return self
                .keys
                .access_by_key(key)
                .ok_or_else(|| Code::Unauthorized.because("the key is not one of this server's"));
        }
        let mut query = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        let Some((_, ticket)) = query.find(|(name, _)| name == "ticket").filter(|_| route == routes::STREAM) else {
            return Err(Code::Unauthorized.because("this server needs a key: send `Authorization: Bearer KEY`"));
        };
        let session =
            percent_decode_str(request.uri().path().rsplit('/').nth(1).unwrap_or_default()).decode_utf8_lossy();
        let access = self.keys.access_by_ticket(&ticket, &session, SystemTime::now());
        access.ok_or_else(|| Code::Unauthorized.because("the ticket has expired, or is not for this session"))
    }

    /// `Origin` gives away a foreign page, and `Host` one whose name has been pointed at this machine.
    fn check_site(&self, headers: &HeaderMap) -> Result<()> {
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let host = headers.get(HOST);
        if let Some(host) = host.filter(|host| !host.to_str().is_ok_and(|host| self.is_own_host(host))) {
            let detail = format!("with no key set, this server does not answer as `{}`: see --allow-host", text(host));
            return Err(Code::ForeignHost.because(detail));
        }
        let is_own = |origin: &HeaderValue| {
            let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            site.zip(host).is_some_and(|((_, site), host)| site.as_bytes().eq_ignore_ascii_case(host.as_bytes()))
        };
        if let Some(origin) = headers.get(ORIGIN).filter(|origin| !is_own(origin) && !self.lists(origin)) {
            let detail = format!("with no key set, pages from {} are refused: see --cors-origin", text(origin));
            return Err(Code::ForeignOrigin.because(detail));
        }
        Ok(())
    }

    fn is_own_host(&self, host: &str) -> bool {
        let is_own = |address: IpAddr| !self.on_loopback || address.is_loopback() || address.is_unspecified();
        // The usual host needs no text of its own.
        if host.parse().is_ok_and(|address: SocketAddrV4| is_own((*address.ip()).into())) {
            return true;
        }
        let Some(name) = host_name(host) else { return false };
        name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| is_own(address.to_canonical()))
            || name == "localhost"
            || name.ends_with(".localhost")
            || self.hosts.contains(&name)
    }

    fn lists(&self, origin: &HeaderValue) -> bool {
        self.origins.iter().any(|listed| listed == "*" || listed.as_bytes() == origin.as_bytes())
    }
}

fn host_name(authority: &str) -> Option<String> {
    Some(authority.parse::<Authority>().ok()?.host().trim_end_matches('.').to_ascii_lowercase())
}
