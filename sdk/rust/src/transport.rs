//! Sends requests, and sends them again where that is safe.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, IF_MATCH};
use reqwest::{Method, RequestBuilder, Response, Url};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};

use crate::retry::{Attempts, Failure, fresh_key};
use crate::{Error, Options, Result, lenient};

/// A URL of the server, with the means to reach it.
#[derive(Clone, Debug)]
pub struct Route {
    http: reqwest::Client,
    url: Url,
    timeout: Duration,
    retries: u32,
}

impl Route {
    pub fn root(url: &str, options: &Options) -> Result<Self> {
        let schemes: &[&str] = if cfg!(feature = "tls") { &["http", "https"] } else { &["http"] };
        let parsed = Url::parse(url).ok().filter(|url| schemes.contains(&url.scheme()));
        let url = parsed.ok_or_else(|| Error::unsendable(format!("`{url}` is no {} URL", schemes.join(" or "))))?;
        let mut headers = HeaderMap::new();
        if let Some(key) = &options.key {
            let mut value = HeaderValue::try_from(format!("Bearer {key}")).map_err(Error::unsendable)?;
            value.set_sensitive(true);
            headers.insert(AUTHORIZATION, value);
        }
        let http = reqwest::Client::builder().default_headers(headers).build().map_err(Error::unsendable)?;
        Ok(Self { http, url, timeout: options.timeout, retries: options.retries })
    }

    pub fn join(&self, segment: &str) -> Self {
        let mut route = self.clone();
        route.url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().push(segment);
        route
    }

    pub fn get(&self) -> Request {
        self.request(Method::GET)
    }

    pub fn request(&self, method: Method) -> Request {
        let builder = Ok(self.http.request(method, self.url.clone()));
        Request { builder, timeout: self.timeout, retries: self.retries, repeatable: true }
    }

    /// Makes a member of this collection. Choosing the id here makes a retry safe.
    pub fn create(&self, id: Option<&str>) -> Request {
        self.join(&id.map_or_else(fresh_key, str::to_owned)).request(Method::PUT)
    }
}

pub struct Request {
    builder: Result<RequestBuilder>,
    timeout: Duration,
    retries: u32,
    repeatable: bool,
}

impl Request {
    pub fn query(self, query: &impl Serialize) -> Self {
        Self { builder: self.builder.map(|builder| builder.query(query)), ..self }
    }

    pub fn header(self, name: &str, value: Option<impl ToString>) -> Self {
        let Some(value) = value else { return self };
        Self { builder: self.builder.map(|builder| builder.header(name, value.to_string())), ..self }
    }

    pub fn if_revision(self, revision: Option<u64>) -> Self {
        self.header(IF_MATCH.as_str(), revision.map(|revision| format!("\"{revision}\"")))
    }

    pub fn body(self, body: impl Into<Bytes>) -> Self {
        Self { builder: self.builder.map(|builder| builder.body(body.into())), ..self }
    }

    pub fn json(self, body: &impl Serialize) -> Self {
        match serde_json::to_vec(body) {
            Ok(json) => self.body(json),
            Err(cause) => Self { builder: Err(Error::unsendable(cause)), ..self },
        }
    }

    /// False where the request would do harm by arriving twice.
    pub fn repeatable(self, repeatable: bool) -> Self {
        Self { repeatable, ..self }
    }

    pub fn for_ever(self) -> Self {
        Self { retries: u32::MAX, ..self }
    }

    pub async fn reply<T: DeserializeOwned>(self) -> Result<T> {
        lenient::parse(&self.bytes().await?)
    }

    pub async fn bytes(self) -> Result<Bytes> {
        self.send(Response::bytes).await
    }

    pub async fn text(self) -> Result<String> {
        String::from_utf8(self.bytes().await?.into()).map_err(Error::unreadable)
    }

    pub async fn open(self) -> Result<Response> {
        self.send(|response| std::future::ready(Ok(response))).await
    }

    /// For a DELETE, whose repeat finds nothing.
    pub async fn until_gone(self) -> Result<()> {
        match self.bytes().await {
            Err(error) if error.in_doubt && error.problem().is_some_and(|problem| problem.status == 404) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// The timeout and the retries cover `read` too.
    async fn send<T, F: Future<Output = reqwest::Result<T>>>(self, read: fn(Response) -> F) -> Result<T> {
        let (http, request) = self.builder?.build_split();
        let request = request.map_err(Error::unsendable)?;
        let mut attempts = Attempts::new(self.retries, self.repeatable);
        loop {
            let copy = request.try_clone().expect("bodies are bytes");
            let attempt = async {
                let response = http.execute(copy).await.map_err(Failure::network)?;
                if !response.status().is_success() {
                    return Err(Failure::refusal(response).await);
                }
                read(response).await.map_err(Failure::network)
            };
            match timeout(self.timeout, attempt).await.unwrap_or_else(|_| Err(Failure::timed_out())) {
                Ok(value) => return Ok(value),
                Err(failure) => sleep(attempts.after(failure)?).await,
            }
        }
    }
}
