//! The contextual occurrence net of a grammar, and its complete prefixes.

mod export;
mod history;
mod net;
mod prefix;

pub use export::petri_graph;
pub(crate) use history::History;
pub use net::{EventId, Net, PlaceId};
pub use prefix::unfold;
pub(crate) use prefix::{Limits, Prefix};

pub use crate::analysis::relaxed;
