//! The state that a map must be in for a change to go ahead.

/// What `If-Match` and `If-None-Match` ask. The default asks nothing.
#[derive(Clone, Debug, Default)]
pub struct Precondition {
    pub one_of: Option<Revisions>,
    pub none_of: Option<Revisions>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Revisions {
    Any,
    Listed(Vec<u64>),
}

impl Precondition {
    /// `current` is None where there is no map.
    pub fn holds(&self, current: Option<u64>) -> bool {
        self.one_of.as_ref().is_none_or(|wanted| wanted.include(current))
            && self.none_of.as_ref().is_none_or(|unwanted| !unwanted.include(current))
    }
}

impl Revisions {
    pub fn include(&self, current: Option<u64>) -> bool {
        current.is_some_and(|current| match self {
            Self::Any => true,
            Self::Listed(revisions) => revisions.contains(&current),
        })
    }
}
