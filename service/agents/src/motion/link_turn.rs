//! Whose turn it is at a link that holds only so many.

/// An agent's place in the queue for a link with a capacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LinkTurn {
    /// It is in no such queue.
    #[default]
    None,
    Now,
    /// It may walk up to the link.
    Next,
    /// It leaves room round the link's end.
    Later,
}
