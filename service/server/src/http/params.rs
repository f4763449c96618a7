//! What a request says outside its body: ids, query strings and headers.

use std::str::FromStr;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use navd_api::ListOptions;
use serde::de::DeserializeOwned;

use crate::operations::{Code, Fault, Result};
use crate::store::is_valid_id;

/// The `{id}` of the route.
pub struct Id(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Fault;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        path_param(head, "id").await.map(Self)
    }
}

impl Id {
    /// For an id that is about to name something.
    pub fn checked(self) -> Result<String> {
        if is_valid_id(&self.0) {
            return Ok(self.0);
        }
        Err(Code::Invalid.because("an id is 1 to 128 bytes of text, with no slash or control character"))
    }
}

pub async fn path_param(head: &mut Parts, name: &str) -> Result<String> {
    let params = RawPathParams::from_request_parts(head, &()).await.ok();
    let value = params.iter().flatten().find(|(key, _)| *key == name).map(|(_, value)| value.to_owned());
    value.ok_or_else(|| Code::Unreadable.because("the URL's path is not UTF-8"))
}

/// A query string.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Fault;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        parse_query(head.uri.query().unwrap_or_default()).map(Self)
    }
}

pub fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(|error| {
        let cause = navgen::json::explain(&error.inner().to_string());
        Code::Invalid.because(match error.path().iter().next() {
            Some(name) => format!("in the query string, `{name}`: {cause}"),
            None => format!("in the query string: {cause}"),
        })
    })
}

pub fn header<T: FromStr>(headers: &HeaderMap, name: &str) -> Result<Option<T>> {
    let parse = |value: &axum::http::HeaderValue| str::from_utf8(value.as_bytes()).ok()?.trim().parse().ok();
    let unreadable = || Code::Unreadable.because(format!("the header `{name}` cannot be read"));
    headers.get(name).map(|value| parse(value).ok_or_else(unreadable)).transpose()
}

pub fn page_size(limit: Option<usize>, default: usize, most: usize) -> Result<usize> {
    let size = limit.unwrap_or(default);
    if (1..=most).contains(&size) {
        Ok(size)
    } else {
        Err(Code::Invalid.because(format!("`limit` is from 1 to {most}")))
    }
}

/// One page of a list that is ordered by id.
pub struct Page {
    pub after: String,
    pub size: usize,
}

impl<S: Send + Sync> FromRequestParts<S> for Page {
    type Rejection = Fault;

    async fn from_request_parts(head: &mut Parts, state: &S) -> Result<Self> {
        let Query(ListOptions { cursor, limit }) = Query::from_request_parts(head, state).await?;
        let after = cursor.unwrap_or_default();
        if !after.is_empty() && !is_valid_id(&after) {
            return Err(Code::Invalid.because("`cursor` is the `next` of the page before"));
        }
        Ok(Self { after, size: page_size(limit, 100, 1000)? })
    }
}
