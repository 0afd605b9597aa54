//! Petri graphs as plain nets, for other tools' model checkers.

mod flat;
mod ll_net;
mod pnml;

pub use ll_net::write_ll_net;
pub use pnml::write_pnml;
