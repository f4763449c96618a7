//! Questions and graphs are the same for a map and for a session. This is what differs.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::routing::MethodRouter;
use utoipa::openapi::path::{OperationBuilder, ParameterBuilder, ParameterIn, Paths};
use utoipa::openapi::{Content, HttpMethod, Ref, RefOr, Required, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::http::Api;
use crate::http::params::{Id, header};
use crate::maps::Bake;
use crate::node::Node;
use crate::operations::{Fault, Result};
use crate::sessions::SessionHandle;

pub const MIN_REVISION: &str = "Navd-Min-Revision";

/// The map or session that a request names.
pub enum Subject {
    Map { id: String, least_revision: u64 },
    Session(SessionHandle),
}

impl FromRequestParts<Arc<Node>> for Subject {
    type Rejection = Fault;

    async fn from_request_parts(head: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        if let Some(handle) = head.extensions.remove::<SessionHandle>() {
            return Ok(Self::Session(handle));
        }
        let Id(id) = Id::from_request_parts(head, node).await?;
        Self::map(id, &head.headers)
    }
}

impl Subject {
    pub fn map(id: String, headers: &HeaderMap) -> Result<Self> {
        Ok(Self::Map { id, least_revision: header(headers, MIN_REVISION)?.unwrap_or(0) })
    }

    /// Its world now, and that world's revision.
    pub async fn world(&self, node: &Node) -> Result<(Arc<Bake>, u64)> {
        match self {
            Self::Map { id, least_revision } => {
                let map = node.maps.get(id, *least_revision).await?;
                Ok((Arc::clone(&map.bake), map.version.revision))
            }
            Self::Session(session) => {
                let scene = session.scene();
                Ok((scene.bake, scene.revision))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum Scope {
    Map,
    Session,
}

/// A route under a map or a session, described by hand as one handler serves several.
pub struct Route {
    scope: Scope,
    name: &'static str,
    pub operation: OperationBuilder,
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl Route {
    pub fn new(scope: Scope, name: &'static str, summary: &str) -> Self {
        let id = ParameterBuilder::new().name("id").parameter_in(ParameterIn::Path).required(Required::True);
        let operation = OperationBuilder::new().summary(Some(summary)).parameter(id.schema(Some(String::schema())));
        let operation = match scope {
            Scope::Map => {
                let least = ParameterBuilder::new().name(MIN_REVISION).parameter_in(ParameterIn::Header);
                operation.operation_id(Some(format!("map_{name}"))).parameter(least.schema(Some(u64::schema())))
            }
            Scope::Session => operation.operation_id(Some(format!("session_{name}"))),
        };
        Self { scope, name, operation, schemas: Vec::new() }
    }

    /// Adds `T` to the document's schemas, and gives a body of that type.
    pub fn content<T: ToSchema>(&mut self) -> Content {
        self.schemas.push((T::name().into_owned(), T::schema()));
        T::schemas(&mut self.schemas);
        Content::new(Some(Ref::from_schema_name(T::name())))
    }

    pub fn serve(self, method: HttpMethod, handler: MethodRouter<Arc<Node>>) -> Api {
        let (collection, tag) = match self.scope {
            Scope::Map => ("maps", "map questions"),
            Scope::Session => ("sessions", "session questions"),
        };
        let mut paths = Paths::new();
        paths.add_path_operation(
            format!("/v1/{collection}/{{id}}/{}", self.name),
            vec![method],
            self.operation.tag(tag),
        );
        Api::new().routes((self.schemas, paths, handler))
    }
}
