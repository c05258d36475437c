//! From a backend chosen at run time to code compiled for it.

pub(crate) mod backend;
pub(crate) mod lent;
pub(crate) mod methods;
pub(crate) mod selection;
